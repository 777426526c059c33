"""The narrow interface that Kafka and the embedded queue both implement."""

from collections.abc import Awaitable, Callable
from typing import Literal, NamedTuple, Protocol, TypeAlias

from flockwatch.model.events.batch import Batch
from flockwatch.store.matrix import Position

# Matrix workers share the partitions; dedup reads them all.
Reader: TypeAlias = Literal["matrix", "dedup"]
# Takes some batches, merged, and the offsets that they reach.
Handler: TypeAlias = Callable[[Batch, Position], Awaitable[None]]


class Backlog(NamedTuple):
    """What has entered the transport."""

    ends: Position
    messages: int  # that the gateway has yet to read

    def behind(self, position: Position) -> int:
        """How many batches a reader at `position` has yet to handle."""
        return sum(abs(end - position.get(part, 0)) for part, end in self.ends.items())


class Transport(Protocol):
    """Delivers every batch at least once. Raises `UnavailableError` when it is out of reach."""

    async def publish(self, batch: Batch) -> None:
        """Return once the batch is durable."""

    async def consume(
        self, reader: Reader, position: Callable[[], Awaitable[Position]], handle: Handler
    ) -> None:
        """Hand over batches until cancelled, leaving out none at or after `position()`."""

    async def ignore(self, reader: Reader) -> None:
        """Until cancelled, hold nothing back for a reader that has given up."""

    async def backlog(self) -> Backlog:
        """What has entered so far."""
