"""What happens near the limit. The tests say how much the process holds, so none is timed."""

import asyncio
import threading
from types import SimpleNamespace

import polars as pl
import pytest

import flockwatch
from flockwatch.core import resident
from flockwatch.core.capacity import heavy_job, is_resting, limited_to
from flockwatch.model.events.jsonlines import decode_lines
from flockwatch.model.events.validate import validate
from flockwatch_services.runtime.room import ROOM, Room
from tests.support.api import embedded, eventually
from tests.support.events import event, json_lines
from tests.support.stored import sqlite_bytes

ROOMY, NEAR, OVER = 10**8, 0.86e9, 2e9  # bytes held, under a limit of 1 GB
STAR = [event("retweet", f"fan{n}qzx", "star", id=str(n)) for n in range(10)]


async def problems(api):
    return (await api.get("/v1/status"))["problems"]


async def names(api, stage):
    async def named():
        return "FLOCKWATCH_MEMORY" in (await problems(api)).get(stage, "")

    await eventually(named)


async def no_problems(api):
    async def none_is_left():
        return not await problems(api)

    await eventually(none_is_left)


async def is_gone(api, account):
    async def not_found():
        return (await api.client.get(f"/v1/accounts/{account}")).status_code == 404

    await eventually(not_found)


async def test_near_the_limit_intake_waits_and_all_else_goes_on(held, tmp_path):
    resume = asyncio.Event()

    async def feed(sink):
        await resume.wait()
        await sink(validate(decode_lines([json_lines([event("post", "fed")])])).events)

    async with embedded(tmp_path, feeds=[feed], memory=1) as api:
        await api.load(STAR)
        served = await api.get("/v1/rankings")
        held.rss = NEAR
        resume.set()
        await names(api, "memory")
        assert "shorten the window" in (await problems(api))["memory"]
        for path, body in ("events", json_lines(STAR)), ("files", b"source,target\na,b\n"):
            answer = await api.client.post(f"/v1/{path}", content=body)
            assert (answer.status_code, answer.headers["retry-after"]) == (503, "5")
            assert "FLOCKWATCH_MEMORY" in answer.json()["detail"]
        assert await api.get("/v1/rankings") == served
        assert (await api.client.get("/readyz")).status_code == 200
        for path in "backup", "exports/csv":
            assert (await api.client.get(f"/v1/{path}")).status_code == 200

        removals = [
            event(type, f"fan{n}qzx") for n, type in enumerate(["erase", "purge", "deactivate"])
        ]
        status = await api.load([*removals, event("delete", "fan3qzx", id="3")])
        assert status["accounts"] == status["snapshot"]["accounts"] == 7
        await is_gone(api, "fed")

        held.rss = ROOMY
        await no_problems(api)
        assert (await api.load([event("post", "later")]))["accounts"] == 9
        assert (await api.get("/v1/accounts/fed"))["account"] == "fed"


async def test_a_large_file_waits_for_snapshots_that_measure_it(held, tmp_path):
    """No timer would bring a second snapshot, and the allowance for the file is over the room."""
    body = json_lines(
        [event("reply", f"u{n % 50}", f"u{n % 7}", text=f"{n}{'.' * 100_000}") for n in range(100)]
    )
    async with embedded(tmp_path, memory=1, interval=3600) as api:
        await api.load(STAR)
        held.rss = 0.82e9
        answer = await api.client.post("/v1/files", content=body)
        assert answer.json()["read"] == {"reply": 100}
        assert (await api.get("/v1/status"))["snapshot"]["id"] > 1
        await no_problems(api)


async def test_a_request_whose_events_have_no_identity_is_never_stored_in_part(
    held, tmp_path, monkeypatch
):
    add = ROOM._sampled.add

    def fill(keys):
        held.rss = NEAR
        return add(keys)

    async with embedded(tmp_path, memory=1) as api:
        monkeypatch.setattr(ROOM._sampled, "add", fill)
        posts = [event("post", f"u{n}", text="." * 400_000) for n in range(10)]
        assert (await api.post(posts))["accepted"] == 10
        assert (await api.client.post("/v1/events", content=json_lines(posts))).status_code == 503
        held.rss = ROOMY
        assert (await api.caught_up("events"))["events"]["accepted"] == 10


