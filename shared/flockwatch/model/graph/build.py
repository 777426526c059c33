"""Builds the graph from the events that stand."""

import numpy as np
import polars as pl

from flockwatch.core.arrays import Int32s
from flockwatch.core.keys import KeyIndex
from flockwatch.core.sparse import Matrix
from flockwatch.core.threads import in_threads
from flockwatch.model.events.accounts import id_order, preferred_spellings
from flockwatch.model.events.kinds import LINKS, Kind
from flockwatch.model.events.profile import PRIVATE, PROFILE_FIELDS
from flockwatch.model.events.rules import standing
from flockwatch.model.graph.graph import Graph
from flockwatch.model.graph.matrices import link_matrix
from flockwatch.model.graph.state import State


def build_graph(state: State) -> Graph:
    """Its accounts are those that a standing event names, so an undone follow leaves no trace."""
    events = standing(state.events)
    names = preferred_spellings(state.names)
    index = KeyIndex.of(names["key"].to_numpy())
    sources, targets = in_threads(
        lambda end: index.find(events[end].to_numpy()), ["source", "target"]
    )
    is_link = events["kind"].is_in(LINKS).to_numpy()
    targets = np.where(is_link, targets, sources)
    # A read during a compaction can meet an event that has just expired, without its names.
    if not (whole := (sources >= 0) & (targets >= 0)).all():
        events, sources, targets = events.filter(whole), sources[whole], targets[whole]

    accounts, rows = _number_accounts(names, sources, targets)
    events = events.with_columns(row=rows[sources], target_row=rows[targets])
    profiles = _latest_profiles(events.filter(pl.col("kind") == Kind.PROFILE))
    shown = profiles.select("row", "handle", "name")
    accounts = accounts.with_row_index("row").cast({"row": pl.Int32})
    accounts = accounts.join(shown, "row", "left", maintain_order="left").drop("row")
    return Graph(
        accounts=state.without_lost_handles(accounts),
        links={kind: _links(events, kind, accounts.height) for kind in LINKS},
        profiles=profiles.drop("private"),
        texts=_texts(events, profiles.filter("private")["row"]),
    )


def _number_accounts(
    names: pl.DataFrame, sources: Int32s, targets: Int32s
) -> tuple[pl.DataFrame, Int32s]:
    """The accounts in use in order of id, and the row of each name."""
    used = np.zeros(names.height, np.bool_)
    used[sources] = used[targets] = True
    order = np.flatnonzero(used)[id_order(names.filter(used)).to_numpy()]
    rows = np.full(names.height, -1, np.int32)
    rows[order] = np.arange(len(order))
    return names.select("key", "network", "account")[order], rows


def _links(events: pl.DataFrame, kind: Kind, size: int) -> Matrix:
    rows = events.select("row", "target_row", "weight").filter(events["kind"] == kind)
    sources, targets, weights = (column.to_numpy() for column in rows)
    return link_matrix(
        sources, targets, weights, size, np.maximum if kind == Kind.FOLLOW else np.add
    )


def _latest_profiles(events: pl.DataFrame) -> pl.DataFrame:
    """Each field's latest value, and whether the account is `private`, which leaves its handle."""
    written = pl.exclude("row", "handle", "private")
    fields = pl.col("text").str.json_decode(pl.Struct(dict.fromkeys(PROFILE_FIELDS, pl.String)))
    return (
        events.sort("row", "time", "occurrence", "text")
        .select("row", fields.struct.unnest())
        .group_by("row", maintain_order=True)
        .agg(pl.all().drop_nulls().last())
        .with_columns(pl.exclude("row").replace("", None))
        .with_columns(private=pl.col("visibility").eq_missing(PRIVATE))
        .drop("visibility")
        .with_columns(pl.when(~pl.col("private")).then(written))
    )


def _texts(events: pl.DataFrame, private_rows: pl.Series) -> pl.DataFrame:
    """One post can yield several events, and its text counts once."""
    written = events.filter(
        pl.col("text").is_not_null(),
        pl.col("kind") != Kind.PROFILE,
        ~pl.col("row").is_in(private_rows.implode()),
    )
    once = ~pl.col("named") | pl.struct("row", "record", "text").is_first_distinct()
    return written.filter(once).select("row", "text").sort("row", "text")
