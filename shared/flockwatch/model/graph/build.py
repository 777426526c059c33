"""Builds the graph from the events that stand."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from flockwatch.core.arrays import Int32s
from flockwatch.core.capacity import check_room
from flockwatch.core.keys import KeyIndex, text_key
from flockwatch.core.paged_arrays import paged_matrix
from flockwatch.core.paging import compacted, paged, paged_column, set_aside
from flockwatch.core.sparse import Matrix
from flockwatch.core.threads import in_threads
from flockwatch.model.events.accounts import id_order, preferred_spellings
from flockwatch.model.events.kinds import LINKS, Kind
from flockwatch.model.events.profile import PRIVATE, PROFILE_FIELDS, incidental_id
from flockwatch.model.events.rules import standing
from flockwatch.model.graph.attributes import latest_attributes
from flockwatch.model.graph.graph import Graph
from flockwatch.model.graph.matrices import link_matrix
from flockwatch.model.graph.state import State

_BYTES_A_NAME = 80  # that ordering the accounts by id takes, beside the ids: a rough figure


def build_graph(state: State) -> Graph:
    """Its accounts are those that a standing event names, so an undone follow leaves no trace.

    It holds one part of the events at a time, and of the others only their links and profiles.
    """
    names, index = _indexed(state.names)
    used = np.zeros(names.height, np.bool_)
    links: dict[Kind, list[pl.DataFrame]] = {kind: [] for kind in LINKS}
    profiles: list[pl.DataFrame] = []
    attributes: list[pl.DataFrame] = []

    def texts_of(part: pl.DataFrame) -> pl.DataFrame:
        """It also gathers the rest. Until the accounts are ordered, a row is a line of `names`."""
        check_room(_BYTES_A_NAME * names.height, "building the graph")
        events = _numbered(standing(part), index)
        used[events["row"].to_numpy()] = used[events["target_row"].to_numpy()] = True
        for kind, lists in links.items():
            lists.append(events["row", "target_row", "weight"].filter(events["kind"] == kind))
        latest = _latest_profiles(events.filter(pl.col("kind") == Kind.PROFILE))
        profiles.append(compacted(latest.drop("private")))
        private = latest.filter("private")["row"]
        attributes.extend(set_aside([_attributes(part, index, private)]))
        return _texts(events, private)

    texts = pl.concat(set_aside(map(texts_of, state.parts)))
    order = id_order(names).to_numpy()
    order = order[used[order]]
    rows = np.full(names.height, -1, np.int32)
    rows[order] = np.arange(len(order))
    matrices = {kind: _matrix(links.pop(kind), kind, rows, len(order)) for kind in LINKS}
    described = paged(_in_rows(pl.concat(profiles), rows).sort("row"))
    profiles.clear()
    accounts = _accounts(names, order, described)
    annotated = _in_rows(pl.concat(attributes), np.append(rows, np.int32(-1)))
    matched = annotated.filter(pl.col("row") >= 0)
    return Graph(
        accounts=accounts.with_columns(
            paged_column(state.without_lost_handles(accounts)["handle"])
        ),
        links=matrices,
        profiles=described,
        texts=_in_rows(texts, rows),
        attributes=paged(matched.sort("row")),
        unmatched_attributes=annotated.height - matched.height,
    )


def _indexed(names: pl.DataFrame) -> tuple[pl.DataFrame, KeyIndex]:
    """One name for each key, and the keys numbered by their lines."""
    index = KeyIndex.of(names["key"].to_numpy())
    return (names, index) if len(index) == names.height else _indexed(preferred_spellings(names))


def _numbered(events: pl.DataFrame, index: KeyIndex) -> pl.DataFrame:
    """With `row` and `target_row`, which is the same for an event that is no link."""
    sources, targets = in_threads(
        lambda end: index.find(events[end].to_numpy()), ["source", "target"]
    )
    targets = np.where(events["kind"].is_in(LINKS).to_numpy(), targets, sources)
    events = events.with_columns(row=sources, target_row=targets)
    # A read during a compaction can meet an event that has just expired, without its names.
    whole = (sources >= 0) & (targets >= 0)
    return events if whole.all() else events.filter(whole)


def _attributes(events: pl.DataFrame, index: KeyIndex, private_rows: pl.Series) -> pl.DataFrame:
    """row and attributes. The row is -1 for a name that no other event has."""
    latest = latest_attributes(events)
    rows = pl.Series("row", index.find(latest["source"].to_numpy()))
    return latest.select(rows, "attributes").filter(~rows.is_in(private_rows.implode()))


def _in_rows(table: pl.DataFrame, rows: Int32s) -> pl.DataFrame:
    return table.with_columns(paged_column(pl.Series("row", rows[table["row"].to_numpy()])))


def _accounts(
    names: pl.DataFrame, order: NDArray[np.uint32], profiles: pl.DataFrame
) -> pl.DataFrame:
    lines = pl.Series(dtype=pl.UInt32).extend_constant(None, len(order))
    lines.scatter(profiles["row"], np.arange(profiles.height))
    return pl.DataFrame(
        [paged_column(names[name].gather(order)) for name in ("key", "network", "account")]
        + [paged_column(profiles[name].gather(lines)) for name in ("handle", "name")]
    )


def _matrix(lists: list[pl.DataFrame], kind: Kind, rows: Int32s, size: int) -> Matrix:
    sources, targets, weights = (column.to_numpy() for column in pl.concat(lists))
    lists.clear()
    sources, targets = rows[sources], rows[targets]
    return paged_matrix(link_matrix(sources, targets, weights, size, kind == Kind.FOLLOW))


def _latest_profiles(events: pl.DataFrame) -> pl.DataFrame:
    """Each field's latest value, and whether the account is `private`, which leaves its handle."""
    written = pl.exclude("row", "handle", "private", "only_named")
    fields = pl.col("text").str.json_decode(pl.Struct(dict.fromkeys(PROFILE_FIELDS, pl.String)))
    return (
        events.sort("row", "time", "occurrence", "text")
        .select("row", "record", "text", fields.struct.unnest())
        .pipe(_with_only_named)
        .group_by("row", maintain_order=True)
        .agg(pl.col(PROFILE_FIELDS).drop_nulls().last(), pl.col("only_named").all())
        .with_columns(pl.col(PROFILE_FIELDS).replace("", None))
        .with_columns(private=pl.col("visibility").eq_missing(PRIVATE))
        .drop("visibility")
        .with_columns(pl.when(~pl.col("private")).then(written))
    )


def _with_only_named(profiles: pl.DataFrame) -> pl.DataFrame:
    """Marks the events that give no more than a handle and a name, under an `incidental_id`."""
    others = [field for field in PROFILE_FIELDS if field not in ("handle", "name")]
    has_id = pl.col("record") != text_key(pl.col("text"))
    marked = profiles.select(pl.all_horizontal(pl.col(others).is_null()) & has_id).to_series()
    bare = profiles.select("record", "text").filter(marked)
    ids = pl.Series([incidental_id(text) for text in bare["text"]], dtype=pl.String)
    matches = bare.select(pl.col("record") == text_key(pl.lit(ids))).to_series()
    return profiles.with_columns(only_named=marked.scatter(marked.arg_true(), matches))


def _texts(events: pl.DataFrame, private_rows: pl.Series) -> pl.DataFrame:
    """One post can yield several events, and its text counts once."""
    written = events.filter(
        pl.col("text").is_not_null(),
        pl.col("kind") != Kind.PROFILE,
        ~pl.col("row").is_in(private_rows.implode()),
    )
    once = ~pl.col("named") | pl.struct("row", "record", "text").is_first_distinct()
    return written.filter(once).select("row", "text")
