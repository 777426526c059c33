"""What the Faust applications share: their settings, their batching and how they are run."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import ExitStack, suppress
from typing import Any, NoReturn

import faust
from faust.contrib.asgi import bind_to_running_loop
from faust.transport.consumer import ConsumerThread
from faust.types import TransportT
from mode import CrashingSupervisor, Signal

from flockwatch.core.errors import UnavailableError
from flockwatch.core.files import scratch_folder
from flockwatch.store.matrix import Position
from flockwatch_services.runtime.lifecycle import retrying
from flockwatch_services.runtime.transport.cluster import (
    HEARTBEAT_SECONDS,
    MAX_MESSAGE_BYTES,
    METADATA_SECONDS,
    SESSION_SECONDS,
    Cluster,
)
from flockwatch_services.runtime.transport.errors import kafka_errors
from flockwatch_services.runtime.transport.faust_driver import GroupTransport, LoneTransport
from flockwatch_services.runtime.transport.records import Record

_MAX_RECORDS = 32  # in a batch or in a buffer; of the largest records, that is 256 MiB

# Without a broker this thread can die unannounced, and Faust would wait a minute for it to stop.
ConsumerThread.shutdown_timeout = SESSION_SECONDS


class BatchApp(faust.App):
    """An application that reads `batches` in the consumer group `name`.

    One that has its `own_position` joins no group, and reads every partition from there.
    """

    logger = logging.getLogger("faust.app")  # its messages are Faust's, not ours

    def __init__(
        self,
        cluster: Cluster,
        name: str,
        own_position: Callable[[], Awaitable[Position]] | None = None,
    ) -> None:
        self.own_position = own_position
        self._scratch = ExitStack()
        super().__init__(
            cluster.name(name),
            agent_supervisor=CrashingSupervisor,  # the default would hide an agent's error
            broker=[f"kafka://{server}" for server in cluster.servers],
            broker_credentials=_credentials(cluster),
            broker_session_timeout=SESSION_SECONDS,
            broker_heartbeat_interval=HEARTBEAT_SECONDS,
            broker_max_poll_records=_MAX_RECORDS,
            consumer_auto_offset_reset="earliest",
            consumer_max_fetch_size=MAX_MESSAGE_BYTES,
            consumer_metadata_max_age_ms=METADATA_SECONDS * 1000,
            datadir=self._scratch.enter_context(scratch_folder()),  # wanted even without tables
            stream_buffer_maxsize=_MAX_RECORDS,
            stream_recovery_delay=0,
            stream_wait_empty=False,
            table_standby_replicas=0,
            topic_allow_declare=False,
            topic_disable_leader=True,
            web_enabled=False,
        )
        # Faust keeps callbacks on the class, where they would keep every stopped app in memory.
        self.on_partitions_assigned: Any = Signal(default_sender=self)
        self.on_partitions_revoked: Any = Signal(default_sender=self)
        self.batches = self.topic(
            cluster.name("batches"), key_serializer="raw", value_serializer="raw"
        )

    def _new_transport(self) -> TransportT:
        driver = LoneTransport if self.own_position else GroupTransport
        return driver(self.conf.broker_consumer, self)

    async def run(self) -> NoReturn:
        """Run on the current event loop until cancelled, or raise what made the app crash."""
        bind_to_running_loop(self)
        self.finalize()
        with self._scratch, kafka_errors("Read"):
            try:
                await self.start()
                await self.wait_until_stopped()
                if isinstance(self.crash_reason, Exception):
                    raise self.crash_reason
                raise UnavailableError("Kafka: the Faust worker stopped")
            finally:
                with suppress(TimeoutError):  # the group has dropped this worker by then
                    await asyncio.wait_for(self.stop(), SESSION_SECONDS)


async def keep_running(make_app: Callable[[], BatchApp]) -> NoReturn:
    """Run an app, and a new one whenever it has lost Kafka. Any other error is raised."""
    await retrying(lambda: make_app().run(), endless=True)


async def waiting_records(stream: Any) -> AsyncIterator[list[Record]]:
    """The records that are waiting, as soon as there is one. Asking for more acknowledges them.

    Faust's own `take` waits for a batch to fill, and acknowledges it even when the agent raises.
    """
    events = []
    async for event in stream.noack().events():
        events.append(event)
        if len(events) == _MAX_RECORDS or stream.channel.empty():
            yield [Record(e.message.partition, e.message.offset, e.message.value) for e in events]
            for handled in events:
                handled.ack()
            events = []


def _credentials(cluster: Cluster) -> Any:
    settings = cluster.settings
    if not settings.kafka_user:
        return cluster.tls and faust.SSLCredentials(cluster.tls)
    return faust.SASLCredentials(
        username=settings.kafka_user,
        password=settings.kafka_password or "",
        mechanism=settings.kafka_mechanism,
        ssl_context=cluster.tls,
    )
