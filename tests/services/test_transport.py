"""What Kafka and the embedded queue must both do."""

import asyncio
import gc
import os
import weakref
from contextlib import asynccontextmanager, nullcontext, suppress

import msgspec
import pytest
from aiokafka import TopicPartition

from flockwatch.core.errors import NewerFormatError
from flockwatch.core.settings import Settings
from flockwatch.model.events.batch import Batch
from flockwatch.model.format import blocks
from flockwatch_services.dedup.app import dedup_app
from flockwatch_services.matrix.app import matrix_app
from flockwatch_services.runtime.transport import reader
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


class Recorder:
    """A stage that keeps what it is handed, on the queue or inside the service's own Faust app."""

    def __init__(self, transport, name):
        self.transport, self.name = transport, name
        self.reached, self.batches, self.failure = {}, [], None
        self.gate, self.jobs = asyncio.Event(), set()
        self.gate.set()
        self.called = False

    @asynccontextmanager
    async def running(self):
        if isinstance(self.transport, QueueTransport):
            work = self.transport.consume(self.name, self)
        else:
            app = {"matrix": matrix_app, "dedup": dedup_app}[self.name](self.transport, self)
            work = app.run()
        self.task = asyncio.create_task(work)
        try:
            yield
        finally:
            self.task.cancel()
            with suppress(asyncio.CancelledError):
                await self.task

    async def everything(self):
        async def has_read_all():
            assert not self.task.done(), self.task.exception()
            return not (await self.transport.backlog()).behind(self.reached)

        await eventually(has_read_all, 60)
        return Batch.merged(self.batches)

    async def position(self):
        return self.reached

    async def handle(self, batch, reached):
        self.called = True
        await self.gate.wait()
        if self.failure:
            raise self.failure
        self.batches.append(batch)
        self.reached.update(reached)

    async def lead_compaction(self):
        self.jobs.add("lead")

    async def compact_if_due(self):
        self.jobs.add("compact")

    async def follow_store(self):
        self.jobs.add("follow")

    async def elect_if_due(self):
        self.jobs.add("elect")


def posts(*authors):
    return imported([event("post", author) for author in authors])


def authors(batch):
    return set(batch.names["account"])


async def test_both_readers_get_everything_even_a_batch_too_large_for_one_record(open_transport):
    long_posts = [event("post", "a", text=os.urandom(200_000).hex()) for _ in range(25)]
    batch = streamed([*long_posts, event("follow", "b", "c"), event("like", "d")])
    async with open_transport() as transport:
        matrix, dedup = Recorder(transport, "matrix"), Recorder(transport, "dedup")
        async with matrix.running(), dedup.running():
            await transport.publish(batch)
            for received in await matrix.everything(), await dedup.everything():
                assert received.events.unique().sort("record").equals(batch.events.sort("record"))
                assert authors(received) == {"a", "b", "c"}
                assert received.rejections.unique().equals(batch.rejections)


async def test_a_batch_whose_handler_failed_comes_again(open_transport):
    async with open_transport() as transport:
        matrix = Recorder(transport, "matrix")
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
        matrix, dedup = Recorder(transport, "matrix"), Recorder(transport, "dedup")
        async with matrix.running():
            await transport.publish(posts("a", "b", "c"))
            await matrix.everything()
            dedup.reached = dict(matrix.reached)
            await transport.publish(posts("d"))
            async with dedup.running():
                assert authors(await dedup.everything()) == {"d"}


async def test_batches_that_wait_are_merged(open_transport):
    async def dedup_is_held_up():
        return dedup.called

    names = [f"author {n}" for n in range(20)]
    async with open_transport() as transport:
        matrix, dedup = Recorder(transport, "matrix"), Recorder(transport, "dedup")
        dedup.gate.clear()
        async with matrix.running(), dedup.running():
            for name in names:
                await transport.publish(posts(name))
                await eventually(dedup_is_held_up)
            await matrix.everything()
            dedup.gate.set()
            assert authors(await dedup.everything()) == set(names)
    assert len(dedup.batches) < len(names) / 2


