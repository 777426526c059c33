"""Which account held each handle at each moment.

An id holds a handle from its claim until it claims another, or another id claims this one. A claim
also reaches back to when the handle was last let go, since profiles are seen after their posts.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from flockwatch.core.arrays import Bools, Int32s, Keys
from flockwatch.core.keys import KeyIndex, mixed_key
from flockwatch.model.events.accounts import NO_ACCOUNT
from flockwatch.model.events.claims import ARRIVAL, MOMENT
from flockwatch.model.events.times import NEVER, NO_TIME

# A period runs from its moment to the next period of its handle. Its owner is an id; or the handle
# itself, while no single id holds it; or NO_ACCOUNT, for an erased holder whose id is not known.
_PERIODS = pl.Schema(
    {"handle": pl.UInt64, "time": pl.Int64, "occurrence": pl.UInt64, "owner": pl.UInt64}
)
_SORT_KEY = np.dtype([("handle", np.uint64), ("time", np.int64), ("occurrence", np.uint64)])
# While periods are worked out, a moment is its rank. These are the ranks of three special ones.
_ALWAYS, _FIRST_TIME, _FOR_EVER = 0, 1, NEVER

_HANDLE, _OWNER, _AT, _UNTIL = map(pl.col, ("handle", "owner", "at", "until"))
_NOBODY = pl.lit(NO_ACCOUNT, pl.UInt64)


@dataclass(frozen=True, eq=False)
class Handles:
    """The periods of all claimed or erased handles, in order, and the ids that are erased."""

    periods: pl.DataFrame
    erased: KeyIndex
    ids: KeyIndex  # the keys that are known to be ids, and so are never taken for handles

    @classmethod
    def of(cls, claims: pl.DataFrame, erasures: pl.DataFrame) -> Self:
        """An erasure names an id, or whoever held a handle at the erasure's moment."""
        if claims.is_empty() and erasures.is_empty():
            return cls(_PERIODS.to_frame(), KeyIndex(), KeyIndex())
        source, target = pl.col("source"), pl.col("target")
        ids = pl.concat(
            [claims.filter(source != target)["source"], erasures.filter(source == target)["source"]]
        )
        known_ids = KeyIndex.of(ids.to_numpy())
        # Working out every handle's history would take five times as long.
        is_plain = _uncontested(claims, known_ids, erasures["source"].to_numpy())
        for_good = (
            claims.filter(is_plain)
            .select(handle="target", time=NO_TIME, occurrence=0, owner="source")
            .cast(_PERIODS)
        )
        claims = claims.filter(~is_plain)
        special = pl.DataFrame({"time": [NO_TIME, NO_TIME + 1], "occurrence": [0, 0]})
        moments = [special.cast(claims[MOMENT].schema), claims[MOMENT], erasures[MOMENT]]
        ranks = pl.concat(moments).unique().sort(MOMENT).with_columns(at=pl.int_range(pl.len()))
        holds = _holds(claims.join(ranks, MOMENT), known_ids)
        by_id = known_ids.find(erasures["source"].to_numpy()) >= 0
        named = _named_holds(erasures.filter(~by_id).join(ranks, MOMENT), holds, ranks)
        holders = named.filter(_OWNER != _HANDLE)["owner"]
        erased = pl.concat([erasures["source"].filter(by_id), holders])
        periods = _periods(_with_erased_holders(holds, named, erased), erased)
        periods = periods.join(ranks, "at").sort("handle", "at").select(_PERIODS.names())
        periods = pl.concat([periods, for_good]).sort("handle", maintain_order=True).rechunk()
        return cls(periods, KeyIndex.of(erased.to_numpy()), known_ids)

    def owners(self, keys: Keys, events: pl.DataFrame) -> Keys:
        """The account that each key stood for at the moment of its event."""
        if self.periods.is_empty():
            return keys
        rows = np.flatnonzero((numbers := self.index.find(keys)) >= 0)
        periods = self._starts[numbers[rows]]
        if (several := self.has_changed_hands(keys[rows])).any():
            asked = events[MOMENT][rows[several]].with_columns(handle=keys[rows[several]])
            periods[several] = self._sorted.searchsorted(_sort_keys(asked), "right") - 1
        owners = keys.copy()
        owners[rows] = self.periods["owner"].to_numpy()[periods]
        return owners

    def are_taken_from(self, handles: Keys, holders: Keys) -> Bools:
        """Whether each handle has by now passed from its holder to another id."""
        last = pl.DataFrame({"handle": handles}).with_columns(
            time=NEVER, occurrence=pl.lit(0, pl.UInt64)
        )
        owners = self.owners(handles, last)
        taken: Bools = (owners != holders) & (owners != handles)
        return taken

    def has_changed_hands(self, keys: Keys) -> Bools:
        """Whether each key is a handle with more than one period."""
        numbers = self.index.find(keys)
        several: Bools = (numbers >= 0) & (self._starts[numbers + 1] - self._starts[numbers] > 1)
        return several

    def joins_any(self, keys: Keys) -> bool:
        """Whether any of some keys is a handle that has had a holder."""
        return not self.periods.is_empty() and bool((self.index.find(keys) >= 0).any())

    def held_by(self, accounts: KeyIndex) -> Keys:
        """The handles that some accounts, or erased holders without a known id, have ever held."""
        owners = self.periods["owner"].to_numpy()
        held = (owners == NO_ACCOUNT) | (accounts.find(owners) >= 0)
        handles: Keys = self.periods["handle"].to_numpy()[held]
        return handles

    def changed_in(self, later: Self) -> tuple[Keys, pl.DataFrame]:
        """The handles with a new period in `later`; and each `handle` and `time` from which on a
        holder has lost one.
        """
        ends = pl.when(_continues("handle", -1)).then(pl.col(MOMENT).shift(-1)).name.prefix("end_")
        both = self.periods, later.periods
        # Joining only the handles that differ in some period takes a third of the time.
        keys = [mixed_key(*periods) for periods in both]
        differing = pl.concat(
            periods["handle"].filter(KeyIndex.of(others).find(own) < 0)
            for periods, own, others in zip(both, keys, keys[::-1], strict=True)
        ).implode()
        old, new = (periods.filter(_HANDLE.is_in(differing)).with_columns(ends) for periods in both)
        gained = new.join(old, old.columns, "anti", nulls_equal=True)
        lost = (
            old.filter(_OWNER != _HANDLE)
            .join(new, old.columns, "anti", nulls_equal=True)
            .join(
                new.select(*_PERIODS, until=pl.col("end_time").fill_null(NEVER)),
                _PERIODS.names(),
                "left",
            )
        )
        return gained["handle"].to_numpy(), lost.select("handle", time=pl.coalesce("until", "time"))

    @cached_property
    def index(self) -> KeyIndex:
        """The handles that have periods, numbered in their order."""
        return KeyIndex.of(self.periods["handle"].to_numpy())

    @cached_property
    def _starts(self) -> Int32s:
        firsts = np.flatnonzero(self.periods.select(~_continues("handle", 1)).to_series())
        return np.append(firsts, self.periods.height).astype(np.int32)

    @cached_property
    def _sorted(self) -> NDArray[Any]:
        return _sort_keys(self.periods)


