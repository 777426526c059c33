"""Hands Kafka's records to a stage, and leaves none out."""

import asyncio
import logging
import time
from collections.abc import Iterable, Sequence

from aiokafka import TopicPartition

from flockwatch.core.errors import UnavailableError
from flockwatch.model.events.batch import Batch
from flockwatch_services.runtime.lifecycle import retrying
from flockwatch_services.runtime.transport.cluster import kafka_errors
from flockwatch_services.runtime.transport.kafka import KafkaTransport
from flockwatch_services.runtime.transport.records import Record, decode_records, lost
from flockwatch_services.runtime.transport.transport import Stage

_log = logging.getLogger(__name__)
_IDLE_SECONDS = 2  # twice as long as one of Faust's polls, so that its records come first
IDLE_TIMER_SECONDS = _IDLE_SECONDS / 4  # so that the check is at most a quarter late
_FETCH_SECONDS = 30  # a rough limit on fetching records that are known to exist


class Reader:
    """The stage's position is the truth, not the consumer group's offsets.

    Whatever lies between it and the next record is read again: Faust can skip records in a
    rebalance, and a store can come back from an older copy.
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
        """Hand over any gaps before the records, and then the records as one batch."""
        async with self._busy:
            expected = dict(await self._stage.position())
            for partition, offset, _ in records:
                await self._read_again(partition, expected.get(partition, 0), offset)
                expected[partition] = offset + 1
            await self._hand_over(records)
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
        with kafka_errors():
            async with self._kafka.cluster.consumer() as consumer:
                consumer.assign([part])
                if (first := min(end, (await consumer.beginning_offsets([part]))[part])) > start:
                    notice = lost(part.topic, partition, start, first)
                    await self._stage.handle(notice, {partition: first})
                    start = first
                consumer.seek(part, start)
                while start < end:
                    fetched = (await consumer.getmany(timeout_ms=_FETCH_SECONDS * 1000)).get(part)
                    if not fetched:
                        raise UnavailableError(f"Kafka: no answer for {part.topic}[{partition}]")
                    wanted = [
                        Record(partition, r.offset, r.value) for r in fetched if r.offset < end
                    ]
                    if wanted:
                        await self._hand_over(wanted)
                    start = fetched[-1].offset + 1

    async def _hand_over(self, records: Sequence[Record]) -> None:
        await self._stage.handle(*await asyncio.to_thread(decode_records, records))
