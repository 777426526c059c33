"""A snapshot, or a part of it, as tables that people read."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
import polars as pl

from flockwatch.core.arrays import Bools
from flockwatch.core.errors import InputError, NotFoundError
from flockwatch.exports.formats import TableName
from flockwatch.exports.tables import accounts_table, with_ids
from flockwatch.model.events.kinds import LINKS
from flockwatch.model.notes import Notes
from flockwatch.model.snapshot.lookup import by_pagerank, networks
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.queries.communities import readable_communities, readable_subcommunities
from flockwatch.queries.people import People
from flockwatch.queries.segmentation import Question, stored_segments
from flockwatch.queries.segments import Segments


class Selection:
    """All accounts, or one `community`, or the `top` of either by PageRank.

    Each table holds only what concerns those accounts, so no link points to a missing one.
    """

    def __init__(
        self,
        snapshot: Snapshot,
        community: int | None = None,
        top: int | None = None,
        notes: Notes | None = None,
    ) -> None:
        if top is not None and top < 1:
            raise InputError(f"top must be at least 1, not {top}")
        self.snapshot = snapshot
        self._notes = notes
        self.chosen = _chosen(snapshot, community, top)

    def table(self, name: TableName) -> pl.DataFrame:
        """One of the tables."""
        tables: dict[TableName, Callable[[], pl.DataFrame]] = {
            "accounts": lambda: self.accounts,
            "communities": lambda: self.communities,
            "subcommunities": self._subcommunities,
            "influence": self._influence,
            "segments": self._segments,
            "people": lambda: self._having("person", People(self.snapshot).people),
            "topics": lambda: self._having("topic", People(self.snapshot).topics),
            "links": self._links,
        }
        if name not in tables:
            raise InputError(f"no table {name!r}: there are {', '.join(tables)}")
        return tables[name]()

    @cached_property
    def accounts(self) -> pl.DataFrame:
        """In order of id, each with the name of its community."""
        table = accounts_table(self.snapshot).filter(self.chosen)
        names = self.communities.select("community", community_name="name")
        return table.join(names, on="community", how="left", maintain_order="left")

    @cached_property
    def communities(self) -> pl.DataFrame:
        """Largest first."""
        return self._having("community", readable_communities(self.snapshot, self._notes))

    @cached_property
    def link_rows(self) -> pl.DataFrame:
        """The snapshot's links among the chosen accounts, with a word for each `kind`."""
        links = self.snapshot.tables["links"]
        inside = self.chosen[links["source_row"]] & self.chosen[links["target_row"]]
        words = {kind.value: kind.word for kind in LINKS}
        kind = pl.col("kind").replace_strict(words, return_dtype=pl.String)
        return links.filter(inside).with_columns(kind)

    def _links(self) -> pl.DataFrame:
        return self._with_network(self.link_rows, "source_row")

    def _subcommunities(self) -> pl.DataFrame:
        return self._having("subcommunity", readable_subcommunities(self.snapshot))

    def _influence(self) -> pl.DataFrame:
        roots = self.snapshot.tables["influence_roots"].rename({"row": "root_row"})
        return self._with_network(roots.filter(self.chosen[roots["root_row"]]), "root_row")

    def _segments(self) -> pl.DataFrame:
        stored = stored_segments(self.snapshot)
        found = Segments(self.snapshot, Question(stored.settings), stored)
        return self._having("segment", found.segments)

    def _having(self, group: str, table: pl.DataFrame) -> pl.DataFrame:
        present = self.snapshot.accounts[group].filter(self.chosen).unique()
        return table.filter(pl.col(group).is_in(present.implode()))

    def _with_network(self, table: pl.DataFrame, rows: str) -> pl.DataFrame:
        if networks(self.snapshot) not in ([], [""]):
            table = table.with_columns(self.snapshot.accounts["network"].gather(table[rows]))
        return with_ids(self.snapshot, table)


def _chosen(snapshot: Snapshot, community: int | None, top: int | None) -> Bools:
    chosen = np.ones(snapshot.accounts.height, np.bool_)
    if community is not None:
        if community not in snapshot.tables["communities"]["community"].to_list():
            raise NotFoundError(f"no community {community} in snapshot {snapshot.info.id}")
        chosen &= snapshot.accounts["community"].eq_missing(community).to_numpy()
    if top is not None:
        ranked = by_pagerank(snapshot)
        chosen[ranked[chosen[ranked]][top:]] = False
    return chosen
