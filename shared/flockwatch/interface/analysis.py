"""What `flockwatch.analyze` returns."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl

from flockwatch.core.errors import InputError
from flockwatch.core.files import draft_folder, replacing
from flockwatch.core.sparse import Matrix
from flockwatch.exports.export import export
from flockwatch.exports.formats import format_of
from flockwatch.exports.graphs import nodes_and_edges
from flockwatch.exports.results import write_results
from flockwatch.interface.summary import as_html, as_text
from flockwatch.model.events.kinds import LINKS
from flockwatch.model.snapshot.lookup import find_account, graph_of
from flockwatch.model.snapshot.snapshot import SnapshotInfo
from flockwatch.model.snapshot.structure import communities_note, is_significant
from flockwatch.queries.results import Results
from flockwatch.queries.tables import Extract


@dataclass(frozen=True, eq=False, repr=False)
class Analysis(Results):
    """A snapshot whose parts are Polars tables, which have `to_pandas()` and `to_arrow()`."""

    def __repr__(self) -> str:
        return as_text(self, self.communities)

    def _repr_html_(self) -> str:
        return as_html(self, self.communities)

    @property
    def info(self) -> SnapshotInfo:
        """Counts, and seconds by stage."""
        return self.snapshot.info

    @property
    def communities_significant(self) -> bool:
        """Whether the graph divides into communities better than chance."""
        return is_significant(self.info)

    @property
    def communities_note(self) -> str | None:
        """Why there are no communities, or that they are no better than chance; else None."""
        return communities_note(self.info)

    @cached_property
    def _whole(self) -> Extract:
        return Extract(self)

    @cached_property
    def accounts(self) -> pl.DataFrame:
        """Every result about each account, in order of id. `key` is a hash of network and id."""
        return self._whole.accounts.with_columns(self.snapshot.accounts["key"])

    @cached_property
    def communities(self) -> pl.DataFrame:
        """Largest first, each with its name, leaders and stability."""
        return self._whole.table("communities")

    @cached_property
    def subcommunities(self) -> pl.DataFrame:
        """The parts of each community."""
        return self._whole.table("subcommunities")

    @cached_property
    def community_attributes(self) -> pl.DataFrame:
        """Each community by each attribute: counts and shares, or statistics of numbers."""
        return self._whole.table("community_attributes")

    @cached_property
    def influence(self) -> pl.DataFrame:
        """The root of each influence cluster, by rank. `accounts` says who belongs to it."""
        return self._whole.table("influence")

    @cached_property
    def segments(self) -> pl.DataFrame:
        """The groups of well-followed accounts that share an audience."""
        return self._whole.table("segments")

    @cached_property
    def people(self) -> pl.DataFrame:
        """Each person's profiles, merged."""
        return self._whole.table("people")

    @cached_property
    def topics(self) -> pl.DataFrame:
        """People grouped by skill and place."""
        return self._whole.table("topics")

    @cached_property
    def links(self) -> pl.DataFrame:
        """source, target, kind and weight."""
        return self._whole.table("links")

    @cached_property
    def rankings(self) -> pl.DataFrame:
        """`accounts` from the highest PageRank down, with their `rank`."""
        ranked = self._whole.accounts.sort("pagerank", descending=True, maintain_order=True)
        return ranked.with_row_index("rank", 1)

    def account(self, account: str | int, network: str | None = None) -> dict[str, Any]:
        """One row of `accounts`, by id or handle."""
        row = find_account(self.snapshot, str(account), network)
        return self._whole.accounts.row(row, named=True)

    def table(
        self, name: str = "accounts", *, community: int | None = None, top: int | None = None
    ) -> pl.DataFrame:
        """A table for one `community`, or for the `top` accounts by PageRank, or for all."""
        return Extract(self, community, top).table(name)

    def to_scipy(self, *kinds: str) -> Matrix:
        """[source, target] -> weight, in the order of `accounts`, for some kinds of link or all."""
        known = {kind.word: kind for kind in LINKS}
        if unknown := [word for word in kinds if word not in known]:
            raise InputError(f"{unknown[0]!r} is not one of {', '.join(known)}")
        return graph_of(self.snapshot).combined({known[word] for word in kinds or known}).copy()

    def to_networkx(self, *, community: int | None = None, top: int | None = None) -> Any:
        """A MultiDiGraph with an edge for each kind of link, and the attributes of GraphML."""
        import networkx

        nodes, edges = nodes_and_edges(Extract(self, community, top))
        graph = networkx.MultiDiGraph()
        graph.add_nodes_from(
            (row.pop("id"), {name: value for name, value in row.items() if value is not None})
            for row in nodes.iter_rows(named=True)
        )
        graph.add_edges_from(
            (source, target, kind, {"kind": kind, "weight": weight})
            for source, target, kind, weight in edges.iter_rows()
        )
        return graph

    def export(
        self,
        path: str | Path,
        table: str | None = None,
        *,
        community: int | None = None,
        top: int | None = None,
    ) -> None:
        """Write .csv, .xlsx, .parquet, .json, .gexf or .graphml, as `flockwatch export` does."""
        format = format_of(Path(path))
        with replacing(Path(path)) as file:
            export(Extract(self, community, top), file, format, table)

    def write(self, folder: str | Path) -> None:
        """The tables and the summary that `flockwatch analyze` writes."""
        with draft_folder(Path(folder)) as draft:
            write_results(self, draft)