@pytest.mark.servers
async def test_a_batch_is_committed_only_once_it_is_handled(cluster):
    async def committed():
        parts = [TopicPartition(cluster.name("batches"), n) for n in range(2)]
        async with cluster.consumer(group="flockwatch-matrix") as probe:
            return sum([await probe.committed(part) or 0 for part in parts])

    async with open_kafka(cluster) as transport:
        matrix = Recorder(transport, "matrix")
        with pytest.raises(RuntimeError, match="disk on fire"):  # noqa: PT012
            async with matrix.running():
                await transport.publish(posts("a"))
                assert await eventually(committed, 60) == 1
                matrix.failure = RuntimeError("disk on fire")
                await transport.publish(posts("a"))
                await matrix.task
        assert await committed() == 1


@pytest.mark.servers
@pytest.mark.parametrize(
    ("name", "jobs", "failing"),
    [
        ("matrix", {"lead", "compact"}, "compact_if_due"),
        ("dedup", {"follow", "elect"}, "elect_if_due"),
    ],
)
async def test_timers_run_the_stages_jobs_and_their_errors_end_the_app(
    cluster, name, jobs, failing
):
    async def has_run_its_jobs():
        return stage.jobs == jobs

    async def fail():
        raise RuntimeError("disk on fire")

    async with open_kafka(cluster) as transport:
        stage = Recorder(transport, name)
        with pytest.raises(RuntimeError, match="disk on fire"):  # noqa: PT012
            async with stage.running():
                await eventually(has_run_its_jobs, 60)
                setattr(stage, failing, fail)
                await stage.task


@pytest.mark.servers
async def test_a_gap_before_the_next_record_is_read_first(cluster, monkeypatch):
    monkeypatch.setattr(reader, "_IDLE_SECONDS", float("inf"))
    async with open_kafka(cluster) as transport:
        matrix = Recorder(transport, "matrix")
        async with matrix.running():
            await transport.publish(posts("a"))
            first = await matrix.everything()
            matrix.reached, matrix.batches = {}, []
            await transport.publish(posts("a"))
            assert (await matrix.everything()).events.height == 2 * first.events.height


@pytest.mark.servers
async def test_a_stopped_app_lets_go_of_its_stage(cluster):
    async def is_freed():
        gc.collect()
        return stage() is None

    async with open_kafka(cluster) as transport:
        dedup = Recorder(transport, "dedup")
        async with dedup.running():
            await transport.publish(posts("a"))
            await dedup.everything()
        stage = weakref.ref(dedup)
        del dedup
        await eventually(is_freed, 20, pause=0.5)


@pytest.mark.servers
async def test_a_store_that_went_back_in_time_is_filled_again(cluster):
    async with open_kafka(cluster) as transport:
        matrix = Recorder(transport, "matrix")
        async with matrix.running():
            await transport.publish(posts("a", "b", "c"))
            await matrix.everything()
            matrix.reached, matrix.batches = {}, []
            assert authors(await matrix.everything()) == {"a", "b", "c"}


@pytest.mark.servers
@pytest.mark.parametrize(
    "stray", [b'{"type": "retweet"}', *(msgspec.msgpack.encode({"format": n}) for n in (2, 99))]
)
async def test_a_stray_record_among_the_batches_is_rejected(cluster, stray):
    async with open_kafka(cluster) as transport, cluster.producer() as producer:
        await producer.send_and_wait(cluster.name("batches"), stray, partition=0)
        await transport.publish(posts("a", "b", "c"))
        matrix = Recorder(transport, "matrix")
        async with matrix.running():
            received = await matrix.everything()
    assert authors(received) == {"a", "b", "c"}
    assert received.rejections["origin"].unique().to_list() == ["batches[0]@0"]


@pytest.mark.servers
async def test_a_record_of_a_later_release_is_named_and_waits(cluster, monkeypatch):
    async with open_kafka(cluster) as transport, cluster.producer() as producer:
        with monkeypatch.context() as later:
            later.setattr(blocks, "FORMAT_VERSION", blocks.FORMAT_VERSION + 1)
            await producer.send_and_wait(cluster.name("batches"), posts("a").encode(), partition=1)
        matrix = Recorder(transport, "matrix")
        with pytest.raises(NewerFormatError, match=r"batches\[1\]@0 .* upgrade flockwatch"):
            async with matrix.running():
                await matrix.task
        assert matrix.reached == {}
