"""The dedup stage without its I/O: batches in, changes to influence clusters out."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import polars as pl

from flockwatch.analyses.influence.live import LiveInfluence
from flockwatch.core.arrays import Bools, Int32s, Int64s, Keys, grown
from flockwatch.core.paging import slices
from flockwatch.core.resident import release_pages
from flockwatch.core.settings import Settings
from flockwatch.model.events.batch import Batch
from flockwatch.model.events.kinds import INFLUENCING, LINKS, Kind
from flockwatch.model.events.register import Register, entries_in
from flockwatch.pipeline.live.arrivals import Arrivals
from flockwatch.pipeline.live.directory import Directory
from flockwatch.pipeline.live.ledger import Ledger
from flockwatch.pipeline.live.revisions import Revisions
from flockwatch.pipeline.live.update import LiveStatus, Update
from flockwatch.store.matrix import Position, Stored

# Weights are held in fixed point, since whole numbers add and subtract exactly in any order.
# Sixteen bits for the fraction leave room to add up the greatest weights.
_WEIGHT_SCALE = 1 << 16
_BULK_EVENTS = 50_000  # a rough figure, from which a file's batch counts as large in `apply`
_TOLERATED_ABSENT = 100_000  # a rough figure: so few departed accounts are not worth a reload
_ACCOUNTS_AN_UPDATE = 1 << 17  # a round number, which keeps an update near 12 MB unpacked
_IS_LINK, _IS_INFLUENCING = (np.isin(list(Kind), kinds) for kinds in (LINKS, INFLUENCING))


class Deduplicator:
    """Starts from the store's state, then follows the batches from its position."""

    def __init__(self, stored: Stored, settings: Settings) -> None:
        self.position = dict(stored.position)
        self.elected = False
        self._window, self._expired_by = stored.window, stored.window.days
        self._ledger, self._directory = Ledger(), Directory()
        self._influence, self._arrivals = LiveInfluence(settings), Arrivals()
        self._mentions: Int32s = np.zeros(0, np.int32)  # standing events that name each account
        self._moved: Bools = np.zeros(0, np.bool_)  # since the last update
        self._renamed: Bools = np.zeros(0, np.bool_)
        self._numbered = self._received = 0
        self._unapplied: list[tuple[Int32s, Int32s, Int64s]] = []  # changes of edge weight
        self._revisions = Revisions(Register().after(*map(entries_in, stored.parts)))
        self._ledger.register = self._revisions.register
        for names in slices(stored.batch.names, "account"):
            self._add(Batch(names=names))
        for events in stored.parts:
            self._add(Batch(events))
        self._revisions.is_stale = False
        self.elect()

    @property
    def events(self) -> int:
        """The number of distinct events."""
        return len(self._ledger) + self._ledger.register.erasures

    @property
    def accounts(self) -> int:
        """How many accounts have a number, those that have left included."""
        return len(self._directory)

    @property
    def erasures(self) -> int:
        """It changes whenever an account is erased, or purged and inactive."""
        register = self._ledger.register
        return int(register.gone.keys.sum()) + int(register.gone_handles.keys.sum())

    @property
    def is_importing(self) -> bool:
        """Whether part of a file has yet to reach the influence clusters."""
        return bool(self._unapplied)

    @property
    def needs_reload(self) -> bool:
        """Whether a join, a removal or an expiry must be undone, or most accounts have left."""
        present = int(np.count_nonzero(self._mentions))
        return self._revisions.is_stale or len(self._directory) > 2 * present + _TOLERATED_ABSENT

    def apply(self, batch: Batch, reached: Position) -> None:
        """Update the influence clusters with a batch.

        A large part of a file is only counted, since repairing after each would cost more than
        one search at the end. It is applied with the next other batch, or at the next election.
        """
        earlier, self._window = self._window, self._window.after(batch.events)
        self._revisions.is_stale |= self._window.oldest < earlier.oldest
        if self._revisions.note(batch.events):
            self._revise()
        self._add(batch)
        if batch.events.height < _BULK_EVENTS or not batch.events["lasting"].all():
            self._repair()
        self._received += batch.events.height
        self.position.update(reached)
        self.elected &= batch.events.is_empty()

    def follow_window(self, days: float) -> None:
        """Learn the store's window. A longer one may cover events that only the store has kept."""
        if days != self._window.days:
            self._revisions.is_stale |= days > self._window.days
            self._window, self.elected = replace(self._window, days=days), False

    def expire(self) -> None:
        """Take out the events that have left the window."""
        waiting = self.is_importing
        self._ledger.oldest, self._expired_by = self._window.oldest, self._window.days
        self._absorb(self._ledger.expire())
        if not waiting:
            self._repair()

    def elect(self) -> None:
        """Catch up with the window and the profiles, then elect the roots."""
        self.expire()
        self._revise()
        self._repair()
        self._moved[self._influence.elect(self._directory.id_order)] = True
        self.elected = not self._revisions.is_stale

    def cover(self, keys: Keys) -> None:
        """Learn which accounts the latest snapshot has."""
        numbers = self._directory.index.find(keys)
        self._arrivals.cover(numbers[numbers >= 0], len(self._directory))

    def take_update(self, whole: bool, start: int = 0, stop: int | None = None) -> Update:
        """Everything, or what has changed since the last call; during an import, only counts.

        To take it in slices, ask for each range of the accounts' numbers in turn.
        """
        accounts = int(np.count_nonzero(self._mentions))
        status = LiveStatus(
            dict(self.position),
            self.events,
            accounts,
            self._received,
            self.elected,
            self._expired_by,
            self._revisions.is_stale,
        )
        if self.is_importing and not whole:
            return Update.of_status(status)
        some = slice(start, stop)
        present, moving, renaming = self._mentions[some] > 0, self._moved[some], self._renamed[some]
        moved, renamed = (
            (start + np.flatnonzero(present if whole else changed)).astype(np.int32)
            for changed in (moving, renaming & present)
        )
        first = start if whole else self._numbered
        keys = self._directory.index.keys[first:stop]
        update = Update(
            status,
            pl.DataFrame({"key": keys}),
            self._directory.names(renamed).hstack([pl.Series("number", renamed)]),
            self._influence.placements(moved).with_columns(
                number=moved, present=present[moved - start].astype(np.int32)
            ),
            self._arrivals.take(whole and not start),
        )
        moving[:] = renaming[:] = False
        self._numbered = first + len(keys)
        return update

    def take_updates(self, whole: bool) -> Iterator[Update]:
        """`take_update`, in slices if it is large."""
        changes = np.count_nonzero(self._moved) + np.count_nonzero(self._renamed)
        step = _ACCOUNTS_AN_UPDATE if whole or changes > _ACCOUNTS_AN_UPDATE else self.accounts + 1
        for start in range(0, max(self.accounts, 1), step):
            yield self.take_update(whole, start, start + step)
            if step < self.accounts:
                release_pages()

    def _add(self, batch: Batch) -> None:
        renamed = self._directory.learn(batch.names)
        self._make_room()
        self._renamed[renamed] = True
        self._revisions.note_use(batch.events)
        self._ledger.oldest = self._window.oldest
        self._absorb(self._ledger.add(batch.events))

    def _revise(self) -> None:
        changed = self._revisions.take(self._directory.index)
        self._ledger.register = self._revisions.register
        self._absorb(self._ledger.revise(changed))

    def _absorb(self, changes: pl.DataFrame) -> None:
        if changes.is_empty():
            return
        directory = self._directory
        actors, objects, kinds, weights, signs = (column.to_numpy() for column in changes)
        is_link = _IS_LINK[kinds]
        authors, targets = directory.number(actors), directory.number(objects[is_link])
        self._make_room()
        self._count_mentions(authors, signs)
        self._count_mentions(targets, signs[is_link])

        sources, weights = authors[is_link], (weights * signs)[is_link]
        real = (sources != targets) & (weights != 0)
        self._arrivals.add(sources[real], targets[real], weights[real], len(directory))
        real &= _IS_INFLUENCING[kinds[is_link]]
        scaled = np.copysign(np.ceil(np.abs(weights[real]) * _WEIGHT_SCALE), weights[real])
        self._unapplied.append((sources[real], targets[real], scaled.astype(np.int64)))
        self.elected = False

    def _repair(self) -> None:
        if self._unapplied:
            sources, targets, changes = map(np.concatenate, zip(*self._unapplied, strict=True))
            self._unapplied.clear()
            keys = self._directory.index.keys
            self._moved[self._influence.apply(keys, sources, targets, changes)] = True

    def _count_mentions(self, numbers: Int32s, signs: Int32s) -> None:
        was_present = self._mentions[numbers] > 0
        np.add.at(self._mentions, numbers, signs)
        flipped = numbers[was_present != (self._mentions[numbers] > 0)]
        self._moved[flipped] = self._renamed[flipped] = True

    def _make_room(self) -> None:
        size = len(self._directory)
        self._mentions = grown(self._mentions, size)
        self._moved, self._renamed = grown(self._moved, size), grown(self._renamed, size)
