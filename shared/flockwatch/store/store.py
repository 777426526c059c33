"""The narrow interface that SQLite and Redis both implement."""

import secrets
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol


class Cursor(NamedTuple):
    """The first `length` blocks of a list as it was in one generation."""

    generation: int = 0
    length: int = 0

    def fits(self, current: Cursor) -> bool:
        """Whether the list has only been appended to since."""
        return self.generation == current.generation and self.length <= current.length


class Tail(NamedTuple):
    """The blocks of a list after a cursor, or all of them if the cursor was out of date."""

    blocks: list[bytes]
    cursor: Cursor
    whole: bool


class ListSize(NamedTuple):
    """How much a list holds."""

    blocks: int
    bytes: int


class Store(Protocol):
    """Lists of blocks, tables of texts, counters and leases. Safe to share between threads.

    Each call is atomic. A write that names a `holder` raises `LeaseLostError` unless that holder
    has the list's lease. A store that is out of reach or full raises `UnavailableError`.

    Opening a store of an earlier format changes nothing. It is marked as the current format no
    later than its first new block, and from then on earlier releases refuse to open it.
    """

    def append(
        self, name: str, blocks: Sequence[bytes], holder: str = "", length: int | None = None
    ) -> bool:
        """Add blocks to the end of a list, unless a `length` is given and the list has another."""

    def read(self, name: str, after: Cursor | None = None) -> Tail:
        """The blocks of a list; one that was never written is empty."""

    def replace(
        self, name: str, blocks: Sequence[bytes], read: Cursor | None = None, holder: str = ""
    ) -> bool:
        """Put `blocks` in place of those that were `read`, or of all, and start a new generation.

        Later blocks stay. Returns False, and changes nothing, if `read` is out of date.
        """

    def drop(self, name: str) -> None:
        """Remove a list that will never be used again."""

    def forget_removed(self) -> None:
        """Clear the store's own files of the bytes that were replaced, dropped or unset so far.

        Redis does it in the background, and only if our user may ask for that.
        """

    def sizes(self, names: Sequence[str]) -> list[ListSize]:
        """How much each list holds."""

    def fields(self, table: str) -> dict[str, str]:
        """All of a small table."""

    def set_fields(self, table: str, values: Mapping[str, str | None]) -> None:
        """Set fields, and remove those whose value is None."""

    def count(self, counter: str, add: int = 0, least: int = 0) -> int:
        """Add to a counter, raise it to `least` if it is lower, and return it. Below 2**53."""

    def lease(self, name: str, holder: str, seconds: float) -> bool:
        """Take or renew the lease on a list, unless another has it. 0 seconds gives it up."""

    def flush(self) -> None:
        """Return once every earlier write is on disk."""

    def close(self) -> None:
        """Release connections and locks."""


def new_generation() -> int:
    """Random, so that no cursor fits a store that was emptied or restored from a copy."""
    return secrets.randbits(52)
