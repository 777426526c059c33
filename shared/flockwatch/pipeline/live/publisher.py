"""The list through which dedup's state reaches the API: a whole update, then changes."""

import operator

from flockwatch.pipeline.live.deduplicator import Deduplicator
from flockwatch.pipeline.live.update import LIST, WIPES
from flockwatch.store.store import ListSize, Store

# Changes may take half the size of the whole update and this much more, so that a small state is
# not written again every few batches. A rough figure.
_SPARE_BYTES = 4 << 20


class LivePublisher:
    """Starts the list over when the changes outgrow the whole, or after a write that failed."""

    def __init__(self, store: Store, holder: str) -> None:
        self._store = store
        self._holder = holder
        self._room = 0
        self._written = ListSize(0, 0)
        self._erasures = 0  # at the last whole update

    def start_over(self) -> None:
        """Make the next update a whole one."""
        self._room = 0

    def publish(self, state: Deduplicator) -> None:
        """Write what has changed since the last call."""
        room, self._room = self._room, 0
        erasures = state.erasures if state.elected else self._erasures
        if room > 0 and erasures == self._erasures:  # else earlier updates hold erased names
            blocks, added = _encoded(state, whole=False)
            if self._store.append(LIST, blocks, self._holder, length=self._written.blocks):
                self._room = room - added.bytes
                self._written = ListSize(*map(operator.add, self._written, added, strict=True))
                return
        blocks, size = _encoded(state, whole=True)
        self._store.replace(LIST, blocks, holder=self._holder)
        if erasures != self._erasures:
            self._store.count(WIPES, add=1)
            self._erasures = erasures
        self._room, self._written = size.bytes // 2 + _SPARE_BYTES, size

    def mend(self, state: Deduplicator) -> None:
        """Write everything again if the store has come back from an older copy."""
        if self._store.sizes([LIST]) != [self._written]:
            self.start_over()
            self.publish(state)


def _encoded(state: Deduplicator, whole: bool) -> tuple[list[bytes], ListSize]:
    blocks = [update.encode() for update in state.take_updates(whole)]
    return blocks, ListSize(len(blocks), sum(map(len, blocks)))
