"""The tables that describe a partition."""

from collections.abc import Callable
from typing import Any

import numpy as np
import polars as pl

from flockwatch.analyses.communities import describe
from flockwatch.analyses.communities.adjacency import Adjacency
from flockwatch.analyses.communities.bridges import bridges
from flockwatch.analyses.communities.certainty import confidence_of
from flockwatch.analyses.communities.history import (
    changes_between,
    extended_changes,
    extended_history,
)
from flockwatch.analyses.communities.leaders import Prominence
from flockwatch.analyses.communities.lineage import Lineage
from flockwatch.analyses.communities.membership import Membership
from flockwatch.analyses.communities.names import with_name_terms, with_namesakes
from flockwatch.analyses.communities.partition import Partition
from flockwatch.analyses.communities.vocabulary import distinctive_terms, term_uses
from flockwatch.analyses.ranking.pagerank import community_pagerank
from flockwatch.core.labels import parents_of, relabelled, totals
from flockwatch.core.threads import side_by_side
from flockwatch.pipeline.part import Job
from flockwatch.pipeline.parts.communities.warm_start import lineage_of

_RECASTING_SHARE = 0.25  # of a community's size; a rough figure


class PartitionTables:
    """Measures a partition, and puts lasting ids in the place of its labels."""

    def __init__(self, job: Job, adjacency: Adjacency, partition: Partition) -> None:
        self.job, self.adjacency, self.partition = job, adjacency, partition
        self.labels = labels = partition.communities
        self.sublabels = sublabels = partition.subcommunities
        self.ranks = job.output_of("pagerank").columns["pagerank"].to_numpy()
        self.parents = parents_of(sublabels, labels)
        start = job.previous.column("community_pagerank", 0.0)
        steps: list[Callable[[], Any]] = [
            lambda: community_pagerank(job.graph.all_links, labels, start),
            lambda: term_uses(job.graph, labels),
            lambda: adjacency.aggregated(sublabels),
            lambda: Membership.of(adjacency, labels),
            lambda: Prominence.of(job.graph, self.ranks),
            lambda: (
                {"community": lineage_of(job, "community", labels)}
                | {"subcommunity": lineage_of(job, "subcommunity", sublabels)}
            ),
        ]
        done = side_by_side(*steps)
        self.community_ranks, self.uses, self.subcommunities = done[:3]
        self.membership, self.prominence = done[3:5]
        self.lineages: dict[str, Lineage] = done[5]
        self.communities: Adjacency = self.subcommunities.aggregated(self.parents)

    def account_columns(self) -> pl.DataFrame:
        """Each account's place in the partition."""
        ids, agreement = self.lineages["community"].ids, self.partition.agreement
        confidence = confidence_of(self.adjacency, self.labels, agreement, self.membership)
        table = pl.DataFrame(
            {
                "community": relabelled(self.labels, ids),
                "subcommunity": relabelled(self.sublabels, self.lineages["subcommunity"].ids),
                "confidence": confidence.round(3),
                "second_community": relabelled(self.membership.second_communities(), ids),
                "community_pagerank": self.community_ranks,
            }
        )
        known = (pl.col("community") >= 0) & (pl.all() >= 0)
        return table.select(pl.when(known).then(pl.all()))

    def community_tables(self) -> dict[str, pl.DataFrame]:
        """The communities, their leaders and bridges, and the record of their changes."""
        old, lineage = self.job.previous.table("communities"), self.lineages["community"]
        old_leaders = self.job.previous.table("community_leaders")
        vocabulary = distinctive_terms(self.uses, self.labels, np.zeros_like(self.labels))
        table = describe.measures(self.communities, self.labels, self.ranks, vocabulary)
        table = self._with_ids(table, "community").with_columns(
            subcommunities=totals(self.parents).astype(np.int32),
            stability=pl.Series(self.partition.stability.round(3), nan_to_null=True),
        )
        changes, reported_sizes = changes_between(old, table, lineage)
        table = table.with_columns(reported_sizes)
        # A large merge or split makes a community something else, so its name is chosen anew.
        touched = changes.join(table, left_on="other", right_on="community")
        large = touched.filter(pl.col("accounts") >= _RECASTING_SHARE * pl.col("size"))
        recast = pl.col("community").is_in(large["other"].implode())
        table = with_name_terms(table, old.filter(~recast), "community")
        table = _with_growth(table, old, self.job.id).sort("community")
        leaders = self.prominence.leaders(self.labels)
        talked_about = self.prominence.talked_about(self.labels, leaders)
        leaders = self._with_ids(leaders, "community")
        ties = bridges(self.adjacency, self.communities, self.labels, self.ranks)
        ties = ties.with_columns(other=lineage.ids[ties["other"].to_numpy()])
        return {
            "communities": table,
            "community_leaders": with_namesakes(leaders, old_leaders.filter(~recast)),
            "community_talked_about": self._with_ids(talked_about, "community"),
            "community_bridges": self._with_ids(ties, "community"),
            **self._records(table, changes),
        }

    def subcommunity_tables(self) -> dict[str, pl.DataFrame]:
        """The subcommunities, their leaders and their dendrogram."""
        leaves, linkage = describe.dendrogram(self.subcommunities, self.parents)
        vocabulary = distinctive_terms(self.uses, self.sublabels, self.labels)
        table = describe.measures(
            self.subcommunities, self.sublabels, self.ranks, vocabulary
        ).with_columns(
            community=self.lineages["community"].ids[self.parents],
            leaf=pl.Series(leaves).replace(-1, None),
        )
        table = self._with_ids(table, "subcommunity").sort("subcommunity")
        leaders = self.prominence.leaders(self.sublabels)
        return {
            "subcommunities": with_name_terms(
                table, self.job.previous.table("subcommunities"), "subcommunity"
            ),
            "subcommunity_leaders": self._with_ids(leaders, "subcommunity"),
            "community_linkage": linkage,
        }

    def _records(self, table: pl.DataFrame, changes: pl.DataFrame) -> dict[str, pl.DataFrame]:
        """The first snapshot has no changes. A change keeps the names that its terms made."""
        job, previous = self.job, self.job.previous
        when = {"snapshot": pl.lit(job.id, pl.Int64), "created": pl.lit(job.created, pl.Int64)}
        named = pl.concat(
            t["community", "name_terms"] for t in (previous.table("communities"), table)
        )
        named = named.select("community", name=pl.col("name_terms").list.join(", "))
        names = dict(named.filter(pl.col("name") != "").rows())
        changes = (changes if previous.has("communities") else changes.clear()).with_columns(
            pl.col("community", "other")
            .replace_strict(names, default=None, return_dtype=pl.String)
            .name.map({"community": "name", "other": "other_name"}.__getitem__),
            **when,
        )
        changes = extended_changes(previous.table("community_changes"), changes)
        lines = table.select("community", **when).hstack(table["size", "pagerank", "cohesion"])
        history = extended_history(previous.table("community_history"), lines, changes, job.id)
        return {"community_changes": changes, "community_history": history}

    def _with_ids(self, table: pl.DataFrame, level: str) -> pl.DataFrame:
        ids = pl.Series(level, self.lineages[level].ids[table["label"].to_numpy()])
        return table.select(ids, pl.exclude("label"))


def _with_growth(table: pl.DataFrame, old: pl.DataFrame, snapshot: int) -> pl.DataFrame:
    """Adds `growth` since the last snapshot, and `born`."""
    earlier = old.select("community", "born", growth="size")
    return table.join(earlier, on="community", how="left").with_columns(
        pl.col("born").fill_null(snapshot), growth=(pl.col("size") - pl.col("growth")).fill_null(0)
    )
