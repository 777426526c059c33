"""The transport on Kafka."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer, TopicPartition

from flockwatch.model.events.batch import Batch
from flockwatch.store.matrix import Position
from flockwatch_services.runtime.transport.cluster import INPUT_TOPICS, Cluster, kafka_errors
from flockwatch_services.runtime.transport.records import encode_batch, encode_rejections
from flockwatch_services.runtime.transport.transport import Backlog, StageName

GATEWAY_GROUP = "flockwatch-gateway"

# Rough limits, after which Kafka counts as unavailable.
_PUBLISH_SECONDS = 30  # long enough for a partition to get a new leader
_ASK_SECONDS = 5  # short, because a request for the status waits for it


class KafkaTransport:
    """See `Transport`. The Faust apps of matrix and dedup read what it publishes."""

    def __init__(
        self, cluster: Cluster, producer: AIOKafkaProducer, probe: AIOKafkaConsumer
    ) -> None:
        self.cluster = cluster
        self._producer = producer
        self._probe = probe  # asks for offsets, the gateway's included, and never consumes
        self.topic = cluster.name("batches")

    async def publish(self, batch: Batch) -> None:
        rejected = self.cluster.name("rejected")
        with kafka_errors():
            async with asyncio.timeout(_PUBLISH_SECONDS):
                partitions = len(await self._partitions("batches"))
                records = await asyncio.to_thread(list, encode_batch(batch, partitions))
                sent = [await self._producer.send(self.topic, v, partition=p) for p, v in records]
                if batch.rejections.height:
                    sent += [
                        await self._producer.send(rejected, v) for v in encode_rejections(batch)
                    ]
                await asyncio.gather(*sent)

    async def ignore(self, name: StageName) -> None:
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
            {p.partition: end for p, end in ends.items() if p.topic == self.topic}, unread
        )

    async def ends(self, partitions: Iterable[int]) -> Position:
        """The offset of the next batch in each of some partitions."""
        wanted = [TopicPartition(self.topic, partition) for partition in partitions]
        with kafka_errors():
            async with asyncio.timeout(_ASK_SECONDS):
                ends = await self._probe.end_offsets(wanted) if wanted else {}
        return {part.partition: end for part, end in ends.items()}

    async def _partitions(self, topic: str) -> list[TopicPartition]:
        name = self.cluster.name(topic)
        return [TopicPartition(name, n) for n in sorted(await self._producer.partitions_for(name))]


@asynccontextmanager
async def open_kafka(cluster: Cluster) -> AsyncIterator[KafkaTransport]:
    """Create the topics and connect."""
    await cluster.create_topics()
    async with cluster.producer() as producer, cluster.consumer(group=GATEWAY_GROUP) as probe:
        yield KafkaTransport(cluster, producer, probe)
