"""Recommendations from a snapshot."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from flockwatch.analyses.recommend.leaders import endorsed_by_leaders, leaders_table
from flockwatch.analyses.recommend.reasons import in_words
from flockwatch.analyses.recommend.recommender import (
    Recommender,
    check_top,
    follows_and_interactions,
)
from flockwatch.core.arrays import Int32s
from flockwatch.core.progress import Progress, silent
from flockwatch.core.threads import in_threads, thread_count
from flockwatch.model.graph.relations import chosen_relation
from flockwatch.model.snapshot.lookup import community_rows, graph_of, per_snapshot, shown_names
from flockwatch.model.snapshot.snapshot import Snapshot

Basis = Literal["personal", "leaders"]

_CHUNK = 500  # accounts that a thread takes at a time: a rough limit on its work space


def recommend(
    snapshot: Snapshot,
    rows: Sequence[int] | Int32s | None,
    basis: Basis,
    community: int | None,
    top: int,
    without: Sequence[int] = (),
    reasons: bool = True,
    progress: Progress = silent,
) -> pl.DataFrame:
    """A list for each of `rows`, or without them one for the community or the whole graph,
    which leaves out the rows `without`.

    A list is personal unless the basis, a community or the lack of an account says otherwise.
    """
    if rows is None:
        return from_leaders(snapshot, None, top, community, without)
    if len(rows) and (basis == "leaders" or community is not None):
        return from_leaders(snapshot, np.asarray(rows, np.int32), top, community)
    return personal(snapshot, np.asarray(rows, np.int32), top, reasons, progress)


@per_snapshot
def recommender(snapshot: Snapshot) -> Recommender:
    """Built on first use, so that a snapshot that nobody asks pays nothing."""
    return Recommender(graph_of(snapshot), snapshot.accounts["pagerank"].to_numpy())


def personal(
    snapshot: Snapshot, rows: Int32s, top: int, reasons: bool = True, progress: Progress = silent
) -> pl.DataFrame:
    """row, rank, candidate_row and score; with `reasons`, why, via_row, count and reason."""
    check_top(top)
    model, tables = recommender(snapshot), []
    chunks = np.array_split(rows, len(rows) // _CHUNK + 1)
    for start in range(0, len(chunks), step := 8 * thread_count()):
        progress("Recommending", start, len(chunks))
        some = chunks[start : start + step]
        tables += in_threads(lambda chunk: model.recommend(chunk, top, reasons), some)
    progress("Recommending", len(chunks), len(chunks))
    return _explained(snapshot, pl.concat(tables)) if reasons else pl.concat(tables)


def from_leaders(
    snapshot: Snapshot,
    rows: Int32s | None,
    top: int,
    community: int | None = None,
    without: Sequence[int] = (),
) -> pl.DataFrame:
    """Whom the top-ranked of a community or of all follow, in the columns of `personal`.

    Each of `rows` gets a list without itself and those whom it follows. With no rows there is one
    list, which leaves out the rows `without`.
    """
    check_top(top)
    follows = follows_and_interactions(graph_of(snapshot))[0]
    among = None if community is None else community_rows(snapshot, community)
    endorsed = endorsed_by_leaders(follows, snapshot.accounts["pagerank"].to_numpy(), among)
    lines = np.zeros(len(without), np.int32) if rows is None else np.arange(len(rows))
    own = np.asarray(without if rows is None else rows, np.int32)
    shape = 1 if rows is None else len(rows), follows.shape[1]
    known = csr_array((np.ones(len(own)), (lines, own)), shape)
    table = leaders_table(endorsed, top, known if rows is None else known + follows[rows])
    owners = pl.Series("row", [None] if rows is None else rows, pl.Int32)
    return _explained(snapshot, table.drop("line").insert_column(0, owners[table["line"]]))


def _explained(snapshot: Snapshot, table: pl.DataFrame) -> pl.DataFrame:
    """Each reason is put into words once, however many lists give it."""
    real_follows = chosen_relation(graph_of(snapshot)) == "follows"
    reasons = table.select("why", "via_row", "count").unique()
    words = in_words(reasons, shown_names(snapshot, reasons["via_row"]), real_follows)
    return table.join(
        reasons.with_columns(words), reasons.columns, nulls_equal=True, maintain_order="left"
    )
