"""Faust's driver for aiokafka, with committed records only, in a group or without one."""

import asyncio
import logging
from collections.abc import Iterable, Mapping
from typing import Any

from aiokafka import AIOKafkaConsumer
from faust.transport.drivers import aiokafka as driver
from faust.types import TP

_FAUSTS_LOG = logging.getLogger("faust.transport")  # these classes' messages are not ours
_WATCH_SECONDS = 0.1  # between two looks at the consumer's state, which is in memory


class _CommittedThread(driver.AIOKafkaConsumerThread):
    """Faust has no setting for this but `exactly_once`, which needs a transactional producer."""

    logger = _FAUSTS_LOG

    def _create_worker_consumer(self, transport: driver.Transport) -> AIOKafkaConsumer:
        consumer = super()._create_worker_consumer(transport)
        consumer._isolation_level = "read_committed"
        return consumer


class _GroupConsumer(driver.Consumer):
    logger = _FAUSTS_LOG

    def _new_consumer_thread(self) -> _CommittedThread:
        return _CommittedThread(self, loop=self.loop, beacon=self.beacon)

    async def subscribe(self, topics: Iterable[str]) -> None:
        await super().subscribe(topics)
        self.add_future(self._raise_group_errors())

    async def _raise_group_errors(self) -> None:
        """After an error, such as a missing right, aiokafka waits to be asked. Faust never asks."""
        coordinator = self._thread._ensure_consumer()._coordinator
        while not self.should_stop:
            await self._thread.call_thread(coordinator.check_errors)
            await asyncio.sleep(_WATCH_SECONDS)


class _LoneThread(_CommittedThread):
    def _create_worker_consumer(self, transport: driver.Transport) -> AIOKafkaConsumer:
        consumer = super()._create_worker_consumer(transport)
        consumer._group_id = None  # aiokafka then assigns it every partition, new ones too
        return consumer


class _LoneConsumer(driver.Consumer):
    """Its app has the offsets, and it announces its partitions as a group's coordinator would."""

    app: Any
    logger = _FAUSTS_LOG

    def _new_consumer_thread(self) -> _LoneThread:
        return _LoneThread(self, loop=self.loop, beacon=self.beacon)

    async def subscribe(self, topics: Iterable[str]) -> None:
        await super().subscribe(topics)
        self.add_future(self._announce_partitions())

    async def seek_to_committed(self) -> Mapping[TP, int]:
        position = await self.app.own_position()
        offsets = {part: position.get(part.partition, 0) for part in self.assignment()}
        await self.seek_wait(offsets)
        return offsets

    async def _commit(self, offsets: Mapping[TP, int]) -> bool:
        return True

    async def _announce_partitions(self) -> None:
        announced: set[TP] = set()
        while not self.should_stop:
            if (assigned := self.assignment()) != announced:
                self.app.on_rebalance_start()
                await self.on_partitions_revoked(announced)
                await self.on_partitions_assigned(announced := assigned)
            await asyncio.sleep(_WATCH_SECONDS)


class GroupTransport(driver.Transport):
    """For workers that share the partitions."""

    Consumer = _GroupConsumer


class LoneTransport(driver.Transport):
    """For a worker that reads all partitions."""

    Consumer = _LoneConsumer
