"""What Kafka and the embedded queue must both do."""

import asyncio
import os
from contextlib import asynccontextmanager, nullcontext, suppress

import pytest

from flockwatch.core.settings import Settings
from flockwatch.model.events.batch import Batch
from flockwatch_services.runtime.transport.cluster import Cluster
from flockwatch_services.runtime.transport.kafka import open_kafka
from flockwatch_services.runtime.transport.queue import QueueTransport
from tests.support.api import eventually
from tests.support.events import event, imported, streamed


@pytest.fixture
def cluster(kafka, prefix):
    return Cluster(Settings(kafka=kafka.address, prefix=prefix, partitions=2))


@pytest.fixture(params=["queue", pytest.param("kafka", marks=pytest.mark.servers)])
def open_transport(request):
    if request.param == "kafka":
        cluster = request.getfixturevalue("cluster")
        return lambda: open_kafka(cluster)
    return lambda: nullcontext(QueueTransport({}))


class Reader:
    def __init__(self, transport, name):
        self.transport, self.name = transport, name
        self.position, self.batches, self.failure = {}, [], None

    @asynccontextmanager
    async def running(self):
        self.task = asyncio.create_task(self.transport.consume(self.name, self._at, self._handle))
        try:
            yield
        finally:
            self.task.cancel()
            with suppress(asyncio.CancelledError):
                await self.task

    async def everything(self):
        async def has_read_all():
            assert not self.task.done(), self.task.exception()
            return not (await self.transport.backlog()).behind(self.position)

        await eventually(has_read_all, 60)
        return Batch.merged(self.batches)

    async def _at(self):
        return self.position

    async def _handle(self, batch, reached):
        if self.failure:
            raise self.failure
        self.batches.append(batch)
        self.position.update(reached)


def posts(*authors):
    return imported([event("post", author) for author in authors])


def authors(batch):
    return set(batch.names["account"])


async def test_both_readers_get_everything_even_a_batch_too_large_for_one_record(open_transport):
    long_posts = [event("post", "a", text=os.urandom(200_000).hex()) for _ in range(25)]
    batch = streamed([*long_posts, event("follow", "b", "c"), event("like", "d")])
    async with open_transport() as transport:
        matrix, dedup = Reader(transport, "matrix"), Reader(transport, "dedup")
        async with matrix.running(), dedup.running():
            await transport.publish(batch)
            for received in await matrix.everything(), await dedup.everything():
                assert received.events.unique().sort("record").equals(batch.events.sort("record"))
                assert authors(received) == {"a", "b", "c"}
                assert received.rejections.unique().equals(batch.rejections)
                assert received.watermark == batch.watermark > 0


async def test_a_batch_whose_handler_failed_comes_again(open_transport):
    async with open_transport() as transport:
        matrix = Reader(transport, "matrix")
        matrix.failure = RuntimeError("disk on fire")
        publishing = asyncio.create_task(transport.publish(posts("a")))
        with pytest.raises(RuntimeError, match="disk on fire"):
            async with matrix.running():
                await matrix.task
        matrix.failure = None
        async with matrix.running():
            await publishing
            assert authors(await matrix.everything()) == {"a"}


async def test_dedup_resumes_from_the_position_that_it_is_given(open_transport):
    async with open_transport() as transport:
        matrix, dedup = Reader(transport, "matrix"), Reader(transport, "dedup")
        async with matrix.running():
            await transport.publish(posts("a", "b", "c"))
            await matrix.everything()
            dedup.position = dict(matrix.position)
            await transport.publish(posts("d"))
            async with dedup.running():
                assert authors(await dedup.everything()) == {"d"}


@pytest.mark.servers
async def test_a_store_that_went_back_in_time_is_filled_again(cluster):
    async with open_kafka(cluster) as transport:
        matrix = Reader(transport, "matrix")
        async with matrix.running():
            await transport.publish(posts("a", "b", "c"))
            await matrix.everything()
            matrix.position, matrix.batches = {}, []
            assert authors(await matrix.everything()) == {"a", "b", "c"}


@pytest.mark.servers
async def test_a_stray_record_among_the_batches_is_rejected(cluster):
    async with open_kafka(cluster) as transport, cluster.producer() as producer:
        await producer.send_and_wait(cluster.name("batches"), b'{"type": "retweet"}', partition=0)
        await transport.publish(posts("a", "b", "c"))
        matrix = Reader(transport, "matrix")
        async with matrix.running():
            received = await matrix.everything()
    assert authors(received) == {"a", "b", "c"}
    assert received.rejections["origin"].unique().to_list() == ["batches[0]@0"]
