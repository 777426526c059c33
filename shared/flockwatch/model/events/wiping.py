"""Takes out of stored events what the register has removed. This cannot be undone."""

import polars as pl

from flockwatch.core.arrays import Bools, Keys
from flockwatch.core.keys import KeyIndex, mixed_key
from flockwatch.model.events.claims import IS_STUB, with_stubs
from flockwatch.model.events.kinds import ORDERS, REMOVALS, Kind
from flockwatch.model.events.register import Register, Verdict
from flockwatch.model.events.rules import CANCELS, blanked

_KIND = pl.col("kind")
_ENDS = "source", "target"


def cancellations_in(events: pl.DataFrame) -> pl.DataFrame:
    """Those of some events that cancel others, with what a register needs to judge them."""
    columns = "source", "target", "kind", "record", "time", "occurrence", "cancelled"
    return events.select(columns).filter(CANCELS, ~IS_STUB)


class Wiper:
    """Wipes the shards of one compaction, and notes which handles are still somebody's name."""

    def __init__(
        self, register: Register, cancellations: pl.DataFrame, for_good: Keys | None
    ) -> None:
        """A removed event keeps its keys and its time, unless it was removed through one of
        `for_good`. With None, none does.
        """
        self._register, self._for_good = (
            register,
            None if for_good is None else KeyIndex.of(for_good),
        )
        # A delete under one name of an account cancels a post under another, in another shard.
        verdict = register.judge(cancellations)
        records = mixed_key(pl.Series(verdict.sources), cancellations["record"])
        self._deleted = KeyIndex.of(records[~verdict.removed])
        self.handles_in_use = KeyIndex()

    def wiped(self, events: pl.DataFrame) -> pl.DataFrame:
        """Settled events without the text, or the rows, that must not stay."""
        if self._register.is_empty or not (self._register.orders.height or len(self._deleted)):
            return events
        verdict = self._register.judge(events)
        if len(self._register.gone_handles):
            self.handles_in_use.add(self._register.handles_used_by(verdict.applied_to(events)))
        dropped = self._is_dropped(events, verdict)
        deleted = self._is_deleted(events, verdict)
        blank = events.with_columns(
            *blanked(events, deleted | pl.lit(pl.Series(verdict.removed))),
            cancelled=pl.col("cancelled") | deleted,
        )
        return with_stubs(blank.filter(_KIND.is_in(ORDERS) | pl.Series(~dropped)), events)

    def retracting(self, events: pl.DataFrame) -> pl.DataFrame:
        """The `key` of each account that is about to lose a text, and if that is a `profile`."""
        if not (len(self._deleted) or self._register.purges.height):
            return pl.DataFrame()
        written = events.filter(pl.col("text").is_not_null())
        verdict = self._register.judge(written)
        lost = self._is_deleted(written, verdict) | pl.lit(pl.Series(verdict.purged))
        authors = written.with_columns(key=verdict.sources).filter(lost)
        return authors.select("key", profile=_KIND == Kind.PROFILE).unique()

    def _is_dropped(self, events: pl.DataFrame, verdict: Verdict) -> Bools:
        if self._for_good is None:
            return verdict.removed
        source, target = (self._for_good.find(events[end].to_numpy()) >= 0 for end in _ENDS)
        dropped: Bools = source & (verdict.source_erased | verdict.purged)
        return dropped | (target & verdict.target_erased)

    def _is_deleted(self, events: pl.DataFrame, verdict: Verdict) -> pl.Expr:
        records = mixed_key(pl.Series(verdict.sources), events["record"])
        named = pl.lit(pl.Series(self._deleted.find(records) >= 0))
        return named & pl.col("named") & ~_KIND.is_in(REMOVALS)
