"""The stream: Kafka to Redis, embedded ingest, latency and Redis memory, each beside its peer.

python -m benchmarks.stream [kafka] [embedded] [latency] [memory]
"""

import asyncio
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl
import redis

from benchmarks.graphs import planted
from flockwatch.core.settings import Settings
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.redis import RedisStore
from flockwatch_services.runtime.transport.cluster import Cluster
from flockwatch_services.runtime.transport.kafka import open_kafka
from tests.support.api import Api, eventually
from tests.support.events import event
from tests.support.processes import Deployment, Process
from tests.support.servers import Kafka, Redis, tool

EDGES = 10_000_000
MESSAGES = 4_000_000
PEER_SECONDS = 15
RATE, LATENCY_SECONDS, LATENCY_EDGES = 2000, 60, 1_000_000
RAPHTORY = """
import sys, polars, raphtory
ids = dict.fromkeys(["source", "target"], getattr(polars, sys.argv[2]))
graph = raphtory.Graph()
graph.load_edges(polars.read_csv(sys.argv[1], schema_overrides=ids), "time", "source", "target")
print("loaded", flush=True)
"""


@cache
def retweets(count: int) -> pl.DataFrame:
    """Ten retweets an account over six days, with ids as long as Twitter's."""
    graph, random = planted(count // 10, count), np.random.default_rng(1)
    ids = random.integers(10**17, 10**18, count // 10)
    ago = np.sort(random.integers(6 * 86_400, size=count))[::-1]
    return pl.DataFrame(
        {
            "source": ids[graph.sources],
            "target": ids[graph.targets],
            "time": int(time.time()) - ago,
            "id": random.integers(10**18, 2 * 10**18, count),
        }
    )


async def kafka_to_redis(folder: Path) -> None:
    """One event a message, already in the topic. Each clock starts at the first write to Redis."""
    lines = folder / "events.jsonl"
    as_text = pl.col("source", "target", "id").cast(pl.String)
    retweets(MESSAGES).with_columns(as_text, type=pl.lit("retweet")).write_ndjson(lines)
    with (
        Kafka(folder / "kafka") as kafka,
        Redis(folder / "redis") as server,
        Deployment(folder, kafka, server) as services,
    ):
        cluster = Cluster(Settings(kafka=kafka.address, prefix=services.prefix))
        topic, matrix = (
            cluster.name("retweets"),
            MatrixStore(RedisStore(server.url, services.prefix)),
        )
        async with open_kafka(cluster) as transport:
            subprocess.run(
                [tool("kcat"), "-b", kafka.address, "-P", "-t", topic, "-l", lines], check=True
            )

            async def is_stored() -> bool:
                backlog = await transport.backlog()
                return not backlog.messages and not backlog.behind(matrix.position())

            async def has_written() -> bool:
                return bool(matrix.position())

            services.start("matrix", "gateway")
            await eventually(has_written)
            started, unread = time.perf_counter(), (await transport.backlog()).messages
            await eventually(is_stored, pause=0.2)
            ours = unread / (time.perf_counter() - started)
        services.close()
        assert matrix.read().batch.events.height == MESSAGES
        print(f"Kafka to Redis, {MESSAGES:,} messages\n  flockwatch {ours:12,.0f} events/s")
        for peer in "plain_faust", "quix_streams":
            rate = _peer_rate(peer, kafka, server, topic)
            print(
                f"  {peer:10} {rate:12,.0f} events/s; flockwatch is {ours / rate:.1f} times as fast"
            )


def _peer_rate(module: str, kafka: Kafka, server: Redis, topic: str) -> float:
    """Redis does not wait for the disk on its behalf."""
    client = redis.Redis.from_url(server.url)
    client.flushall()
    client.config_set("appendfsync", "everysec")
    client.config_resetstat()

    def written() -> int:
        writes = client.info("commandstats").get("cmdstat_zadd", {"calls": 0})["calls"]
        return int(client.get("written") or writes)

    command = [sys.executable, "-m", f"benchmarks.{module}", kafka.address, server.url, topic]
    with subprocess.Popen(command) as peer:
        try:
            while not (first := written()):
                assert peer.poll() is None
                time.sleep(0.02)
            last, started = first, time.perf_counter()
            changed = started
            while time.perf_counter() - started < PEER_SECONDS:
                time.sleep(0.05)
                if (count := written()) > last:
                    last, changed = count, time.perf_counter()
            return (last - first) / (changed - started)
        finally:
            peer.kill()


async def embedded_ingest(folder: Path) -> None:
    """Each clock starts with the process. Ours stops when every row is on disk, de-duplicated and
    counted; Raphtory's, when the file is in memory, with ids as text and again as numbers.
    """
    file = folder / "edges.csv"
    retweets(1000).drop("id").write_csv(file)
    with Process(folder / "run.log", "run", file, "--data", folder / "first", "--port", 0) as run:
        await run.api().caught_up()  # compiles the kernels, which happens once after installing
    retweets(EDGES).drop("id").write_csv(file)
    started = time.perf_counter()
    with Process(folder / "run.log", "run", file, "--data", folder / "data", "--port", 0) as run:
        status = await run.api().caught_up("events", pause=0.2)
        ours = time.perf_counter() - started
        await run.api().caught_up("roots")
        clustered = time.perf_counter() - started
    assert status["events"]["accepted"] == EDGES
    print(
        f"Embedded ingest, {EDGES:,} rows\n  flockwatch {ours:6.1f} s {EDGES / ours:12,.0f} rows/s"
    )
    print(f"  influence clusters are live after {clustered:.1f} s")
    for name, dtype in ("text", "String"), ("numeric", "UInt64"):
        started = time.perf_counter()
        command = [sys.executable, "-c", RAPHTORY, file, dtype]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as peer:
            assert peer.stdout.readline().strip() == b"loaded"
            seconds = time.perf_counter() - started
            peer.kill()
        print(f"  Raphtory, {name} ids {seconds:5.1f} s; we are {seconds / ours:.1f} times as fast")


async def latency(folder: Path) -> None:
    """From handing over an event until the API shows its new account in an influence cluster."""
    file = folder / "edges.csv"
    retweets(LATENCY_EDGES).write_csv(file)
    print(
        f"Latency at {RATE:,} events/s for {LATENCY_SECONDS} s, on top of {LATENCY_EDGES:,} edges"
    )
    with Process(folder / "run.log", "run", file, "--data", folder / "data", "--port", 0) as run:
        api = run.api()
        print("  embedded, over HTTP:", await _measure_latency(api, api.post))
    with (
        Kafka(folder / "kafka") as kafka,
        Redis(folder / "redis") as server,
        Deployment(folder, kafka, server) as services,
    ):
        services.start().send(file)
        cluster = Cluster(Settings(kafka=kafka.address, prefix=services.prefix))

        async def produce(events: list[dict[str, object]]) -> None:
            for item in events:
                await producer.send(cluster.name("retweets"), json.dumps(item).encode())

        async with cluster.producer() as producer:
            print("  Kafka, one event a message:", await _measure_latency(services.api(), produce))


async def _measure_latency(api: Api, send: Callable[[list], Awaitable[object]]) -> str:
    await api.caught_up()
    root = (await api.get("/v1/influence"))["items"][0]["account"]
    table = retweets(LATENCY_EDGES)
    ticks, size = LATENCY_SECONDS * 10, RATE // 10 - 1

    async def probe(tick: int) -> float:
        pairs = zip(
            table["source"].sample(size, seed=tick),
            table["target"].sample(size, seed=tick + ticks),
            strict=True,
        )
        events = [event("retweet", str(source), str(target)) for source, target in pairs]
        started = time.perf_counter()
        await send([*events, event("retweet", f"probe{tick}", root)])
        while not (await api.client.get(f"/v1/accounts/probe{tick}")).json().get("influence"):
            assert time.perf_counter() - started < 60
            await asyncio.sleep(0.04)
        return time.perf_counter() - started

    probes, start = [], time.perf_counter()
    for tick in range(ticks):
        await asyncio.sleep(start + tick / 10 - time.perf_counter())
        probes.append(asyncio.create_task(probe(tick)))
    median, slow, worst = np.percentile(await asyncio.gather(*probes), [50, 99, 100])
    return f"median {median:.2f} s, 99th percentile {slow:.2f} s, worst {worst:.2f} s"


async def redis_memory(folder: Path) -> None:
    """All that gateway, matrix and dedup keep in Redis: no snapshot is made."""
    file = folder / "edges.csv"
    retweets(EDGES).write_csv(file)
    with (
        Kafka(folder / "kafka") as kafka,
        Redis(folder / "redis") as server,
        Deployment(folder, kafka, server) as services,
    ):
        client = redis.Redis.from_url(server.url)
        empty = client.info("memory")["used_memory"]
        api = services.start("gateway", "matrix", "dedup", "api").api()
        services.send(file)
        assert (await api.caught_up("events", "roots"))["events"]["accepted"] == EDGES
        matrix = MatrixStore(RedisStore(server.url, services.prefix))

        async def is_compacted() -> bool:
            return matrix.sizes()[0] == 0

        await eventually(is_compacted, 600)
        used = client.info("memory")["used_memory"] - empty
    print(f"Redis, compacted, {EDGES:,} edges with ids and times: {used / EDGES:.1f} bytes an edge")


BENCHMARKS = {
    "kafka": kafka_to_redis,
    "embedded": embedded_ingest,
    "latency": latency,
    "memory": redis_memory,
}

if __name__ == "__main__":
    for chosen in sys.argv[1:] or BENCHMARKS:
        with tempfile.TemporaryDirectory() as scratch:
            asyncio.run(BENCHMARKS[chosen](Path(scratch)))
