"""The register: what the events say about whole accounts, and what follows for all other events.

It is a function of the set of events, so a claim that comes late can change whose an event is.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from flockwatch.core.arrays import Bools, Keys
from flockwatch.core.keys import KeyIndex
from flockwatch.model.events.accounts import NO_ACCOUNT
from flockwatch.model.events.batch import EVENT_SCHEMA
from flockwatch.model.events.claims import IS_CLAIM, IS_STUB, MOMENT, claims_in
from flockwatch.model.events.handles import Handles
from flockwatch.model.events.kinds import ORDERS, Kind
from flockwatch.model.events.rules import settle
from flockwatch.model.events.times import NO_TIME

_KIND = pl.col("kind")
_IS_ORDER, _HAS_ENTRY = (np.isin(list(Kind), kinds) for kinds in (ORDERS, (*ORDERS, Kind.PROFILE)))
_NO_ENTRIES = EVENT_SCHEMA.to_frame().drop("text")
_LAST_OCCURRENCE = pl.lit(2**64 - 1, pl.UInt64)


def entries_in(events: pl.DataFrame) -> pl.DataFrame:
    """Those of some events from which a register is made, without their text."""
    if not _HAS_ENTRY[events["kind"].to_numpy()].any():
        return _NO_ENTRIES
    return events.select(_NO_ENTRIES.columns).filter(IS_CLAIM | _KIND.is_in(ORDERS))


def named_keys(events: pl.DataFrame) -> tuple[Keys, Keys]:
    """The sources, and the targets that are accounts: a profile's is only its handle."""
    targets = events["target"].filter(events["kind"] != Kind.PROFILE)
    return events["source"].to_numpy(), targets.to_numpy()


class Verdict(NamedTuple):
    """For each of some events: the accounts that it involves, and whether it is removed."""

    sources: Keys
    targets: Keys  # a profile's stays the key of its handle
    source_erased: Bools
    target_erased: Bools
    purged: Bools

    @property
    def removed(self) -> Bools:
        """Whether it is erased or purged."""
        return self.source_erased | self.target_erased | self.purged

    def applied_to(self, events: pl.DataFrame) -> pl.DataFrame:
        """Those of the judged events that remain, with ids in place of handles."""
        joined = events.with_columns(source=self.sources, target=self.targets)
        return joined.filter(~IS_STUB & (_KIND != Kind.ERASE), ~self.removed)


