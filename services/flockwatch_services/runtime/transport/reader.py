"""Hands Kafka's records to a stage, and leaves none out."""

import asyncio
import logging
import time
from collections.abc import Iterable, Sequence

from aiokafka import AIOKafkaConsumer, TopicPartition

from flockwatch.core.errors import UnavailableError
from flockwatch.model.events.batch import Batch
from flockwatch.store.matrix import Position
from flockwatch_services.runtime.lifecycle import retrying
from flockwatch_services.runtime.transport.errors import kafka_errors
from flockwatch_services.runtime.transport.kafka import KafkaTransport
from flockwatch_services.runtime.transport.records import Record, decode_records, lost
from flockwatch_services.runtime.transport.transport import Stage

_log = logging.getLogger(__name__)
_IDLE_SECONDS = 2  # twice as long as one of Faust's polls, so that its records come first
IDLE_TIMER_SECONDS = _IDLE_SECONDS / 4  # so that the check is at most a quarter late
_FETCH_SECONDS = 30  # a rough limit on fetching records that are known to exist
_POLL_MILLISECONDS = 100  # a fetch that holds only transaction markers waits this long in vain


class Reader:
    """The stage's position is the truth, not the consumer group's offsets.

    Whatever lies between it and the next record is read again: Faust can skip records in a
    rebalance, and a store can come back from an older copy. Transactions and compaction leave
    gaps that hold no record, and only move the position.
    """

    def __init__(self, kafka: KafkaTransport, stage: Stage) -> None:
        self._kafka, self._stage = kafka, stage
        self._partitions: set[int] = set()
        self._busy = asyncio.Lock()
        self._last_active = time.monotonic()

    def assign(self, partitions: Iterable[tuple[str, int]]) -> None:
        """These are this worker's partitions from now on."""
        self._partitions = {partition for _, partition in partitions}
        self._last_active = time.monotonic()

    def revoke(self, partitions: Iterable[tuple[str, int]]) -> None:
        """Leave these partitions to their next owner."""
        self._partitions -= {partition for _, partition in partitions}

    async def deliver(self, records: Sequence[Record]) -> None:
        """Hand over the records as one batch, or in order with any gaps between them."""
        async with self._busy:
            expected, handed = dict(await self._stage.position()), 0
            for number, (partition, offset, _) in enumerate(records):
                if (start := expected.get(partition, 0)) < offset:
                    await self._hand_over(records[handed:number])
                    await self._read_again(partition, start, offset)
                    handed = number
                expected[partition] = offset + 1
            await self._hand_over(records[handed:])
            self._last_active = time.monotonic()

    async def catch_up_if_idle(self) -> None:
        """Call it on a timer: a gap at the end of a partition has no later record to show it."""
        await retrying(self._catch_up_if_idle)

    async def _catch_up_if_idle(self) -> None:
        async with self._busy:
            if time.monotonic() - self._last_active < _IDLE_SECONDS:
                return
            position = dict(await self._stage.position())
            for partition, end in (await self._kafka.ends(self._partitions)).items():
                start = position.get(partition, 0)
                if start > end:  # the topic was made anew
                    await self._stage.handle(Batch(), {partition: (start := 0)})
                await self._read_again(partition, start, end)
            self._last_active = time.monotonic()

    async def _read_again(self, partition: int, start: int, end: int) -> None:
        if start >= end:
            return
        part = TopicPartition(self._kafka.topic, partition)
        _log.info("reading %s[%d] again from offset %d to %d", *part, start, end)
        with kafka_errors("Read"):
            async with self._kafka.cluster.consumer() as consumer:
                consumer.assign([part])
                if (first := min(end, (await consumer.beginning_offsets([part]))[part])) > start:
                    notice = lost(part.topic, partition, start, first)
                    await self._stage.handle(notice, {partition: first})
                    start = first
                consumer.seek(part, start)
                # An open transaction holds back all that follows it.
                end = min(end, (await consumer.end_offsets([part]))[part])
                while start < end:
                    fetched, start = await _fetch(consumer, part, start)
                    wanted = [record for record in fetched if record.offset < end]
                    await self._hand_over(wanted, {partition: min(start, end)})

    async def _hand_over(self, records: Sequence[Record], beyond: Position | None = None) -> None:
        """`beyond` is past the records, and past offsets after them that hold none."""
        if records or beyond:
            batch, reached = await asyncio.to_thread(decode_records, records)
            await self._stage.handle(batch, beyond or reached)


async def _fetch(
    consumer: AIOKafkaConsumer, part: TopicPartition, start: int
) -> tuple[list[Record], int]:
    """The next records, if there are any, and the offset past `start` that the fetch reached."""
    deadline = time.monotonic() + _FETCH_SECONDS
    while time.monotonic() < deadline:
        fetched = (await consumer.getmany(timeout_ms=_POLL_MILLISECONDS)).get(part, [])
        if (reached := await consumer.position(part)) > start:
            return [Record(part.partition, r.offset, r.value) for r in fetched], reached
    raise UnavailableError(f"Kafka: no answer for {part.topic}[{part.partition}]")
