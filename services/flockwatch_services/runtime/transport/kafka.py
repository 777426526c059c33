"""The transport on Kafka."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer, TopicPartition

from flockwatch.core.errors import UnavailableError
from flockwatch.model.events.batch import Batch
from flockwatch.store.matrix import Position
from flockwatch_services.runtime.transport.cluster import INPUT_TOPICS, Cluster, kafka_errors
from flockwatch_services.runtime.transport.records import (
    Record,
    decode_records,
    encode_batch,
    encode_rejections,
    lost,
)
from flockwatch_services.runtime.transport.transport import Backlog, Handler, Reader

GATEWAY_GROUP = "flockwatch-gateway"

_log = logging.getLogger(__name__)
_IDLE_SECONDS = 2
_PUBLISH_SECONDS = 30
_ASK_SECONDS = 5


class KafkaTransport:
    """See `Transport`."""

    def __init__(
        self, cluster: Cluster, producer: AIOKafkaProducer, probe: AIOKafkaConsumer
    ) -> None:
        self._cluster = cluster
        self._producer = producer
        self._probe = probe  # asks for offsets, the gateway's included, and never consumes
        self._topic = cluster.name("batches")

    async def publish(self, batch: Batch) -> None:
        rejected = self._cluster.name("rejected")
        with kafka_errors():
            async with asyncio.timeout(_PUBLISH_SECONDS):
                partitions = len(await self._partitions("batches"))
                records = await asyncio.to_thread(list, encode_batch(batch, partitions))
                sent = [await self._producer.send(self._topic, v, partition=p) for p, v in records]
                if batch.rejections.height:
                    sent += [
                        await self._producer.send(rejected, v) for v in encode_rejections(batch)
                    ]
                await asyncio.gather(*sent)

    async def consume(
        self, reader: Reader, position: Callable[[], Awaitable[Position]], handle: Handler
    ) -> None:
        """The reader's own position is the truth, not its group's offsets. Whatever lies between
        it and the next record is read again: Faust can skip records in a rebalance, and a store
        can come back from an older copy.
        """
        from flockwatch_services.runtime.transport.agent import running_agent

        with kafka_errors():
            group = await self._group_for(reader, await position())
            async with running_agent(self._cluster, group) as agent:
                while True:
                    records = await agent.take(_IDLE_SECONDS)
                    expected = dict(await position())
                    if not records:
                        await self._check_idle(agent.partitions, expected, handle)
                        continue
                    for partition, offset, _ in records:
                        await self._replay(partition, expected.get(partition, 0), offset, handle)
                        expected[partition] = offset + 1
                    await handle(*await asyncio.to_thread(decode_records, records))
                    agent.acknowledge()

    async def ignore(self, reader: Reader) -> None:
        await asyncio.Event().wait()

    async def backlog(self) -> Backlog:
        with kafka_errors():
            async with asyncio.timeout(_ASK_SECONDS):
                inputs = [part for topic in INPUT_TOPICS for part in await self._partitions(topic)]
                firsts = await self._probe.beginning_offsets(inputs)
                # Before the ends: the gateway commits a message after it has published its batch.
                read = await asyncio.gather(*map(self._probe.committed, inputs))
                ends = await self._probe.end_offsets(inputs + await self._partitions("batches"))
        unread = sum(
            ends[part] - max(offset or 0, firsts[part])
            for part, offset in zip(inputs, read, strict=True)
        )
        return Backlog(
            {p.partition: end for p, end in ends.items() if p.topic == self._topic}, unread
        )

    async def _partitions(self, topic: str) -> list[TopicPartition]:
        name = self._cluster.name(topic)
        return [TopicPartition(name, n) for n in sorted(await self._producer.partitions_for(name))]

    async def _group_for(self, reader: Reader, position: Position) -> str:
        """Dedup gets a group of its own each time, so that it never waits for a dead leader."""
        if reader == "matrix":
            return "flockwatch-matrix"
        group = f"flockwatch-dedup-{secrets.token_hex(4)}"
        partitions = await self._partitions("batches")
        async with self._cluster.consumer(group=group) as consumer:
            consumer.assign(partitions)
            await consumer.commit({part: position.get(part.partition, 0) for part in partitions})
        return group

    async def _check_idle(self, partitions: Iterable[int], at: Position, handle: Handler) -> None:
        assigned = [TopicPartition(self._topic, partition) for partition in partitions]
        async with asyncio.timeout(_ASK_SECONDS):
            ends = await self._probe.end_offsets(assigned) if assigned else {}
        for (_, partition), end in ends.items():
            start = at.get(partition, 0)
            if start > end:  # the topic was made anew
                await handle(Batch(), {partition: (start := 0)})
            await self._replay(partition, start, end, handle)

    async def _replay(self, partition: int, start: int, end: int, handle: Handler) -> None:
        if start >= end:
            return
        part = TopicPartition(self._topic, partition)
        _log.info("reading %s[%d] again from offset %d to %d", *part, start, end)
        async with self._cluster.consumer() as consumer:
            consumer.assign([part])
            if (first := min(end, (await consumer.beginning_offsets([part]))[part])) > start:
                await handle(lost(self._topic, partition, start, first), {partition: first})
                start = first
            consumer.seek(part, start)
            while start < end:
                fetched = await consumer.getmany(timeout_ms=_PUBLISH_SECONDS * 1000)
                records = [Record(partition, r.offset, r.value) for r in fetched.get(part, [])]
                if not records:
                    raise UnavailableError(f"Kafka: no answer for {self._topic}[{partition}]")
                if wanted := [record for record in records if record.offset < end]:
                    await handle(*await asyncio.to_thread(decode_records, wanted))
                start = records[-1].offset + 1


@asynccontextmanager
async def open_kafka(cluster: Cluster) -> AsyncIterator[KafkaTransport]:
    """Create the topics and connect."""
    await cluster.create_topics()
    async with cluster.producer() as producer, cluster.consumer(group=GATEWAY_GROUP) as probe:
        yield KafkaTransport(cluster, producer, probe)