async def test_a_folder_over_the_limit_is_named_and_loads_once_it_fits(held, tmp_path):
    async with embedded(tmp_path) as api:
        await api.load(STAR)
    held.rss = NEAR
    async with embedded(tmp_path, memory=1) as api:
        for stage in "dedup", "memory":
            await names(api, stage)
        assert (await api.get("/v1/status"))["events"]["accepted"] == 10
        assert (await api.get("/v1/accounts/fan0qzx"))["account"] == "fan0qzx"
        assert (await api.get("/v1/influence"))["total"] == 1
        await api.post([event("erase", "fan0qzx")])
        await is_gone(api, "fan0qzx")

        async def wiped():
            return b"fan0qzx" not in await asyncio.to_thread(sqlite_bytes, api.store)

        await eventually(wiped)
        held.rss = ROOMY
        await no_problems(api)
        assert (await api.load([event("post", "later")]))["accounts"] == 11


async def test_with_no_room_at_all_every_stage_says_so_and_none_dies(held, tmp_path):
    async with embedded(tmp_path, memory=1) as api:
        await api.load(STAR)
        served = await api.get("/v1/rankings")
        held.rss = OVER
        await api.post([event("purge", "fan1qzx")])
        for stage in "dedup", "recluster", "compaction", "memory":
            await names(api, stage)
        assert await api.get("/v1/rankings") == served
        assert (await api.client.get("/v1/exports/csv")).status_code == 503

        await api.post([event("erase", "fan0qzx")])
        await is_gone(api, "fan0qzx")
        assert "fan0qzx" not in (await api.client.get("/v1/influence/clusters/star")).text
        held.rss = ROOMY
        await no_problems(api)


async def test_an_instance_that_starts_with_no_room_answers_and_says_so(held, tmp_path):
    held.rss = OVER
    async with embedded(tmp_path, memory=1) as api:
        await names(api, "memory")
        assert (await api.get("/v1/rankings"))["total"] == 0


def test_a_snapshot_that_loads_as_a_recluster_starts_or_ends_hides_none_of_its_peak(monkeypatch):
    loading, at_rest, peak = 500 * 10**6, 300 * 10**6, 700 * 10**6
    coming, passed = [], threading.Event()
    memory = SimpleNamespace(rss=loading)

    def sample():
        if coming:
            memory.rss = coming.pop(0)
            if not coming:
                passed.set()
        return memory

    def recluster():
        coming.extend([at_rest, peak, at_rest, loading])
        return passed.wait(60)

    monkeypatch.setattr(resident, "_process", lambda _: SimpleNamespace(memory_info=sample))
    with limited_to(1):
        (room := Room()).measure(recluster)
        memory.rss = at_rest
        assert room.fits(1e9 - peak)
        assert not room.fits(1e9 - peak + 1)


def test_the_python_functions_refuse_what_does_not_fit(held):
    edges = pl.select(source=pl.int_range(1_000_000), target=0)
    held.rss = 0.9e9
    with pytest.raises(flockwatch.LimitError, match=r"0\.9 GB in use.*FLOCKWATCH_MEMORY"):
        flockwatch.analyze(edges, memory=1)
    assert flockwatch.analyze(edges.head(10), memory=1).accounts.height == 10


@pytest.mark.parametrize(("bytes_held", "overlap"), [(ROOMY, True), (NEAR, False)])
def test_heavy_jobs_take_turns_only_while_memory_is_tight(held, bytes_held, overlap):
    held.rss, began = bytes_held, threading.Event()
    other = threading.Thread(target=heavy_job()(began.set))
    with limited_to(1):
        with heavy_job():
            other.start()
            assert began.wait(60 if overlap else 0.2) == overlap
        other.join()
    assert began.is_set()
    assert is_resting()
