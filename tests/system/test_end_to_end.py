"""Real processes: embedded, and the five services on real Kafka and Redis."""

import json
import subprocess
import sys
from contextlib import closing

import networkx as nx
import numpy as np
import polars as pl
import pytest
from redis import Redis

from flockwatch.pipeline.inputs import Inputs
from flockwatch.store.compaction import compact
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.redis import RedisStore
from flockwatch.store.sqlite import SqliteStore
from tests.support.api import eventually
from tests.support.events import event, json_lines
from tests.support.processes import Deployment, Process, environment, flockwatch
from tests.support.results import assert_same_results, results
from tests.support.servers import COMPOSE, tool


@pytest.fixture(scope="module")
def deployment(tmp_path_factory, kafka, redis):
    with Deployment(tmp_path_factory.mktemp("deployment"), kafka, redis) as services:
        yield services.start()


async def served(api):
    """The totals and first pages of what an API serves."""
    paths = "/v1/communities", "/v1/influence", "/v1/rankings"
    return {path: await api.get(path) for path in paths}


@pytest.mark.servers
@pytest.mark.timeout(600)
async def test_higgs_embedded_then_through_kafka(datasets, deployment, redis, tmp_path):
    higgs, data = datasets / "graphs/higgs-activity_time.txt.gz", tmp_path / "data"
    answers = []
    for files in [higgs], []:
        with Process(tmp_path / "run.log", "run", *files, "--data", data, "--port", 0) as run:
            status = await run.api().caught_up()
            assert (status["events"]["accepted"], status["accounts"]) == (563_069, 304_691)
            assert status["snapshot"]["accounts"] == 304_691
            answers.append(await served(run.api()))
            assert run.stop() == 0
    assert answers[0] == answers[1]
    assert all(page["total"] > 1 for page in answers[0].values())
    with closing(SqliteStore(data)) as store:
        embedded = results(store)

    api, snapshots = deployment.api(), []
    for _ in "once", "again":
        deployment.send(higgs)
        status = await api.caught_up()
        assert (status["events"]["accepted"], status["accounts"]) == (563_069, 304_691)
        assert_same_results(results(RedisStore(redis.url, deployment.prefix)), embedded)
        snapshots.append(status["snapshot"])
    assert snapshots[0] == snapshots[1]


@pytest.mark.servers
async def test_kcat_writes_one_event_a_message(deployment, kafka):
    api = deployment.api()
    before = (await api.caught_up())["events"]
    fans = [event("retweet", f"kcat fan {n}", "kcat star") for n in range(3000)]
    lines = json_lines([*fans[:5], event("like", "a", "b"), *fans[5:]]) + b"\nnot json\n"
    kcat = [tool("kcat"), "-b", kafka.address, "-q", "-t"]
    subprocess.run([*kcat, f"{deployment.prefix}retweets", "-P"], input=lines, check=True)

    after = (await api.caught_up("events", "roots"))["events"]
    assert after["accepted"] - before["accepted"] == 3000
    assert after["rejected"] - before["rejected"] == 2
    fan = await api.get("/v1/accounts/kcat fan 7")
    assert fan["influence"] == {"root": "kcat star", "level": 1}
    read = subprocess.run([*kcat, f"{deployment.prefix}rejected", "-C", "-e"], capture_output=True)
    reasons = {
        item["content"]: item["reason"] for item in map(json.loads, read.stdout.splitlines())
    }
    assert len(reasons) == 2
    assert reasons["not json"].startswith("not a JSON event")


@pytest.mark.servers
async def test_the_health_checks_pass_and_each_service_stops_cleanly(deployment):
    await deployment.api().caught_up("events")
    for name, process in deployment.running.items():
        _, _, *check = COMPOSE["services"][name]["healthcheck"]["test"]
        port = {"FLOCKWATCH_PORT": process.url.rsplit(":", 1)[1]}
        subprocess.run([sys.executable, *check], env=environment(port), check=True)
    for process in deployment.running.values():
        process.popen.terminate()
    for process in deployment.running.values():
        assert process.popen.wait(60) == 0, process.log.read_text()
        assert "Traceback" not in process.log.read_text()


async def test_the_demo_serves_communities_and_send_feeds_it_over_http(tmp_path):
    (tmp_path / "edges.csv").write_text("follower,followee\nreader,chess_0\nreader,chess_1\n")
    with Process(tmp_path / "demo.log", "demo", "--port", 0) as demo:
        api = demo.api()

        async def has_communities():
            demo.check_alive()
            return (await api.get("/v1/communities"))["total"] >= 7

        async def knows_the_reader():
            return (await api.client.get("/v1/accounts/reader")).is_success

        await eventually(has_communities)
        flockwatch("send", tmp_path / "edges.csv", "--url", demo.url)
        await eventually(knows_the_reader)
        assert demo.stop() == 0


def test_pagerank_equals_networkx_on_a_real_graph(datasets, tmp_path):
    file = datasets / "graphs/politics-uk/events.csv"
    graph = nx.DiGraph()
    for source, target, _, weight in pl.read_csv(file).iter_rows():
        graph.add_nodes_from([source, target])
        if source != target:
            known = graph.get_edge_data(source, target, {"weight": 0})["weight"]
            graph.add_edge(source, target, weight=known + weight)
    expected = nx.pagerank(graph, tol=1e-15, max_iter=1000)
    flockwatch("analyze", file, "--out", tmp_path)
    ours = dict(pl.read_csv(tmp_path / "accounts.csv").select("account", "pagerank").iter_rows())
    assert ours.keys() == expected.keys()
    assert sum(abs(ours[account] - expected[account]) for account in ours) < 1e-8


@pytest.mark.servers
def test_redis_holds_an_edge_in_48_bytes(redis, prefix):
    """A fiftieth of the benchmark's graph, with the same ten edges an account."""
    edges, random = 200_000, np.random.default_rng(0)
    accounts = random.integers(10**17, 10**18, edges // 10)
    table = pl.DataFrame(
        {
            "source": random.choice(accounts, edges),
            "target": random.choice(accounts, edges),
            "time": random.integers(1_700_000_000 * 10**6, 1_700_600_000 * 10**6, edges),
            "id": random.integers(10**17, 10**18, edges),
        }
    )
    matrix = MatrixStore(store := RedisStore(redis.url, prefix))
    for offset, batch in enumerate(Inputs(table).batches(), 1):
        matrix.write(batch, {0: offset})
    compact(store)
    assert matrix.read().batch.events.height == edges
    with Redis.from_url(redis.url) as client:
        used = sum(client.memory_usage(key, samples=0) for key in client.scan_iter(f"{prefix}*"))
    assert 8 < used / edges <= 48
