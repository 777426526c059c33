"""Claims: the moments at which profiles gave an id its handle.

A moment is a time and, among the streamed events that entered at that time, an `occurrence`. Of
each pair of an id and a handle, the first and the last moment count. They outlast their profiles.
"""

import numpy as np
import polars as pl

from flockwatch.core.keys import KeyIndex, mixed_key
from flockwatch.model.events.accounts import NO_ACCOUNT
from flockwatch.model.events.kinds import Kind

MOMENT = ["time", "occurrence"]
# An erasure's `occurrence` is this plus the time of its arrival, if its own time is another.
ARRIVAL = pl.lit(2**63, pl.UInt64)
_CLAIM = ["source", "target", *MOMENT]

IS_CLAIM = (pl.col("kind") == Kind.PROFILE) & (pl.col("target") != NO_ACCOUNT)
# A stub stands in for a profile that is gone. It holds two keys and a moment, and is no event.
IS_STUB = IS_CLAIM & pl.col("cancelled") & (pl.col("record") == 0)


def claims_in(events: pl.DataFrame) -> pl.DataFrame:
    """source (the id), target (the handle) and the moment of each claim that counts."""
    claims, pair = events.filter(IS_CLAIM).select(_CLAIM), pl.struct("source", "target")
    if claims.is_empty():
        return claims
    # Most pairs have one claim. Leaving those out of the sort takes a fifth of the time.
    pairs = KeyIndex().add(mixed_key(claims["source"], claims["target"]))
    repeated = np.bincount(pairs)[pairs] > 1
    several = claims.filter(repeated).unique().sort(MOMENT)
    ends = several.filter(pair.is_first_distinct() | pair.is_last_distinct())
    return pl.concat([claims.filter(~repeated), ends], rechunk=True)


def with_stubs(kept: pl.DataFrame, before: pl.DataFrame) -> pl.DataFrame:
    """The `kept` events, and a stub for each claim in `before` that none of them makes."""
    if kept.height == before.height or not (before["kind"] == Kind.PROFILE).any():
        return kept
    stubs = (
        claims_in(before)
        .join(kept.filter(IS_CLAIM), _CLAIM, "anti")
        .with_columns(
            kind=Kind.PROFILE.value, named=True, record=0, weight=1.0, lasting=True, cancelled=True
        )
    )
    stubs = stubs.cast({name: kept.schema[name] for name in stubs.columns})
    return pl.concat([kept, stubs], how="diagonal") if stubs.height else kept