@dataclass(frozen=True, eq=False)
class Register:
    """`claims` as `claims_in` gives them, and the distinct `orders`: erasures, purges and so on."""

    claims: pl.DataFrame = field(default_factory=claims_in(_NO_ENTRIES).clone)
    orders: pl.DataFrame = field(default_factory=_NO_ENTRIES.clone)

    def after(self, *entries: pl.DataFrame) -> Self:
        """With some more results of `entries_in`; the very same object if they are empty."""
        if not any(table.height for table in entries):
            return self
        new = pl.concat(entries)
        known = self.claims.with_columns(kind=pl.lit(Kind.PROFILE.value, pl.UInt8))
        orders = pl.concat([self.orders, new.filter(_KIND != Kind.PROFILE)])
        claims = claims_in(pl.concat([known, new.select(known.columns)]))
        return type(self)(claims, settle(orders, NO_TIME))

    @cached_property
    def handles(self) -> Handles:
        """Who held each handle, and when."""
        return Handles.of(self.claims, self.orders.filter(_KIND == Kind.ERASE))

    @cached_property
    def inactive(self) -> KeyIndex:
        """The accounts whose latest deactivation no later activation has undone."""
        source = pl.col("source")
        has_left = source.is_in(source.filter(_KIND == Kind.DEACTIVATE).implode())
        changes = self._resolved(Kind.DEACTIVATE, Kind.ACTIVATE).filter(has_left)
        changes = changes.sort(*MOMENT, ~_KIND)
        latest = changes.unique("source", keep="last").filter(_KIND == Kind.DEACTIVATE)
        return KeyIndex.of(latest["source"].to_numpy())

    @cached_property
    def purges(self) -> pl.DataFrame:
        """source and moment of each account's latest purge. A timed one covers its whole time."""
        occurrence = pl.col("occurrence")
        whole = pl.when(occurrence == 0).then(_LAST_OCCURRENCE).otherwise(occurrence)
        purges = self._resolved(Kind.PURGE).select("source", "time", occurrence=whole)
        return purges.sort(MOMENT).unique("source", keep="last")

    @cached_property
    def removed_for_good(self) -> Keys:
        """The ids that an erasure or a purge named directly, which no later claim can change."""
        orders = self.orders.filter(_KIND.is_in([Kind.ERASE, Kind.PURGE]))
        named: Keys = orders["source"].to_numpy()
        is_id: Bools = (self.handles.ids.find(named) >= 0) | (named == orders["target"].to_numpy())
        return named[is_id]

    @cached_property
    def gone(self) -> KeyIndex:
        """The accounts that are erased, or purged and inactive."""
        purged = self.purges["source"].to_numpy()
        purged = purged[self.inactive.find(purged) >= 0]
        return KeyIndex.of(np.concatenate([self.handles.erased.keys, purged]))

    @cached_property
    def gone_handles(self) -> KeyIndex:
        """The handles that those have held. One may be an account of its own by now."""
        return KeyIndex.of(self.handles.held_by(self.gone))

    def handles_used_by(self, applied: pl.DataFrame) -> Keys:
        """Those of `gone_handles` that some applied events still name."""
        if not len(self.gone_handles):
            return self.gone_handles.keys
        return np.concatenate([k[self.gone_handles.find(k) >= 0] for k in named_keys(applied)])

    def erased_keys(self, in_use: KeyIndex) -> KeyIndex:
        """The keys whose names must not be kept: `gone`, and `gone_handles` but those in use."""
        handles = self.gone_handles.keys
        unused = handles[in_use.find(handles) < 0]
        return KeyIndex.of(np.concatenate([self.gone.keys, unused]))

    @cached_property
    def erasures(self) -> int:
        """What erasures add to the count of events: one for each account, and for each claim."""
        if (orders := self.orders.filter(_KIND == Kind.ERASE)).is_empty():
            return 0
        owners = self.handles.owners(named := orders["source"].to_numpy(), orders)
        accounts = KeyIndex.of(np.where(owners == NO_ACCOUNT, named, owners))
        claimants = self.claims.unique(["source", "target"])["source"].to_numpy()
        return len(accounts) + int((accounts.find(claimants) >= 0).sum())

    @property
    def is_empty(self) -> bool:
        """Whether it leaves every event as it is."""
        return self.claims.is_empty() and self.orders.is_empty()

    def judge(self, events: pl.DataFrame) -> Verdict:
        """Whose each event is."""
        kinds = events["kind"].to_numpy()
        targets = np.where(_IS_ORDER[kinds], np.uint64(NO_ACCOUNT), events["target"].to_numpy())
        linked = (kinds != Kind.PROFILE) & (targets != NO_ACCOUNT)
        sources = self.handles.owners(events["source"].to_numpy(), events)
        targets = np.where(linked, self.handles.owners(targets, events), targets)
        purged = self._is_purged(sources, events) & ~_IS_ORDER[kinds]
        return Verdict(
            sources, targets, self._is_erased(sources), self._is_erased(targets) & linked, purged
        )

    def applied(self, events: pl.DataFrame) -> pl.DataFrame:
        """Of events that it has seen, those that remain, with ids in place of handles.

        Some may now be repeats.
        """
        return events if self.is_empty else self.judge(events).applied_to(events)

    def covers_purges_of(self, earlier: Self) -> bool:
        """Whether all that an earlier register purged is still purged."""
        return bool(self._is_purged(earlier.purges["source"].to_numpy(), earlier.purges).all())

    def hides(self, sources: Keys, targets: Keys, kinds: NDArray[np.uint8]) -> Bools:
        """Whether each applied event involves an inactive account."""
        as_target = (self.inactive.find(targets) >= 0) & (kinds != Kind.PROFILE)
        hidden: Bools = as_target | (self.inactive.find(sources) >= 0)
        return hidden

    def _resolved(self, *kinds: Kind) -> pl.DataFrame:
        orders = self.orders.filter(_KIND.is_in(kinds))
        owners = self.handles.owners(orders["source"].to_numpy(), orders)
        return orders.with_columns(source=owners).filter(owners != NO_ACCOUNT)

    def _is_erased(self, accounts: Keys) -> Bools:
        erased: Bools = accounts == NO_ACCOUNT
        return erased | (self.handles.erased.find(accounts) >= 0) if self.orders.height else erased

    def _is_purged(self, sources: Keys, events: pl.DataFrame) -> Bools:
        purged = np.zeros(len(sources), np.bool_)
        if self.purges.height:
            rows = np.flatnonzero((numbers := self._purged.find(sources)) >= 0)
            time, occurrence = (events[name].to_numpy()[rows] for name in MOMENT)
            until, last = (self.purges[name].to_numpy()[numbers[rows]] for name in MOMENT)
            purged[rows] = (time < until) | ((time == until) & (occurrence <= last))
        return purged

    @cached_property
    def _purged(self) -> KeyIndex:
        return KeyIndex.of(self.purges["source"].to_numpy())
