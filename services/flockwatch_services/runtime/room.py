"""Holds back embedded mode's intake, so that the next recluster still fits in memory.

The forecast of the next peak has three terms: what is resident between heavy jobs, what the last
recluster took on top of that, and a generous allowance for the events that have come since. Two
are measured. When the third uses up the room, intake waits for a recluster to measure it too.
"""

import asyncio
import math
import threading
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import replace

import polars as pl

from flockwatch.core.arrays import Keys
from flockwatch.core.capacity import (
    NoRoomError,
    heavy_job,
    is_resting,
    is_tight,
    memory_limit,
    named_limit,
    spare_bytes,
)
from flockwatch.core.errors import UnavailableError
from flockwatch.core.keys import KeyIndex
from flockwatch.core.resident import resident, settled_resident, watching_peak
from flockwatch.model.events.batch import Batch
from flockwatch.model.events.kinds import Kind

# The allowance, for all stages together: rough upper bounds that were measured on graphs of
# several shapes, and on texts whose words all differ.
_BYTES_AN_EVENT, _BYTES_AN_ACCOUNT, _COPIES_OF_TEXT = 130, 600, 12
# Text stays in files, and only a sample of it is counted in memory, so only long ones add up.
_USUAL_TEXT_BYTES = 300
_ONE_KEY_IN = 64  # new accounts are counted in a sample, so that it takes next to no memory
_PIECES = 64  # a batch enters in pieces whose allowance is at most the limit over this
_UNPACKED_BODY = 6  # times its bytes that a request takes while it is parsed; a rough figure
_SMALL_BODY_BYTES = 1 << 20  # which the spare bytes cover
_POLL_SECONDS = 0.1  # short beside a recluster
_SHOWN_SECONDS = 15  # that a refusal stays in the status: longer than `Retry-After`
_TOO_LARGE = "so large a request does not fit in {} just now: try again, or send less at once"
_FREEING = Kind.DELETE, Kind.ERASE, Kind.DEACTIVATE, Kind.PURGE

# True in a feed's task: it pauses where a request would be refused.
is_feed = ContextVar("is_feed", default=False)


