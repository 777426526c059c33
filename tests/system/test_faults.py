"""Faults against real processes. `make faults` runs the first test with a hundred of them."""

import asyncio
import os
import random
import resource
import shutil
import signal
from contextlib import closing, suppress

import httpx
import pytest
from aiokafka import TopicPartition
from aiokafka.admin import AIOKafkaAdminClient, RecordsToDelete
from aiokafka.errors import KafkaError
from redis import Redis as RedisClient

from flockwatch.core.errors import UnavailableError
from flockwatch.core.settings import Settings
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.problems import read_problems
from flockwatch.store.redis import RedisStore
from flockwatch.store.sqlite import SqliteStore
from flockwatch_services.runtime.transport.cluster import Cluster
from flockwatch_services.runtime.transport.kafka import GATEWAY_GROUP, open_kafka
from tests.support.api import embedded, eventually
from tests.support.events import event, imported, json_lines
from tests.support.faults import LEASE_SECONDS, Faults, Feeder, chunks
from tests.support.processes import Deployment, Process
from tests.support.results import assert_same_results, results
from tests.support.servers import Kafka, KafkaCluster, Redis, RedisCluster

FAULTS = int(os.environ.get("FAULTS", "0"))  # or else one of each kind
SEED = int(os.environ.get("SEED", "0"))
WINDOW = 0.1


async def undisturbed(folder, events):
    """The count and the results of a quiet embedded run."""
    async with embedded(folder, window=WINDOW, interval=60) as api:
        for start in range(0, len(events), 100_000):
            await api.post(events[start : start + 100_000])
        status = await api.caught_up()
    with closing(SqliteStore(folder)) as store:
        return status["events"]["accepted"], results(store)


async def assert_undisturbed(api, store, folder, events):
    try:
        status = await api.caught_up()
    except AssertionError as error:
        error.add_note((await api.client.get("/v1/status")).text)
        raise
    accepted, expected = await undisturbed(folder / "undisturbed", events)
    assert status["events"]["accepted"] == accepted > 0
    assert_same_results(results(store), expected)


def deploy(folder, kafka, redis):
    timing = {"FLOCKWATCH_LEASE": LEASE_SECONDS, "FLOCKWATCH_INTERVAL": 5}
    return Deployment(folder, kafka, redis, FLOCKWATCH_WINDOW=WINDOW, **timing)


@pytest.fixture(scope="module")
def brokers(tmp_path_factory):
    with KafkaCluster(tmp_path_factory.mktemp("brokers")) as cluster:
        yield cluster


def some_events(count):
    stream = chunks(SEED)
    return [next(stream) for _ in range(count)]


@pytest.mark.servers
async def test_several_workers_on_a_redis_cluster_equal_one(tmp_path, kafka):
    parts = some_events(40)
    with RedisCluster(tmp_path / "redis") as cluster, deploy(tmp_path, kafka, cluster) as services:
        services.start().start("gateway-2", "matrix-2", "api-2")
        first, second = services.api(), services.running["api-2"].api()
        await second.caught_up()
        async with Cluster(Settings(kafka=kafka.address)).producer() as producer:
            for number, part in enumerate(parts):
                if number % 4:
                    await producer.send_and_wait(f"{services.prefix}retweets", json_lines(part))
                else:
                    await (first if number % 8 else second).post(part)
        store = RedisStore(cluster.url, services.prefix)
        await assert_undisturbed(first, store, tmp_path, [e for part in parts for e in part])
        await second.caught_up()
        assert await first.get("/v1/rankings") == await second.get("/v1/rankings")
        assert all(RedisClient.from_url(node.url).dbsize() > 5 for node in cluster.nodes)


@pytest.mark.servers
async def test_redis_full_then_restored_from_an_older_copy(tmp_path, kafka):
    """The copy is put back while matrix is in the middle of a write."""

    async def says_why():
        problems = (await api.get("/v1/status"))["problems"]
        return "maxmemory" in problems.get("matrix is waiting", "")

    old, lost, refused = some_events(3)
    with (
        Redis(tmp_path / "redis", local=True) as redis,  # whose files are in its folder
        deploy(tmp_path, kafka, redis).start() as services,
    ):
        api, store = services.api(), RedisStore(redis.url, services.prefix)
        await api.load(old)
        with redis.frozen():
            copy = shutil.copytree(redis.folder, tmp_path / "copy")
        copied = store.fields("position")
        await api.load(lost)
        assert store.fields("position") != copied

        redis.client.config_set("maxmemory", 1)
        await api.post(refused)
        await eventually(says_why)
        matrix = services.running["matrix"]
        assert httpx.get(f"{matrix.url}/readyz").status_code == 503
        assert (await api.get("/v1/rankings"))["total"] > 0

        matrix.popen.send_signal(signal.SIGSTOP)
        redis.kill()
        shutil.rmtree(redis.folder)
        shutil.copytree(copy, redis.folder)
        redis.start()
        store = RedisStore(redis.url, services.prefix)
        assert store.fields("position") == copied
        matrix.popen.send_signal(signal.SIGCONT)
        await asyncio.sleep(1)  # the API has seen the older copy by now
        await assert_undisturbed(api, store, tmp_path, old + lost + refused)


@pytest.mark.servers
async def test_what_kafka_no_longer_holds_is_named(tmp_path, kafka, redis):
    with Deployment(tmp_path, kafka, redis, FLOCKWATCH_PARTITIONS=1).start("api") as services:
        api = services.api()
        for name in "abc":
            await api.post([event("post", name)])
        admin = AIOKafkaAdminClient(bootstrap_servers=kafka.address)
        await admin.start()
        await admin.delete_records(
            {TopicPartition(f"{services.prefix}batches", 0): RecordsToDelete(2)}
        )
        await admin.close()
        services.start("matrix")

        async def rejections():
            return await api.all("/v1/events/rejected")

        (notice,) = await eventually(rejections)
        assert (
            notice["reason"]
            == f"Kafka no longer holds offsets 0 to 1 of {services.prefix}batches[0]"
        )


