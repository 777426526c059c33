"""The tables that users get, of a whole snapshot or of some of its accounts."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
import polars as pl

from flockwatch.core.arrays import Bools
from flockwatch.core.capacity import check_room
from flockwatch.core.errors import InputError
from flockwatch.model.events.kinds import LINKS
from flockwatch.model.notes import Notes
from flockwatch.model.snapshot.lookup import by_pagerank, check_community, networks
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.pipeline.registry import declared_tables
from flockwatch.queries.attributes import attribute_columns, community_attribute_table
from flockwatch.queries.communities import readable_communities, readable_subcommunities
from flockwatch.queries.people import People
from flockwatch.queries.results import Results, with_ids
from flockwatch.queries.segments import whole_audience_segments

# Rough figures for the memory of an export: a line of `accounts`, another line, a graph's node.
_BYTES_AN_ACCOUNT, _BYTES_A_LINE, _BYTES_A_NODE = 250, 150, 1000
_PURPOSE = "this export"
_FIRST_COLUMNS = (
    "account",
    "community",
    "subcommunity",
    "pagerank",
    "influence_root",
    "influence_level",
)
# The exported tables that are more than their stored lines with ids in place of rows, in the order
# in which users get them. Any other exported table needs no entry here, and comes last.
_PRESENTED: dict[str, Callable[[Extract], pl.DataFrame]] = {
    "accounts": lambda extract: extract.accounts,
    "communities": lambda extract: readable_communities(extract.snapshot, extract.notes),
    "subcommunities": lambda extract: readable_subcommunities(extract.snapshot),
    "community_attributes": lambda extract: extract.community_attributes,
    "influence": lambda extract: extract.lines("influence_roots").rename({"account": "root"}),
    "segments": lambda extract: whole_audience_segments(extract.snapshot).segments,
    "people": lambda extract: People(extract.snapshot).people,
    "topics": lambda extract: People(extract.snapshot).topics,
    "links": lambda extract: _with_words(extract.lines("links")),
}


def exported_tables(snapshot: Snapshot | None = None) -> dict[str, str]:
    """The stored name of each table that users can get, from a snapshot or in this release."""
    found = {
        table.export: name
        for name, table in declared_tables().items()
        if table.export and (snapshot is None or name in snapshot.tables)
    }
    return {name: found[name] for name in _PRESENTED if name in found} | found


def check_table(name: str | None, snapshot: Snapshot | None = None) -> None:
    """Refuse a name that is not among the `exported_tables`."""
    if name is not None and name not in (exported := exported_tables(snapshot)):
        raise InputError(f"no table {name!r}: there are {', '.join(exported)}")


def plain_tables(snapshot: Snapshot) -> list[str]:
    """The exported tables that have no view of their own, and are shown line by line."""
    return [name for name in exported_tables(snapshot) if name not in _PRESENTED]


class Extract:
    """All accounts, or one `community`, or the `top` of either by PageRank.

    Each table holds only what concerns those accounts, so no link points to a missing one.
    """

    def __init__(
        self, results: Results, community: int | None = None, top: int | None = None
    ) -> None:
        if top is not None and top < 1:
            raise InputError(f"top must be at least 1, not {top}")
        self.snapshot: Snapshot = results.snapshot
        self.notes: Notes = results.notes
        self.chosen = _chosen(results.snapshot, community, top)

    def table(self, name: str) -> pl.DataFrame:
        """One of the `exported_tables`."""
        check_table(name, self.snapshot)
        exported = exported_tables(self.snapshot)
        table = _PRESENTED[name](self) if name in _PRESENTED else self.lines(exported[name])
        if group := declared_tables()[exported[name]].group:
            table = self._of_present(group, table)
        return table

    @cached_property
    def accounts(self) -> pl.DataFrame:
        """In order of id, each with the name of its community."""
        check_room(_BYTES_AN_ACCOUNT * len(self.chosen), _PURPOSE)
        table = accounts_table(self.snapshot).filter(self.chosen)
        return self._with_community_names(table)

    @property
    def community_attributes(self) -> pl.DataFrame:
        """Each community by each of the user's attributes."""
        table = self._of_present("community", community_attribute_table(self.snapshot))
        return self._with_community_names(table).select(
            "community", "community_name", *table.columns[1:]
        )

    @cached_property
    def link_rows(self) -> pl.DataFrame:
        """The snapshot's links among the chosen accounts, with a word for each `kind`."""
        links = self._owned("links")
        check_room(_BYTES_A_LINE * links.height + _BYTES_A_NODE * int(self.chosen.sum()), _PURPOSE)
        return _with_words(links)

    def lines(self, stored: str) -> pl.DataFrame:
        """The chosen accounts' lines of a stored table, with ids and any `network`."""
        table, owners = self._owned(stored), declared_tables()[stored].owners
        check_room(_BYTES_A_LINE * table.height, _PURPOSE)
        if owners and networks(self.snapshot) not in ([], [""]):
            table = table.with_columns(self.snapshot.accounts["network"].gather(table[owners[0]]))
        return with_ids(self.snapshot, table)

    def _of_present(self, group: str, table: pl.DataFrame) -> pl.DataFrame:
        present = self.snapshot.accounts[group].filter(self.chosen).unique()
        return table.filter(pl.col(group).is_in(present.implode()))

    def _with_community_names(self, table: pl.DataFrame) -> pl.DataFrame:
        names = self.table("communities").select("community", community_name="name")
        return table.join(names, on="community", how="left", maintain_order="left")

    def _owned(self, stored: str) -> pl.DataFrame:
        table = self.snapshot.tables[stored]
        if self.chosen.all() or not (owners := declared_tables()[stored].owners):
            return table
        return table.filter(*(self.chosen[table[owner]] for owner in owners))


def accounts_table(snapshot: Snapshot) -> pl.DataFrame:
    """Every result about each account, and then its attributes, in order of id."""
    table = with_ids(snapshot, snapshot.accounts.drop("key"))
    first = [name for name in _FIRST_COLUMNS if name in table.columns]
    return table.select(*first, pl.exclude(first)).hstack(attribute_columns(snapshot))


def _with_words(links: pl.DataFrame) -> pl.DataFrame:
    words = {kind.value: kind.word for kind in LINKS}
    return links.with_columns(pl.col("kind").replace_strict(words, return_dtype=pl.String))


def _chosen(snapshot: Snapshot, community: int | None, top: int | None) -> Bools:
    chosen = np.ones(snapshot.accounts.height, np.bool_)
    if community is not None:
        check_community(snapshot, community)
        chosen &= snapshot.accounts["community"].eq_missing(community).to_numpy()
    if top is not None:
        ranked = by_pagerank(snapshot)
        chosen[ranked[chosen[ranked]][top:]] = False
    return chosen