class Room:
    """The forecast for this process. Until `guarding`, it holds nothing back."""

    def __init__(self) -> None:
        self.outgrown: set[str] = set()  # the stages for which the stored events are too many
        self._guarding = self._was_full = False
        self._refused = -math.inf  # when a request was last too large
        self._at_rest = self._recluster = self._allowance = self._waiting = 0
        self._sampled = KeyIndex()
        self._unpacking = threading.Lock()

    @contextmanager
    def guarding(self, recluster_bytes: int) -> Iterator[None]:
        """Hold intake back from now on. `recluster_bytes` is a guess, until one is measured."""
        self._guarding, self._at_rest, self._recluster = True, resident(), recluster_bytes
        try:
            yield
        finally:
            self._guarding, self._at_rest, self._recluster, self._allowance = False, 0, 0, 0
            self._refused = -math.inf
            self.outgrown.clear()

    @property
    def problem(self) -> str | None:
        """Why intake waits, or has just refused a request."""
        is_recent = time.monotonic() - self._refused < _SHOWN_SECONDS
        return self._reason or (_TOO_LARGE.format(named_limit()) if is_recent else None)

    @property
    def _reason(self) -> str | None:
        if self._is_full():
            return (
                f"intake waits, because what is stored fills {named_limit()}. Erasures and deletes "
                "are still taken. The window moves only with new events, so waiting makes no room: "
                "raise the limit, shorten the window, or erase or delete something"
            )
        if self._waiting:
            return f"intake waits for the next snapshot, to see what fits in {named_limit()}"
        return None

    @property
    def wants_recluster(self) -> bool:
        """Whether intake waits for one."""
        return self._waiting > 0 and self._allowance > 0

    def fits(self, more: float) -> bool:
        """Whether so many bytes fit beside a recluster at its peak."""
        return self._peak() + more <= memory_limit()

    async def admitted(self, batch: Batch) -> AsyncIterator[Batch]:
        """The batch in pieces, each once there is room for it. Removals never wait."""
        if not self._guarding or batch.events["kind"].is_in(_FREEING).all():
            yield batch
            return
        if not is_feed.get() and self._reason:
            raise self._refusal()
        # An event that takes its identity from its request would count again in the next one.
        is_whole = not is_feed.get() and (batch.events["occurrence"] > 0).any()
        for number, piece in enumerate(self._pieces(batch)):
            if not (number and is_whole):
                await self._wait_for_room()
            self._allowance += self._allowance_for(piece)
            self._sampled.add(_sample(piece))
            yield piece

    @contextmanager
    def unpacking(self, body_bytes: int) -> Iterator[None]:
        """Wrap the parsing of a request. While memory is tight, large ones take turns."""
        self._was_full = self._is_full()
        large = body_bytes > _SMALL_BODY_BYTES and is_tight() and not is_feed.get()
        with self._unpacking if large else nullcontext():
            if large and not self.fits(_UNPACKED_BODY * body_bytes):
                raise self._refusal()
            yield

    def measure(self, recluster: Callable[[], bool]) -> None:
        """Run a recluster, which says if it analysed the graph. If not, it shows only a least.

        Its start and its end are no measure of what is held between jobs, since that is just when
        the API loads a snapshot.
        """
        with heavy_job(), watching_peak() as watched:
            allowance, analysed = self._allowance, False
            try:
                analysed = recluster()
                self.outgrown.discard("recluster")
            except NoRoomError:
                self.outgrown.add("recluster")
                raise
            finally:
                if is_tight():
                    settled_resident()  # so that the last samples are without what it freed
                peak = watched()
                self._at_rest = peak.after
                self._recluster = peak.rise if analysed else max(peak.rise, self._recluster)
                self._allowance = max(self._allowance - allowance, 0)

    def _refusal(self) -> UnavailableError:
        """If there was room before the request came, its own bytes are what does not fit."""
        if (reason := self._reason) and (self._was_full or not self._is_full()):
            return UnavailableError(reason)
        self._refused = time.monotonic()
        return UnavailableError(_TOO_LARGE.format(named_limit()))

    def _peak(self) -> int:
        """The forecast without the allowance."""
        held = resident()
        self._at_rest = held if is_resting() else min(held, self._at_rest)
        return max(self._at_rest + self._recluster, held)

    def _free(self) -> float:
        """What is left for allowances, beside one more piece."""
        return memory_limit() * (1 - 1 / _PIECES) - spare_bytes() - self._peak()

    def _is_full(self) -> bool:
        return self._guarding and (bool(self.outgrown) or self._free() < 0)

    async def _wait_for_room(self) -> None:
        self._waiting += 1
        try:
            while (full := self._is_full()) or self._allowance > self._free():
                if full and not is_feed.get():
                    raise self._refusal()
                await asyncio.sleep(_POLL_SECONDS)
        finally:
            self._waiting -= 1

    def _pieces(self, batch: Batch) -> Iterator[Batch]:
        events = batch.events
        if events.height < 2 or self._allowance_for(batch) <= memory_limit() / _PIECES:
            yield batch
        else:
            first, second = map(batch.with_events, events.iter_slices((events.height + 1) // 2))
            yield from self._pieces(first)
            yield from self._pieces(replace(second, rejections=batch.rejections))

    def _allowance_for(self, batch: Batch) -> int:
        accounts = _ONE_KEY_IN * int((self._sampled.find(_sample(batch)) < 0).sum())
        lengths = batch.events["text"].str.len_bytes().cast(pl.Int64)
        return (
            _BYTES_AN_EVENT * batch.events.height
            + _COPIES_OF_TEXT * int((lengths - _USUAL_TEXT_BYTES).clip(0).sum())
            + _BYTES_AN_ACCOUNT * accounts
        )


def _sample(batch: Batch) -> Keys:
    keys = batch.names["key"]
    return keys.filter(keys % _ONE_KEY_IN == 0).to_numpy()


ROOM = Room()  # one, as the memory is the process's
