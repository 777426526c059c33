"""Writes tables to Kafka in pieces that fit each topic, whatever its limit is."""

import asyncio
import math
import random
import secrets
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from typing import NamedTuple, Self

import polars as pl
from aiokafka import AIOKafkaProducer
from aiokafka.errors import KafkaError, MessageSizeTooLargeError, RecordListTooLargeError

from flockwatch_services.runtime.transport.cluster import MAX_MESSAGE_BYTES, Cluster
from flockwatch_services.runtime.transport.errors import kafka_errors

_SEND_SECONDS = 30  # for one piece: long enough for its partition to get a new leader
# A compacted topic refuses a record without a key, and keeps one record for each key.
_KEY_BYTES = 16  # random, and so many that no two records share one
_RECORD_OVERHEAD = 128  # a rough allowance for a record's key and headers, and for its batch's


class Route(NamedTuple):
    """Where rows go, and in which form."""

    topic: str
    encode: Callable[[pl.DataFrame], Sequence[bytes]]  # the values of some rows' records
    partition: int | None = None  # or any
    headers: Sequence[tuple[str, bytes]] = ()


class Writer:
    """A piece is one of Kafka's record batches, which is what `max.message.bytes` limits.

    The limit is learnt from refusals, which needs no right to describe a topic's configuration.
    An `idempotent` writer repeats no record when a leader fails, and takes one write at a time.
    """

    def __init__(
        self, cluster: Cluster, idempotent: bool = False, compression: str | None = None
    ) -> None:
        self._cluster, self._idempotent, self._compression = cluster, idempotent, compression
        self._fitting_bytes: dict[str, int] = {}
        self._opened = AsyncExitStack()
        self._producer: AIOKafkaProducer | None = None

    async def __aenter__(self) -> Self:
        await self._connected()
        return self

    async def __aexit__(self, *error: object) -> None:
        await self._disconnect()

    async def partitions(self, *topics: str, refresh: bool = False) -> list[int]:
        """How many partitions each topic has. Without `refresh`, as of a few seconds ago."""
        producer, names = await self._connected(), list(map(self._cluster.name, topics))
        with kafka_errors("Describe"):
            async with asyncio.timeout(_SEND_SECONDS):
                for name in names:  # or it would ask for all topics of the cluster
                    await producer.client.add_topic(name)
                if refresh:
                    await producer.client.force_metadata_update()
                return [len(await producer.partitions_for(name)) for name in names]

    async def write(self, rows: pl.DataFrame, route: Route) -> pl.DataFrame:
        """Make rows durable, and return those that the topic refuses even one at a time."""
        unfit, waiting = [rows.clear()], [rows] if rows.height else []
        while waiting:
            piece = waiting.pop()
            values = await asyncio.to_thread(route.encode, piece)
            size = sum(map(len, values)) + _RECORD_OVERHEAD * len(values)
            fitting = self._fitting_bytes.get(route.topic, MAX_MESSAGE_BYTES)
            if size <= fitting or piece.height == 1:
                if size <= MAX_MESSAGE_BYTES and await self._send(values, route):
                    continue
                self._fitting_bytes[route.topic] = fitting = min(fitting, size // 2)
            if piece.height == 1:
                unfit.append(piece)
            else:
                length = math.ceil(piece.height / math.ceil(size / fitting))
                waiting += reversed(list(piece.iter_slices(length)))
        return pl.concat(unfit)

    async def _send(self, values: Sequence[bytes], route: Route) -> bool:
        """False if the topic finds them too large."""
        (partitions,), producer = await self.partitions(route.topic), await self._connected()
        partition = random.randrange(partitions) if route.partition is None else route.partition
        batch, headers = producer.create_batch(), list(route.headers)
        for value in values:
            key = secrets.token_bytes(_KEY_BYTES)
            if not batch.append(timestamp=None, key=key, value=value, headers=headers):
                return False
        with kafka_errors("Write"):
            try:
                async with asyncio.timeout(_SEND_SECONDS):
                    topic = self._cluster.name(route.topic)
                    await (await producer.send_batch(batch, topic, partition=partition))
            except KafkaError as error:
                if self._idempotent:  # aiokafka's has used up a sequence number, and never recovers
                    await self._disconnect()
                if isinstance(error, MessageSizeTooLargeError | RecordListTooLargeError):
                    return False
                raise
        return True

    async def _connected(self) -> AIOKafkaProducer:
        if self._producer is None:
            producer = self._cluster.producer(self._compression, self._idempotent)
            self._producer = await self._opened.enter_async_context(producer)
        return self._producer

    async def _disconnect(self) -> None:
        self._producer = None
        await self._opened.aclose()
