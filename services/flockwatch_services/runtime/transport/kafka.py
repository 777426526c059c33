"""The transport on Kafka."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

import polars as pl
from aiokafka import AIOKafkaConsumer, TopicPartition
from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.errors import CoordinatorNotAvailableError, KafkaConnectionError, NodeNotReadyError

from flockwatch.core.errors import UnavailableError
from flockwatch.model.events.batch import Batch, split_by_key
from flockwatch.model.events.identity import identities
from flockwatch.store.matrix import Position
from flockwatch_services.runtime.backoff import with_backoff
from flockwatch_services.runtime.transport import records
from flockwatch_services.runtime.transport.cluster import INPUT_TOPICS, Cluster
from flockwatch_services.runtime.transport.errors import kafka_errors
from flockwatch_services.runtime.transport.transport import Backlog, StageName
from flockwatch_services.runtime.transport.writer import Route, Writer

GATEWAY_GROUP = "flockwatch-gateway"

_ASK_SECONDS = 5  # a rough limit, and short, because a request for the status waits for it
# aiokafka's consumer tries again after these, at this interval, and its admin client does not.
_PASSING_ERRORS = (CoordinatorNotAvailableError, KafkaConnectionError, NodeNotReadyError)
_RETRY_SECONDS = 0.1


class KafkaTransport:
    """See `Transport`. The Faust apps of matrix and dedup read what it publishes."""

    def __init__(
        self, cluster: Cluster, writer: Writer, probe: AIOKafkaConsumer, admin: AIOKafkaAdminClient
    ) -> None:
        self.cluster = cluster
        self._writer = writer
        self._probe = probe  # asks where partitions begin and end, and never consumes
        # It asks for the gateway's offsets. A consumer would not notice that their broker changed.
        self._admin = admin
        self.topic = cluster.name("batches")

    async def publish(self, batch: Batch) -> Batch:
        if (unfit := await self._write_events(batch)).height:
            rejections = records.too_large(batch.with_events(unfit), self.topic)
            fits = ~pl.Series(identities(batch.events)).is_in(identities(unfit))
            batch = replace(
                batch,
                events=batch.events.filter(fits),
                rejections=pl.concat([batch.rejections, rejections]),
            )
        await self._write_rejections(batch, Route("batches", records.rejections_as_block, 0))
        await self._write_rejections(batch, Route("rejected", records.rejections_as_json))
        return batch

    async def ignore(self, name: StageName) -> None:
        await asyncio.Event().wait()

    async def backlog(self) -> Backlog:
        committed = partial(
            self._admin.list_consumer_group_offsets, self.cluster.name(GATEWAY_GROUP)
        )
        with kafka_errors("Describe"):
            async with asyncio.timeout(_ASK_SECONDS):
                inputs = await self._partitions(*INPUT_TOPICS)
                firsts = await self._probe.beginning_offsets(inputs)
                # Before the ends: the gateway commits a message after it has published its batch.
                read = await with_backoff(
                    committed, _PASSING_ERRORS, _RETRY_SECONDS, _RETRY_SECONDS
                )
                ends = await self._probe.end_offsets(inputs + await self._partitions("batches"))
        unread = sum(
            ends[part] - max(read[part].offset if part in read else 0, firsts[part])
            for part in inputs
        )
        return Backlog(
            {p.partition: end for p, end in ends.items() if p.topic == self.topic}, unread
        )

    async def ends(self, partitions: Iterable[int]) -> Position:
        """The offset of the next batch in each of some partitions."""
        wanted = [TopicPartition(self.topic, partition) for partition in partitions]
        with kafka_errors("Describe"):
            async with asyncio.timeout(_ASK_SECONDS):
                ends = await self._probe.end_offsets(wanted) if wanted else {}
        return {part.partition: end for part, end in ends.items()}

    async def _write_events(self, batch: Batch) -> pl.DataFrame:
        """Returns those that are too large. The events of one account go to one partition."""

        def as_block(events: pl.DataFrame) -> list[bytes]:
            return [batch.with_events(events).encode()]

        (partitions,) = await self._writer.partitions("batches")
        parts = await asyncio.to_thread(split_by_key, batch.events, "source", partitions)
        routes = (Route("batches", as_block, partition) for partition in range(partitions))
        return pl.concat(await asyncio.gather(*map(self._writer.write, parts, routes, strict=True)))

    async def _write_rejections(self, batch: Batch, route: Route) -> None:
        """One that is too large goes without its content: a cut one could hide an erased name."""
        if (unfit := await self._writer.write(batch.rejections, route)).height:
            bare = unfit.with_columns(content=pl.lit(None, pl.String))
            if (await self._writer.write(bare, route)).height:
                topic = self.cluster.name(route.topic)
                raise UnavailableError(
                    f"Kafka: max.message.bytes of {topic} is too low for any use"
                )

    async def _partitions(self, *topics: str) -> list[TopicPartition]:
        """As they are now, or a stage would seem to have caught up while a new one is unread."""
        counts = await self._writer.partitions(*topics, refresh=True)
        return [
            TopicPartition(self.cluster.name(topic), partition)
            for topic, count in zip(topics, counts, strict=True)
            for partition in range(count)
        ]


@asynccontextmanager
async def open_kafka(cluster: Cluster) -> AsyncIterator[KafkaTransport]:
    """Create the topics that are missing, and connect."""
    await cluster.create_topics()
    # Its ends count the records that wait behind an open transaction.
    prober = cluster.consumer(isolation="read_uncommitted")
    async with Writer(cluster) as writer, prober as probe, cluster.admin() as admin:
        yield KafkaTransport(cluster, writer, probe, admin)
