"""The narrow interface that Kafka and the embedded queue both implement."""

from typing import Literal, NamedTuple, Protocol

from flockwatch.model.events.batch import Batch
from flockwatch.store.matrix import Position

StageName = Literal["matrix", "dedup"]


class Stage(Protocol):
    """What reads the batches: a Faust app drives it on Kafka, and the queue in embedded mode.

    It gets every batch at or after its position, at least once.
    """

    async def position(self) -> Position:
        """The offsets of the batches that it needs next."""

    async def handle(self, batch: Batch, reached: Position) -> None:
        """Take some batches, merged, and the offsets that they reach. If it raises, they return."""


class Backlog(NamedTuple):
    """What has entered the transport."""

    ends: Position
    messages: int  # that the gateway has yet to read

    def behind(self, position: Position) -> int:
        """How many batches a stage at `position` has yet to handle."""
        return sum(abs(end - position.get(part, 0)) for part, end in self.ends.items())


class Transport(Protocol):
    """Carries batches to the stages. Raises `UnavailableError` when it is out of reach."""

    async def publish(self, batch: Batch) -> Batch:
        """Return the batch once it is durable. An event too large to carry is now a rejection."""

    async def ignore(self, name: StageName) -> None:
        """Until cancelled, hold nothing back for a stage that has given up."""

    async def backlog(self) -> Backlog:
        """What has entered so far."""