def _uncontested(claims: pl.DataFrame, ids: KeyIndex, erased: Keys) -> Bools:
    """Whether each claim's id and handle only ever had each other, and no erasure names the handle.

    The id then holds the handle at all times.
    """
    sources, targets = claims["source"].to_numpy(), claims["target"].to_numpy()
    plain: Bools = (sources != targets) & (ids.find(targets) < 0)
    plain &= KeyIndex.of(erased).find(targets) < 0
    for keys, partners in (sources, targets), (targets, sources):
        numbers = KeyIndex().add(keys)
        last = np.empty_like(partners)
        last[numbers] = partners
        plain &= np.bincount(numbers, last[numbers] != partners)[numbers] == 0
    return plain


def _holds(claims: pl.DataFrame, ids: KeyIndex) -> pl.DataFrame:
    """handle, at, until, the `holders` and their `owner`, for each moment with a claim."""
    next_claims = (
        claims.select("source", "at")
        .unique()
        .sort("source", "at")
        .with_columns(until=pl.when(_continues("source", -1)).then(_AT.shift(-1)))
        .with_columns(_UNTIL.fill_null(_FOR_EVER))
    )
    is_id = ids.find(claims["target"].to_numpy()) >= 0
    handles = claims.filter(pl.col("target") != pl.col("source"), ~is_id)
    holders = pl.col("holders").list
    return (
        handles.join(next_claims, ["source", "at"])
        .group_by("at", handle="target")
        .agg(_UNTIL.max(), holders="source")
        .with_columns(owner=pl.when(holders.len() == 1).then(holders.first()).otherwise(_HANDLE))
        .sort("at")
    )


