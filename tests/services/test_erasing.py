"""What is erased or deleted is in no answer and no byte, with no further event."""

import asyncio
from contextlib import closing

import httpx
import pytest

import flockwatch
from flockwatch.model.events.accounts import key_of
from flockwatch.store import compaction
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.sqlite import SqliteStore
from flockwatch_services.dedup.stage import DedupStage
from tests.services import camps
from tests.support.api import embedded, eventually
from tests.support.commands import command
from tests.support.events import event, json_lines, streamed
from tests.support.processes import Deployment, Process
from tests.support.stored import backup_bytes, found_in, redis_bytes, sqlite_bytes

ID, HANDLE = "90817263545", "zyxwvut"
PROFILE = {"name": "Quennell Ozymandias", "bio": "xylography ornithology", "location": "Tromsø"}
SECRETS = [ID, HANDLE, "quennell", "ozymandias", "xylography", "wombatology", "aardvarks"]
CAMPS = camps.CAMPS + [
    event("profile", f"red{n}", bio="ornithology", location="Oslo") for n in range(12)
]
PERSON = [
    event("profile", ID, handle=HANDLE, links=[f"https://example.org/{HANDLE}"], **PROFILE),
    *(event("retweet", f"red{n}", name, id=n) for n in range(12) for name in (ID, HANDLE)),
    *(event("post", HANDLE, id=n, text="wombatology #wombatology") for n in range(20)),
    event("post", "red1", id="deleted", text="aardvarks #aardvarks"),
    event("like", ID, "red1"),
    *({"type": "like", field: HANDLE} for field in ("handle", "user")),
    {"type": "like", "by": [{"accounts": ["red1", f"@{HANDLE.upper()}"]}]},
    {"type": HANDLE, "source": "red1"},
]
BROKEN = f'{{"type": "post", "text": "said @{HANDLE}. And'.encode()
DELETE = event("delete", "red1", id="deleted")


async def everything(api, **params):
    """The text of every route that can be asked without more than a community's id."""
    answers = {}
    for path, methods in (await api.get("/openapi.json"))["paths"].items():
        path = path.replace("{format}", "json").replace("{community}", "0")
        if "get" in methods and "{" not in path and path != "/v1/backup":
            answer = await api.client.get(path, params=params)
            assert answer.status_code < 500, path
            answers[path] = answer.text
    return answers


async def shown(api, words, **params):
    answers = await everything(api, **params)
    found = {path: found_in(text.lower().encode(), words) for path, text in answers.items()}
    return {path: some for path, some in found.items() if some}


async def erase_and_search(api, name, stored_bytes, tmp_path):
    await api.client.post("/v1/events", content=json_lines(CAMPS + PERSON) + b"\n" + BROKEN)
    await api.caught_up()
    assert len(await shown(api, SECRETS)) > 5
    assert found_in(stored_bytes(), SECRETS) == sorted(SECRETS)
    await command("backup", tmp_path / "before", "--url", api.url)

    await api.load([event("erase", name), DELETE])
    await command("backup", tmp_path / "after", "--url", api.url)
    assert found_in(backup_bytes(tmp_path / "after"), [*SECRETS, "red1"]) == ["red1"]

    async def is_wiped():
        return not found_in(await asyncio.to_thread(stored_bytes), SECRETS)

    for _ in "at once", "after a replay and a restore":
        for snapshot in await api.all("/v1/snapshots"):
            assert await shown(api, SECRETS[:5], snapshot=snapshot["id"]) == {}
        assert (await api.get("/v1/rankings"))["total"] == 24
        for gone in ID, HANDLE:
            assert (await api.client.get(f"/v1/accounts/{gone}")).status_code == 404
        try:
            await eventually(is_wiped, 60, pause=0.5)
        except AssertionError:
            pytest.fail(f"still stored: {found_in(stored_bytes(), SECRETS)}")
        await api.post(CAMPS + PERSON)
        await command("restore", tmp_path / "before", "--url", api.url)
        await api.caught_up()
    assert len(await api.all("/v1/events/rejected")) >= 6


@pytest.mark.parametrize("name", [ID, HANDLE])
async def test_an_erased_account_is_in_no_answer_and_no_byte_of_a_folder(tmp_path, name):
    async with embedded(tmp_path / "data") as api:
        await erase_and_search(
            api, name, lambda: sqlite_bytes(api.store, tmp_path / "data"), tmp_path
        )


@pytest.mark.servers
async def test_nor_in_any_value_in_redis(tmp_path, kafka, redis):
    with Deployment(tmp_path, kafka, redis).start("matrix", "dedup", "recluster", "api") as running:
        await erase_and_search(
            running.api(), HANDLE, lambda: redis_bytes(redis.url, running.prefix), tmp_path
        )