@pytest.mark.servers
async def test_without_kafka_the_faust_apps_say_so_keep_their_timers_and_stop(tmp_path, redis):
    with Kafka(tmp_path / "kafka") as kafka, deploy(tmp_path, kafka, redis) as services:
        api = services.start("api", "matrix", "dedup").api()
        await api.post(some_events(1)[0])
        await api.caught_up("events", "roots")
        kafka.kill()
        store = RedisStore(redis.url, services.prefix)
        matrix = MatrixStore(store)

        async def both_say_why():
            problems = read_problems(store)
            return all("Kafka" in problems.get(f"{s} is waiting", "") for s in ("matrix", "dedup"))

        async def has_compacted():
            return matrix.sizes()[0] == 0

        await eventually(both_say_why, 60)
        matrix.write(imported([event("post", "a")]), {0: matrix.position().get(0, 0) + 1})
        await eventually(has_compacted, 60)
        stopping = [asyncio.to_thread(services.running[s].stop) for s in ("matrix", "dedup")]
        assert await asyncio.gather(*stopping) == [0, 0]


async def test_embedded_keeps_what_it_acknowledged_when_killed_or_out_of_disk(tmp_path):
    chance, stream, acknowledged = random.Random(SEED), chunks(SEED), []
    command = "run", "--data", tmp_path / "data", "--port", 0, "--window", WINDOW, "--interval", 1

    async def feed(api, part):
        """Goes on until the process is gone, and returns the part that was not acknowledged."""
        try:
            while True:
                await api.post(part)
                acknowledged.extend(part)
                part = next(stream)
        except httpx.TransportError:
            return part

    part = next(stream)
    for end in "kill", "stop", "kill":
        with Process(tmp_path / "run.log", *command) as run:
            await run.api().get("/v1/status")
            feeding = asyncio.create_task(feed(run.api(), part))
            await asyncio.sleep(chance.uniform(0.5, 2))
            assert not await asyncio.to_thread(getattr(run, end))
            part = await feeding

    with Process(tmp_path / "run.log", *command) as run:
        api = run.api()
        await api.caught_up()
        limits = resource.prlimit(run.popen.pid, resource.RLIMIT_FSIZE)
        # No file may grow past this, which to SQLite is a full disk. The log is smaller.
        resource.prlimit(run.popen.pid, resource.RLIMIT_FSIZE, (16_000, limits[1]))
        posting = asyncio.create_task(api.post(part))

        async def says_why():
            return "flockwatch.sqlite" in str((await api.get("/v1/status"))["problems"])

        await eventually(says_why)
        assert not posting.done()
        resource.prlimit(run.popen.pid, resource.RLIMIT_FSIZE, limits)
        await posting
        status = await api.caught_up()
    accepted, expected = await undisturbed(tmp_path / "undisturbed", acknowledged + part)
    assert status["events"]["accepted"] == accepted
    with closing(SqliteStore(tmp_path / "data")) as store:
        assert_same_results(results(store), expected)


@pytest.mark.servers
async def test_the_gateways_lag_stays_right_when_its_group_moves_between_brokers(brokers, prefix):
    async def coordinator():
        with suppress(KafkaError):
            return await producer.client.coordinator_lookup(0, cluster.name(GATEWAY_GROUP))

    async def is_back():
        return await coordinator() == first

    async def has_no_lag():
        with suppress(UnavailableError):
            return not (await transport.backlog()).messages

    cluster = Cluster(Settings(kafka=brokers.address, prefix=prefix))
    part = TopicPartition(cluster.name("retweets"), 0)
    async with open_kafka(cluster) as transport, cluster.producer() as producer:
        await producer.send_and_wait(part.topic, b"{}", partition=0)
        async with cluster.consumer(group=GATEWAY_GROUP) as gateway:
            gateway.assign([part])
            await gateway.commit({part: 1})
        first = await eventually(coordinator)
        brokers.brokers[first].kill()
        await eventually(has_no_lag)
        await asyncio.to_thread(brokers.brokers[first].start)
        await eventually(is_back)
        await asyncio.sleep(1)  # the other broker has let go of the group by now
        await eventually(has_no_lag, 30)


@pytest.mark.servers
@pytest.mark.timeout(900 + 60 * FAULTS)
async def test_faults_lose_nothing_and_count_nothing_twice(tmp_path, brokers):
    with (
        RedisCluster(tmp_path / "redis", replicated=True) as redis,
        deploy(tmp_path, brokers, redis).start() as services,
    ):
        feeder = Feeder(services, brokers, SEED)
        faults = Faults(services, brokers, redis, feeder, SEED)
        await services.api().caught_up()
        feeding = asyncio.create_task(feeder.run())
        await feeder.progress()
        await faults.strike(FAULTS or len(faults.kinds))
        feeder.stopping = True
        await feeding
        store = RedisStore(redis.url, services.prefix)
        await assert_undisturbed(services.api(), store, tmp_path, feeder.acknowledged)
        assert faults.checked_answers > 0
    print(*(f"{faults.struck[kind]:4} {kind}" for kind in faults.kinds), sep="\n")
    print(
        f"{faults.struck.total()} faults, {len(feeder.acknowledged):,} acknowledged events: "
        f"nothing lost, and nothing wrong served in {faults.checked_answers} answers meanwhile"
    )
