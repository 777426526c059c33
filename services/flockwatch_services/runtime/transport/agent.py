"""The Faust agent through which matrix and dedup receive the `batches` topic."""

import asyncio
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import faust
from faust.contrib.asgi import faust_app_running

from flockwatch.core.errors import UnavailableError
from flockwatch_services.runtime.transport.cluster import (
    MAX_MESSAGE_BYTES,
    SESSION_SECONDS,
    Cluster,
)
from flockwatch_services.runtime.transport.records import Record

_MOST_RECORDS = 32


class BatchAgent:
    """The agent only fills an inbox. Faust would restart it after an error and lose its place;
    this way the stage that empties the inbox gets the error, and nothing is acknowledged.
    """

    def __init__(self, cluster: Cluster, group: str, folder: str) -> None:
        self._inbox: asyncio.Queue[faust.EventT[bytes]] = asyncio.Queue(_MOST_RECORDS)
        self._taken: list[faust.EventT[bytes]] = []
        self.app = faust.App(
            cluster.name(group),
            broker=[f"kafka://{server}" for server in cluster.servers],
            broker_credentials=_credentials(cluster),
            broker_session_timeout=SESSION_SECONDS,
            broker_heartbeat_interval=1,
            broker_max_poll_records=_MOST_RECORDS,
            consumer_auto_offset_reset="earliest",
            consumer_max_fetch_size=MAX_MESSAGE_BYTES,
            datadir=folder,
            stream_buffer_maxsize=_MOST_RECORDS,
            stream_recovery_delay=0,
            stream_wait_empty=False,
            table_standby_replicas=0,
            topic_allow_declare=False,
            topic_disable_leader=True,
            web_enabled=False,
        )
        batches = self.app.topic(
            cluster.name("batches"), key_serializer="raw", value_serializer="raw"
        )

        @self.app.agent(batches, name=group, concurrency=1)
        async def receive(stream: Any) -> None:
            async for event in stream.noack().events():
                await self._inbox.put(event)

    @property
    def partitions(self) -> set[int]:
        """Those that the group has given to this worker."""
        return {assigned.partition for assigned in self.app.consumer.assignment()}

    async def take(self, seconds: float) -> list[Record]:
        """All records that are waiting, or none if none comes in time."""
        if self.app.should_stop:
            raise UnavailableError(f"Kafka: the Faust worker stopped: {self.app.crash_reason!r}")
        self._taken = []
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                self._taken.append(await self._inbox.get())
        while not self._inbox.empty():
            self._taken.append(self._inbox.get_nowait())
        messages = [event.message for event in self._taken]
        return [Record(message.partition, message.offset, message.value) for message in messages]

    def acknowledge(self) -> None:
        """Let Faust commit the records that were last taken, in their order."""
        for event in self._taken:
            event.ack()


@asynccontextmanager
async def running_agent(cluster: Cluster, group: str) -> AsyncIterator[BatchAgent]:
    """An agent in the consumer group `group`, on the current event loop."""
    with tempfile.TemporaryDirectory() as folder:  # Faust wants one, even without tables
        agent = BatchAgent(cluster, group, folder)
        async with faust_app_running(agent.app, stop_timeout=SESSION_SECONDS):
            yield agent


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
