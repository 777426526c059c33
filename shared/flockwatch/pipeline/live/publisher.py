"""The list through which dedup's state reaches the API: a whole update, then changes."""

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
            block, (blocks, size) = state.take_update(whole=False).encode(), self._written
            if self._store.append(LIST, [block], self._holder, length=blocks):
                self._room, self._written = (
                    room - len(block),
                    ListSize(blocks + 1, size + len(block)),
                )
                return
        block = state.take_update(whole=True).encode()
        self._store.replace(LIST, [block], holder=self._holder)
        if erasures != self._erasures:
            self._store.count(WIPES, add=1)
            self._erasures = erasures
        self._room, self._written = len(block) // 2 + _SPARE_BYTES, ListSize(1, len(block))

    def mend(self, state: Deduplicator) -> None:
        """Write everything again if the store has come back from an older copy."""
        if self._store.sizes([LIST]) != [self._written]:
            self.start_over()
            self.publish(state)
