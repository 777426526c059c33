"""How flockwatch connects to Kafka, and what its topics are."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer
from aiokafka.admin import AIOKafkaAdminClient, NewTopic
from aiokafka.errors import KafkaError, TopicAlreadyExistsError, for_code

from flockwatch.core.errors import UnavailableError
from flockwatch.core.settings import Settings

INPUT_TOPICS = ("retweets", "follows", "profiles")
IMPORTED_HEADER = "flockwatch-imported"
# A rough limit, far above the longest event. Larger batches are split.
MAX_MESSAGE_BYTES = 8 << 20
# A dead worker's partitions move after this long. Brokers refuse under 6 s by default.
SESSION_SECONDS = 10
HEARTBEAT_SECONDS = 1  # a worker learns of a rebalance from the answer to a heartbeat
# From one partition: four times the default, because large fetches spread the fixed cost of a
# batch. A larger message still comes, by itself.
_FETCH_BYTES = 4 << 20


@contextmanager
def kafka_errors() -> Iterator[None]:
    """Report Kafka's errors as our own."""
    try:
        yield
    except (KafkaError, TimeoutError, ConnectionError) as error:
        raise UnavailableError(f"Kafka: {error!r}") from error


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
        }

    def name(self, topic_or_group: str) -> str:
        """A name as Kafka knows it."""
        return self.settings.prefix + topic_or_group

    @asynccontextmanager
    async def producer(self, compression: str | None = None) -> AsyncIterator[AIOKafkaProducer]:
        """A producer whose acknowledged writes are on every in-sync replica."""
        producer = AIOKafkaProducer(
            **self._connection,
            acks="all",
            enable_idempotence=True,
            max_request_size=MAX_MESSAGE_BYTES,
            compression_type=compression,
        )
        async with _started(producer):
            yield producer

    @asynccontextmanager
    async def consumer(self, *topics: str, group: str = "") -> AsyncIterator[AIOKafkaConsumer]:
        """A consumer that starts at the beginning and commits only when told to."""
        consumer = AIOKafkaConsumer(
            *map(self.name, topics),
            **self._connection,
            group_id=self.name(group) if group else None,
            enable_auto_commit=False,
            auto_offset_reset="earliest",
            session_timeout_ms=SESSION_SECONDS * 1000,
            heartbeat_interval_ms=HEARTBEAT_SECONDS * 1000,
            max_partition_fetch_bytes=_FETCH_BYTES,
        )
        async with _started(consumer):
            yield consumer

    async def create_topics(self) -> None:
        """Create those that are missing, with the broker's replication factor."""
        config = {
            "max.message.bytes": str(MAX_MESSAGE_BYTES),
            "message.timestamp.type": "LogAppendTime",  # the time of an event that has none
        }
        topics = []
        for topic in (*INPUT_TOPICS, "batches", "rejected"):
            topics.append(NewTopic(self.name(topic), self.settings.partitions, 1, None, config))
            topics[-1].replication_factor = -1  # which the constructor refuses
        admin = AIOKafkaAdminClient(**self._connection)
        with kafka_errors():
            try:
                await admin.start()
                outcome = await admin.create_topics(topics)
            finally:
                await admin.close()
            for topic, code, *_ in outcome.topic_errors:
                if code and for_code(code) is not TopicAlreadyExistsError:
                    raise for_code(code)(f"cannot create {topic}")


@asynccontextmanager
async def _started(client: Any) -> AsyncIterator[None]:
    try:
        with kafka_errors():
            await client.start()
        yield
    finally:
        # A consumer that stops while it waits for a broker raises a cancellation of its own.
        await asyncio.wait([asyncio.create_task(client.stop())])
