"""Real processes at a real limit. The kernel's own high-water mark must stay under it."""

import asyncio
import random
import time
from contextlib import suppress

import polars as pl
import pytest

from benchmarks.bluesky_day import bluesky_run, peak_bytes, replayed
from benchmarks.bluesky_frames import DAY_EVENTS
from tests.support.api import eventually
from tests.support.events import event, json_lines
from tests.support.processes import Deployment, Process

POSTS, POST_BYTES, POSTS_A_REQUEST = 480, 499_000, 20
STAR = [event("retweet", f"fan{n}", "star") for n in range(10)]


def long_posts(first):
    """Of words that are nearly all different, by accounts that are in a community."""
    for number in range(first, first + POSTS_A_REQUEST):
        letters = random.Random(number).randbytes(POST_BYTES * 16 // 33).hex(" ", 16)
        yield event("post", f"fan{number % 10}", id=str(number), text=letters)


async def test_long_posts_fill_the_limit_and_no_more(tmp_path):
    command = "run", "--data", tmp_path / "data", "--port", 0
    with Process(tmp_path / "log", *command, FLOCKWATCH_MEMORY=1) as run:
        api = run.api()
        await api.load(STAR)
        senders, refusals, reported = asyncio.Semaphore(4), [], []

        async def send(first):
            async with senders:
                body = await asyncio.to_thread(json_lines, long_posts(first))
                answer = await api.client.post("/v1/events", content=body)
                if answer.status_code != 200:
                    refusals.append(answer)
                    reported.append((await api.get("/v1/status"))["problems"].get("memory", ""))

        await asyncio.gather(*map(send, range(0, POSTS, POSTS_A_REQUEST)))
        assert {(no.status_code, no.headers["retry-after"]) for no in refusals} == {(503, "5")}
        assert any("FLOCKWATCH_MEMORY" in problem for problem in reported)
        assert (await api.get("/v1/rankings"))["total"] == 11
        erased = [event("erase", f"fan{n}") for n in range(9)]
        assert (await api.load(erased))["snapshot"]["accounts"] == 2

        async def is_open():
            return not (await api.get("/v1/status"))["problems"]

        await eventually(is_open)
        assert (await api.post([event("post", "later")]))["accepted"] == 1
        assert peak_bytes(run) < 1e9


async def test_bluesky_pauses_at_the_limit(datasets, tmp_path):
    """The benchmark, until the feed first waits."""
    with replayed(DAY_EVENTS) as (variables, _), bluesky_run(tmp_path, variables, 0.85) as run:
        api = run.api()

        async def waits():
            status = await api.get("/v1/status")
            return status["snapshot"] and "memory" in status["problems"] and status

        assert (await eventually(waits, pause=0.5))["events"]["accepted"] > 0
        assert (await api.get("/v1/rankings"))["total"] > 0
        assert peak_bytes(run) < 0.85e9


def test_analyze_refuses_a_file_that_does_not_fit(tmp_path):
    number = pl.int_range(3_000_000)
    pl.select(source=number, target=number + 1).write_csv(file := tmp_path / "chain.csv")
    command = "analyze", file, "--out", tmp_path / "results"
    with Process(tmp_path / "log", *command, FLOCKWATCH_MEMORY=0.8) as run:
        peak = 0
        while run.popen.poll() is None:
            with suppress(TypeError):  # it has ended meanwhile
                peak = peak_bytes(run)
            time.sleep(0.02)
    assert run.popen.returncode == 1
    assert "over the memory limit of 0.8 GB (FLOCKWATCH_MEMORY)" in run.log.read_text()
    assert 0 < peak < 0.8e9


@pytest.mark.servers
@pytest.mark.timeout(600)
async def test_on_kafka_events_wait_in_the_store_and_erasures_go_on(kafka, redis, tmp_path):
    with Deployment(tmp_path, kafka, redis, FLOCKWATCH_MEMORY=0.7) as deployment:
        api = deployment.start().api()
        await api.load(STAR)
        number = 2 * pl.int_range(1_000_000)
        pl.select(source=number, target=number + 1).write_csv(file := tmp_path / "pairs.csv")
        await asyncio.to_thread(deployment.send, file)

        async def stored_and_named():
            status = await api.get("/v1/status")
            problems = [status["problems"].get(stage, "") for stage in ("dedup", "recluster")]
            stored = not status["lag"]["gateway"] and not status["lag"]["matrix"]
            return stored and all("FLOCKWATCH_MEMORY" in problem for problem in problems)

        async def is_erased():
            return (await api.client.get("/v1/accounts/fan0")).status_code == 404

        await eventually(stored_and_named, pause=0.5)
        await api.post([event("erase", "fan0")])
        await eventually(is_erased, pause=0.5)
        assert (await api.get("/v1/accounts/fan1"))["account"] == "fan1"
        deployment.check_alive()
        peaks = {name: peak_bytes(process) for name, process in deployment.running.items()}
        assert max(peaks.values()) < 0.7e9, peaks
