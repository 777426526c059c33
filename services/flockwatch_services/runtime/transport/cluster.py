"""How flockwatch connects to Kafka, and what its topics are."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer
from aiokafka.admin import AIOKafkaAdminClient, NewTopic
from aiokafka.errors import TopicAlreadyExistsError, for_code

from flockwatch.core.errors import UnavailableError
from flockwatch.core.settings import Settings
from flockwatch_services.runtime.transport.errors import Right, kafka_errors

INPUT_TOPICS = ("retweets", "follows", "profiles")
TOPICS = (*INPUT_TOPICS, "batches", "rejected")
IMPORTED_HEADER = "flockwatch-imported"
# A rough limit, far above the longest event. Larger batches are split, as they are for a topic
# with a lower limit.
MAX_MESSAGE_BYTES = 8 << 20
# A dead worker's partitions move after this long. Brokers refuse under 6 s by default.
SESSION_SECONDS = 10
HEARTBEAT_SECONDS = 1  # a worker learns of a rebalance from the answer to a heartbeat
METADATA_SECONDS = 2  # until new partitions are noticed; aiokafka's default is five minutes
# From one partition: four times the default, because large fetches spread the fixed cost of a
# batch. A larger message still comes, by itself.
_FETCH_BYTES = 4 << 20


@dataclass(frozen=True)
class Cluster:
    """Makes clients whose defaults lose nothing, which aiokafka's own do not."""

    settings: Settings

    @property
    def servers(self) -> list[str]:
        """The bootstrap servers."""
        return [server.strip() for server in (self.settings.kafka or "127.0.0.1:9092").split(",")]

    @cached_property
    def tls(self) -> ssl.SSLContext | None:
        """Checks the broker's certificate and name."""
        wanted = self.settings.kafka_tls or self.settings.kafka_ca_file
        return ssl.create_default_context(cafile=self.settings.kafka_ca_file) if wanted else None

    @property
    def _connection(self) -> dict[str, object]:
        settings = self.settings
        protocol = ("SASL_" if settings.kafka_user else "") + ("SSL" if self.tls else "PLAINTEXT")
        return {
            "bootstrap_servers": self.servers,
            "security_protocol": protocol,
            "ssl_context": self.tls,
            "sasl_mechanism": settings.kafka_mechanism,
            "sasl_plain_username": settings.kafka_user,
            "sasl_plain_password": settings.kafka_password or "",
            "metadata_max_age_ms": METADATA_SECONDS * 1000,
        }

    def name(self, topic_or_group: str) -> str:
        """A name as Kafka knows it."""
        return self.settings.prefix + topic_or_group

    @asynccontextmanager
    async def producer(
        self, compression: str | None = None, idempotent: bool = True
    ) -> AsyncIterator[AIOKafkaProducer]:
        """A producer whose acknowledged writes are on every in-sync replica."""
        producer = AIOKafkaProducer(
            **self._connection,
            acks="all",
            enable_idempotence=idempotent,
            max_batch_size=MAX_MESSAGE_BYTES,
            max_request_size=MAX_MESSAGE_BYTES,
            compression_type=compression,
        )
        async with _started(producer, "Write"):
            yield producer

    @asynccontextmanager
    async def consumer(
        self, *topics: str, group: str = "", isolation: str = "read_committed"
    ) -> AsyncIterator[AIOKafkaConsumer]:
        """A consumer that starts at the beginning and commits only when told to."""
        consumer = AIOKafkaConsumer(
            *map(self.name, topics),
            **self._connection,
            group_id=self.name(group) if group else None,
            enable_auto_commit=False,
            auto_offset_reset="earliest",
            isolation_level=isolation,
            session_timeout_ms=SESSION_SECONDS * 1000,
            heartbeat_interval_ms=HEARTBEAT_SECONDS * 1000,
            max_partition_fetch_bytes=_FETCH_BYTES,
        )
        async with _started(consumer, "Read"):
            yield consumer

    @asynccontextmanager
    async def admin(self) -> AsyncIterator[AIOKafkaAdminClient]:
        """A client for requests about topics and groups."""
        admin = AIOKafkaAdminClient(**self._connection)
        try:
            with kafka_errors("Describe"):
                await admin.start()
            yield admin
        finally:
            await admin.close()

    async def create_topics(self, needed: Sequence[str] = TOPICS) -> None:
        """Create those that are missing. Where all exist, that takes no right but Describe."""
        with kafka_errors("Describe"):
            async with self.consumer() as consumer:
                visible = await consumer.topics()
            if missing := [name for name in map(self.name, needed) if name not in visible]:
                await self._create(missing)

    async def _create(self, names: Sequence[str]) -> None:
        """With the broker's replication factor."""
        config = {
            "max.message.bytes": str(MAX_MESSAGE_BYTES),
            "message.timestamp.type": "LogAppendTime",  # the time of an event that has none
        }
        topics = [NewTopic(name, self.settings.partitions, 1, None, config) for name in names]
        for topic in topics:
            topic.replication_factor = -1  # which the constructor refuses
        async with self.admin() as admin:
            outcome = await admin.create_topics(topics)
        refusals = {
            name: reason or for_code(code).message
            for name, code, reason in outcome.topic_errors
            if code not in (0, TopicAlreadyExistsError.errno)
        }
        if refusals:
            raise UnavailableError(
                f"Kafka: this user can neither see nor create {', '.join(sorted(refusals))}. "
                "Have each topic made, and grant the right Read or Write on it. "
                f"The broker says: {' '.join(sorted(set(refusals.values())))}"
            )


@asynccontextmanager
async def _started(client: Any, right: Right) -> AsyncIterator[None]:
    try:
        with kafka_errors(right):
            await client.start()
        yield
    finally:
        # A consumer that stops while it waits for a broker raises a cancellation of its own.
        await asyncio.wait([asyncio.create_task(client.stop())])
