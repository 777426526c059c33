"""No command, worker or restore drops events or names because of what it was not told."""

import asyncio
import random
import shutil
from contextlib import closing

import pytest

import flockwatch
from flockwatch.core.errors import InputError
from flockwatch.model.events.times import SECOND
from flockwatch.model.events.window import ENDLESS_DAYS
from flockwatch.pipeline.backup import Restore, write_backup
from flockwatch.pipeline.offline import add_while_stopped
from flockwatch.store import backup_file
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.redis import RedisStore
from flockwatch.store.sqlite import SqliteStore
from tests.support.api import embedded
from tests.support.commands import command
from tests.support.events import crowd, event, in_format_1, json_lines, streamed
from tests.support.processes import Deployment
from tests.support.reference import DAY, START


def retweets(days, end=START):
    """Ten a day, inside two camps."""
    return [
        event("retweet", f"{n % 2}u{n % 7}", f"{n % 2}u{n % 11}", time=end - n * DAY // 10)
        for n in range(10 * days)
    ]


def held(folder):
    with closing(SqliteStore(folder)) as store:
        return MatrixStore(store).read().state().accepted


def filled(folder, events, window=None):
    with closing(SqliteStore(folder)) as store:
        MatrixStore(store).window.choose(window)
        add_while_stopped(store, [streamed(events)])
    return folder


async def accepted(api):
    return (await api.caught_up())["events"]["accepted"]


async def test_the_window_stays_until_a_user_gives_another(tmp_path):
    data, copy, file = tmp_path / "data", tmp_path / "copy", tmp_path / "backup"
    async with embedded(data, window=365) as api:
        await api.load(retweets(90))
    await command("backup", file, "--data", data)
    assert "restored 900 events" in (await command("restore", file, "--data", copy)).stderr
    (tmp_path / "one.jsonl").write_bytes(json_lines([event("follow", "a", "b")]))
    for folder in data, copy:
        await command("analyze", tmp_path / "one.jsonl", "--data", folder, "--out", tmp_path / "o")
        await command("analyze", "--data", folder, "--clusters", 2, "--out", tmp_path / "o")
        async with embedded(folder) as api:
            status = await api.load(crowd(START + DAY))
            assert (status["events"]["accepted"], status["window"]) == (921, 365)
    async with embedded(data, window=8) as api:
        assert await accepted(api) == 71 + 21
    await asyncio.to_thread(flockwatch.analyze, [event("follow", "a", "b")], data=copy, window=8)
    assert held(copy) == 71 + 21


@pytest.mark.servers
async def test_workers_without_the_setting_keep_the_window_of_redis(tmp_path, kafka, redis):
    with Deployment(tmp_path, kafka, redis) as services:
        with closing(RedisStore(redis.url, services.prefix)) as store:
            MatrixStore(store).window.choose(365)
        api = services.start("matrix", "dedup", "api").api()
        await api.post(retweets(90))
        assert (await api.caught_up("events"))["events"]["accepted"] == 900
        await command("backup", tmp_path / "backup", "--url", api.url)
    await command("restore", tmp_path / "backup", "--data", tmp_path / "copy")
    assert held(tmp_path / "copy") == 900


@pytest.mark.parametrize(("days", "window"), [(90, ENDLESS_DAYS), (5, 7)])
def test_a_store_of_format_1_gets_a_window_that_keeps_all_it_holds(tmp_path, days, window):
    with closing(SqliteStore(tmp_path)) as store:
        store.append("log:0", [in_format_1(streamed(retweets(days)).encode())])
        store.count("watermark", least=START * SECOND)
        add_while_stopped(store, [streamed(crowd(START + DAY))])
        assert MatrixStore(store).window.current().days == window
    assert held(tmp_path) == days * 10 + 20


async def test_a_few_stray_times_expire_nothing(api, tmp_path):
    await api.load(retweets(7))
    assert (await api.client.patch("/v1/communities/0", json={"name": "Ours"})).is_success
    strays = [event("retweet", "x", "y"), event("post", "x", time="2026-01-01")]
    assert (await api.load(strays))["events"] == {"accepted": 72, "rejected": 0, "late": 0}
    assert (await api.get("/v1/communities/0"))["name"] == "Ours"
    assert (await api.post([event("retweet", "x", "y", time=START - DAY)]))["late"] == 0
    assert (await api.post([event("retweet", "x", "y", time=START - 8 * DAY)]))["late"] == 1
    await command("backup", tmp_path / "file", "--url", api.url)
    await command("restore", tmp_path / "file", "--data", tmp_path / "copy")
    assert held(tmp_path / "copy") == 73


async def test_an_old_stream_that_starts_after_a_stray_loses_nothing(api):
    await api.load([event("post", "x")])
    for item in retweets(7)[:3]:
        status = await api.load([item])
    assert status["events"]["accepted"] == status["snapshot"]["events"]["accepted"] == 4


async def test_a_restore_brings_its_events_back_or_says_why_not(tmp_path):
    old, new = (tmp_path / "old.backup", tmp_path / "new.backup")
    await command("backup", old, "--data", filled(tmp_path / "old", retweets(7)))
    later = filled(tmp_path / "new", retweets(7, START + 100 * DAY))
    await command("backup", new, "--data", later)

    said = (await command("restore", old, "--data", later)).stderr
    assert "restored 0 events\n70 more are older than this data's window of 7 days" in said
    said = (await command("restore", old, "--data", later, "--window", 120)).stderr
    assert (said, held(later)) == ("restored 70 events\n", 140)

    said = (await command("restore", new, "--data", tmp_path / "old", status=1)).stderr
    assert ("a window of 108 days" in said, held(tmp_path / "old")) == (True, 70)


async def test_a_much_newer_backup_of_format_1_is_refused_too(tmp_path):
    with closing(SqliteStore(tmp_path, "file")) as backup:
        backup.append("log:0", [in_format_1(streamed(retweets(5, START + 30 * DAY)).encode())])
        backup.count("watermark", least=(START + 30 * DAY) * SECOND)
        backup.set_fields("backup", {"complete": "yes"})
    data = filled(tmp_path / "data", retweets(5))
    said = (await command("restore", tmp_path / "file", "--data", data, status=1)).stderr
    assert ("so much newer" in said, held(data)) == (True, 50)


async def test_a_restore_that_was_cut_short_brings_the_names_back_when_repeated(tmp_path):
    async with embedded(tmp_path / "first") as api:
        await api.load(retweets(7))
        assert (await api.client.patch("/v1/communities/1", json={"name": "Ours"})).is_success
        await api.caught_up()
        communities = await api.all("/v1/communities")
        await command("backup", file := tmp_path / "file", "--url", api.url)
    copy = shutil.copyfile(file, tmp_path / "copy")
    with closing(SqliteStore(tmp_path / "second")) as store, closing(Restore(copy, store)) as cut:
        first = next(cut.batches())
        MatrixStore(store).write(first.with_events(first.events[:30]), {0: 1})
    async with embedded(tmp_path / "second") as api:
        assert "cut short" in (await api.caught_up())["problems"]["restore"]
        await command("restore", file, "--url", api.url)
        await asyncio.sleep(0.5)  # the API has read the restored catalogue by now
        assert await accepted(api) == 70
        assert await api.all("/v1/communities") == communities
        assert (await api.caught_up())["problems"] == {}


def test_every_flipped_bit_in_a_backup_is_found(tmp_path):
    with closing(SqliteStore(filled(tmp_path / "data", retweets(7)))) as store:
        write_backup(store, tmp_path / "file")
    whole, seeded = (tmp_path / "file").read_bytes(), random.Random(0)
    places = [*range(100), *range(-40, 0), *seeded.sample(range(len(whole)), 60)]
    for place in places:
        (damaged := bytearray(whole))[place] ^= 1 << seeded.randrange(8)
        (tmp_path / "copy").write_bytes(damaged)
        with pytest.raises(InputError, match="not a usable backup: it is damaged"):
            backup_file.opened(tmp_path / "copy")
    backup_file.opened(tmp_path / "file").close()