async def test_analyze_wipes_a_stopped_folder(tmp_path):
    async with embedded(tmp_path) as api:
        await api.load(CAMPS + PERSON)
    await asyncio.to_thread(flockwatch.analyze, [event("erase", HANDLE), DELETE], data=tmp_path)
    with closing(SqliteStore(tmp_path)) as store:
        assert found_in(sqlite_bytes(store, tmp_path), [*SECRETS, "red1"]) == ["red1"]


def test_an_erasure_that_was_stored_just_before_a_stop_holds_for_a_retained_snapshot(tmp_path):
    assert ID in flockwatch.analyze(PERSON[:30], data=tmp_path).accounts["account"]
    with closing(SqliteStore(tmp_path)) as store:
        MatrixStore(store).write(streamed([event("erase", HANDLE)]), {0: 99})
    assert ID not in flockwatch.analyze(data=tmp_path, snapshot=1).accounts["account"]


async def test_an_erasure_holds_while_dedup_and_the_recluster_stand_still(tmp_path, monkeypatch):
    async def stand_still(*_):
        await asyncio.Event().wait()

    async with embedded(tmp_path) as api:
        await api.load(CAMPS + PERSON)
        monkeypatch.setattr(DedupStage, "handle", stand_still)
        monkeypatch.setattr("flockwatch.pipeline.recluster.Reclusterer.is_behind", lambda _: False)
        await api.post([event("erase", HANDLE)])

        async def is_hidden():
            return not await shown(api, SECRETS[:5])

        await eventually(is_hidden, 60, pause=0.5)
        for route in f"/v1/accounts/{ID}", f"/v1/influence/accounts/{ID}":
            assert (await api.client.get(route)).status_code == 404


async def test_an_inactive_account_is_hidden_in_every_snapshot_and_returns_whole(api):
    await api.load(CAMPS + PERSON[:30])
    before = await api.get(f"/v1/accounts/{HANDLE}")
    await api.load([event("deactivate", ID)])
    for snapshot in await api.all("/v1/snapshots"):
        assert await shown(api, SECRETS[:5], snapshot=snapshot["id"]) == {}
    await api.load([event("activate", ID)])
    assert await api.get(f"/v1/accounts/{HANDLE}", snapshot=before["snapshot"])
    after = await api.get(f"/v1/accounts/{HANDLE}")
    assert [after[key] for key in ("name", "rank")] == [before[key] for key in ("name", "rank")]


@pytest.mark.parametrize(("name", "kept_at_first"), [(ID, 0), (HANDLE, 1)])
def test_the_keys_of_events_under_a_handle_go_after_the_grace(tmp_path, name, kept_at_first):
    with closing(SqliteStore(tmp_path)) as store:
        matrix = MatrixStore(store)
        matrix.write(streamed([event("follow", name, "a"), event("erase", name)]), {0: 1})

        def follows_after(grace):
            compaction.compact(store, grace)
            return matrix.read().batch.events.filter(target=key_of("a")).height

        assert [follows_after(compaction.GRACE) for _ in range(2)] == [kept_at_first] * 2
        assert follows_after(1) == 0


@pytest.mark.parametrize("removal", [event("delete", "red2", id="x"), event("purge", "red2")])
async def test_the_words_of_a_deleted_post_leave_earlier_snapshots(api, tmp_path, removal):
    await api.load([*CAMPS, event("post", "red2", id="x", text="wombatology")])
    await api.load([event("post", "red3", text="aardvarks")])
    await api.load([removal])

    async def is_wiped():
        stored = await asyncio.to_thread(sqlite_bytes, api.store, tmp_path / "data")
        return found_in(stored, SECRETS) == ["aardvarks"]

    await eventually(is_wiped, 60, pause=0.5)
    for snapshot in await api.all("/v1/snapshots"):
        assert await shown(api, ["wombatology"], snapshot=snapshot["id"]) == {}


async def test_the_receipt_names_an_erasure_that_matches_nobody(api):
    await api.load([event("profile", "did:plc:a", handle="a.test", network="bluesky"), *PERSON[:2]])
    names = "did:plc:a", "nobody", HANDLE, "red0"
    assert (await api.post([event("erase", name) for name in names]))["notes"] == [
        "the erasure of 'did:plc:a' matches no account so far: give its `network`",
        "the erasure of 'nobody' matches no account so far: give its id or its present handle",
    ]
    assert (await api.post([event("erase", "a.test", network="bluesky")]))["notes"] == []


def test_an_instance_that_is_stopped_right_after_an_erasure_wipes_it_first(tmp_path):
    with Process(tmp_path / "log", "run", "--data", tmp_path / "data", "--port", 0) as running:
        events = json_lines([*PERSON[:30], event("erase", ID)])
        httpx.post(f"{running.url}/v1/events", content=events, timeout=120).raise_for_status()
        running.stop()
    with closing(SqliteStore(tmp_path / "data")) as store:
        assert found_in(sqlite_bytes(store, tmp_path / "data"), [*SECRETS, "red1"]) == ["red1"]