def _named_holds(erasures: pl.DataFrame, holds: pl.DataFrame, ranks: pl.DataFrame) -> pl.DataFrame:
    """For each erasure of a handle: `at` and `owner` of the hold that it ends up in.

    If nobody held the handle then, these are the erasure's own moment and the handle itself.
    """
    occurrence = pl.col("occurrence")
    arrival = pl.when(occurrence >= ARRIVAL).then(occurrence - ARRIVAL).cast(pl.Int64)
    erased = erasures.select("at", handle="source", arrival=arrival).sort("at")
    holds = holds.filter(_HANDLE.is_in(erased["handle"].implode())).with_columns(since=_AT)
    # A claim with an occurrence came without a time, so its hold began at some time before.
    later = holds.join(ranks, "at", maintain_order="left").select(
        "handle",
        "at",
        next_since="since",
        next_owner="owner",
        seen=pl.when(occurrence > 0).then("time"),
    )
    asof: dict[str, Any] = {"on": "at", "by": "handle", "check_sortedness": False}
    erased = erased.join_asof(holds, **asof).join_asof(later, strategy="forward", **asof)
    # Only format 1 stored erasures without a time. They were meant for the first holder.
    is_next = (pl.col("seen") <= pl.col("arrival")) | (_AT == _ALWAYS)
    held, was_seen = pl.when(_AT < _UNTIL), is_next & pl.col("next_since").is_not_null()
    return erased.select(
        "handle",
        at=held.then("since").when(was_seen).then("next_since").otherwise("at"),
        owner=held.then("owner").when(was_seen).then("next_owner").otherwise("handle"),
    )


def _with_erased_holders(
    holds: pl.DataFrame, named: pl.DataFrame, erased: pl.Series
) -> pl.DataFrame:
    """A handle that is erased without one known holder stays so until the next claim.

    So does one whose rival holders are all erased.
    """
    all_erased = pl.col("holders").list.eval(pl.element().is_in(erased.implode())).list.all()
    rivals = holds.filter(_OWNER == _HANDLE).filter(all_erased)
    unknown = named.filter(_OWNER == _HANDLE).with_columns(until=pl.lit(_FOR_EVER, pl.Int64))
    columns = "handle", "at", "until", "owner"
    nobody = pl.concat([table.select(columns) for table in (unknown, rivals)])
    merged = pl.concat([nobody.with_columns(owner=_NOBODY), holds.select(columns)])
    return merged.unique(["handle", "at"], keep="first").sort("handle", "at")


def _periods(holds: pl.DataFrame, erased: pl.Series) -> pl.DataFrame:
    """handle, at and owner, from holds in order."""
    is_first, is_last = ~_continues("handle", 1), ~_continues("handle", -1)
    changes_hands = ~is_first & (_OWNER.shift(1) != _OWNER)
    # An event without a time could be any holder's, unless one's claim has no time either.
    in_doubt = is_first & (_AT > _ALWAYS) & _HANDLE.is_in(_HANDLE.filter(changes_hands).implode())
    first_is_erased = (_OWNER == NO_ACCOUNT) | _OWNER.is_in(erased.implode())
    untimed = holds.filter(in_doubt).select(
        "handle",
        at=pl.lit(_ALWAYS, pl.Int64),
        owner=pl.when(first_is_erased).then(_NOBODY).otherwise(_HANDLE),
    )
    start = pl.when(~is_first).then(pl.min_horizontal(_AT, _UNTIL.shift(1)))
    held = holds.select(
        "handle", at=start.when(in_doubt).then(_FIRST_TIME).otherwise(_ALWAYS), owner="owner"
    )
    let_go = holds.filter(is_last, _UNTIL < _FOR_EVER).select("handle", at="until", owner="handle")
    periods = pl.concat([untimed, held, let_go]).sort("handle", "at")
    return periods.filter(is_first | changes_hands)


def _continues(column: str, shift: int) -> pl.Expr:
    """Whether the row before (1) or after (-1) has the same value."""
    return pl.col(column).eq_missing(pl.col(column).shift(shift))


def _sort_keys(table: pl.DataFrame) -> NDArray[Any]:
    return np.rec.fromarrays([table[name] for name in ("handle", *MOMENT)], dtype=_SORT_KEY)
