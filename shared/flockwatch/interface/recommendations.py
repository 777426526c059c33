"""Whom to follow."""

from collections.abc import Sequence
from typing import Any, get_args

import numpy as np
import polars as pl

from flockwatch.analyses.recommend.recommender import check_top
from flockwatch.core.arrays import Int32s
from flockwatch.core.errors import InputError
from flockwatch.interface.arguments import Folder, source_of, warn_of_chance
from flockwatch.model.snapshot.lookup import find_account, networks
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.pipeline.inputs import Given
from flockwatch.queries.recommendations import Basis, recommend
from flockwatch.queries.results import with_ids


def recommendations(
    source: Given = None,
    account: str | Sequence[str] | None = None,
    *,
    network: str | None = None,
    community: int | None = None,
    basis: Basis = "personal",
    top: int = 10,
    reasons: bool = True,
    owner: str | None = None,
    data: Folder = None,
    url: str | None = None,
    snapshot: int | None = None,
    **options: Any,
) -> pl.DataFrame:
    """account, rank, candidate, score and reason, for some accounts or for each one.

    With `basis="leaders"` or a `community`, the candidates are those whom the top-ranked follow;
    without an account, that is one list, whose `account` is null.

    `source`, `data`, `url`, `snapshot` and the `options` are as in `analyze`, except that `owner`
    says whose follow list a file is.
    """
    check_top(top)
    if basis not in get_args(Basis):
        raise InputError(f"basis must be personal or leaders, not {basis!r}")
    asked = source_of(source, data, url, snapshot, options | {"owner": owner})
    found = asked.open(["pagerank" if community is None else "communities"]).snapshot
    names = [account] if isinstance(account, str | int) else account
    rows: Int32s | None = None
    if names is not None:
        rows = np.array([find_account(found, str(name), network) for name in names], np.int32)
    elif basis == "personal" and community is None:
        rows = np.arange(found.accounts.height, dtype=np.int32)
    table = recommend(found, rows, basis, community, top, (), reasons, asked.progress)
    warn_of_chance(found, community)
    return _for_users(found, table, reasons)


def _for_users(snapshot: Snapshot, table: pl.DataFrame, reasons: bool) -> pl.DataFrame:
    shown = table.select("row", "rank", "candidate_row", "score", *["reason"] * reasons)
    if len(networks(snapshot)) > 1:
        network = snapshot.accounts["network"]
        shown = shown.with_columns(
            network=network.gather(table["row"]),
            candidate_network=network.gather(table["candidate_row"]),
        )
    return with_ids(snapshot, shown)
