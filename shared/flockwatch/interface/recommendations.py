"""Who to follow, from some files, tables or a snapshot."""

from collections.abc import Sequence
from typing import get_args

import numpy as np
import polars as pl

from flockwatch.analyses.recommend.recommender import check_top
from flockwatch.core.errors import InputError
from flockwatch.core.progress import Progress, silent
from flockwatch.core.settings import Settings
from flockwatch.model.snapshot.lookup import find_account, networks
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.pipeline.build import build_snapshot
from flockwatch.pipeline.inputs import Given, Inputs
from flockwatch.queries.recommendations import Basis, from_leaders, personal
from flockwatch.readers.options import ReadOptions


def recommendations(
    source: Given | Snapshot,
    account: str | Sequence[str] | None = None,
    *,
    network: str | None = None,
    community: int | None = None,
    basis: Basis = "personal",
    top: int = 10,
    reasons: bool = True,
    type: str | None = None,
) -> pl.DataFrame:
    """account, rank, candidate, score and reason, for some accounts or for each one.

    With `basis="leaders"` or a `community`, the candidates are those whom the top-ranked follow;
    without an account, that is one list, whose `account` is null.
    """
    check_top(top)
    if basis not in get_args(Basis):
        raise InputError(f"basis must be personal or leaders, not {basis!r}")
    progress: Progress = silent
    if not isinstance(snapshot := source, Snapshot):
        sources = source if isinstance(source, Inputs) else Inputs(source, ReadOptions(type=type))
        parts, progress = ["pagerank"] + ["communities"] * (community is not None), sources.progress
        snapshot = build_snapshot(sources.graph(), Settings.load(), only=parts, progress=progress)
    names = [account] if isinstance(account, str | int) else account
    rows = None if names is None else [find_account(snapshot, str(n), network) for n in names]
    if rows != [] and (basis == "leaders" or community is not None):
        owners: Sequence[int | None] = [None] if rows is None else rows
        table = pl.concat(from_leaders(snapshot, top, community, row) for row in owners)
    else:
        chosen = np.array(np.arange(snapshot.accounts.height) if rows is None else rows, np.int32)
        table = personal(snapshot, chosen, top, reasons, progress)
    return _with_ids(snapshot, table, reasons)


def _with_ids(snapshot: Snapshot, table: pl.DataFrame, reasons: bool) -> pl.DataFrame:
    def of(field: str, rows: str) -> pl.Series:
        return snapshot.accounts[field].gather(table[rows])

    columns = {
        "account": of("account", "row"),
        "rank": table["rank"],
        "candidate": of("account", "candidate_row"),
        "score": table["score"],
    }
    if reasons:
        columns["reason"] = table["reason"]
    if len(networks(snapshot)) > 1:
        columns["network"] = of("network", "row")
        columns["candidate_network"] = of("network", "candidate_row")
    return pl.DataFrame(columns)
