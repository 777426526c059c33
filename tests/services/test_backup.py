import asyncio
import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from flockwatch.store.matrix import MatrixStore
from flockwatch.store.snapshots import SnapshotStore
from flockwatch.store.sqlite import FILE_NAME, SqliteStore
from tests.services.camps import CAMPS
from tests.store.test_released_formats import FORMATS
from tests.support.api import embedded
from tests.support.commands import command
from tests.support.events import event, json_lines
from tests.support.processes import Deployment, flockwatch

GONE = "zyxwv"
STAR = [
    *(event(type, f"red{n}", GONE, id=n) for n in range(12) for type in ("retweet", "follow")),
    event("profile", GONE, name=f"Dr {GONE}", bio=f"{GONE} ornithology", location="Oslo"),
    event("like", GONE, "red1"),
]


async def served(api):
    status = await api.caught_up()
    answers = [await api.get(path) for path in ("/v1/communities", "/v1/rankings", "/v1/influence")]
    return status["events"], status["snapshot"], answers


async def named_instance(api):
    await api.load(CAMPS + STAR)
    assert (await api.client.patch("/v1/communities/0", json={"name": "Our name"})).is_success
    return await served(api)


async def test_a_backup_opens_in_another_folder(tmp_path):
    async with embedded(tmp_path / "first") as api:
        original = await named_instance(api)
    await command("backup", tmp_path / "file", "--data", tmp_path / "first")
    await command("restore", tmp_path / "file", "--data", tmp_path / "second")
    async with embedded(tmp_path / "second") as api:
        assert await served(api) == original


@pytest.mark.servers
async def test_data_moves_to_redis_and_back_while_everything_runs(tmp_path, kafka, redis):
    with Deployment(tmp_path, kafka, redis).start(
        "matrix", "dedup", "recluster", "api"
    ) as services:
        async with embedded(tmp_path / "first") as first, embedded(tmp_path / "last") as last:
            original = await named_instance(first)
            for origin, destination in (first, services.api()), (services.api(), last):
                await command("backup", tmp_path / "file", "--url", origin.url)
                await command("restore", tmp_path / "file", "--url", destination.url)
                await asyncio.sleep(0.5)  # the API has read the restored catalogue by now
                assert await served(destination) == original


async def test_what_is_no_backup_is_refused(tmp_path):
    (tmp_path / "text").write_text("source,target\n" * 100)
    SqliteStore(tmp_path / "folder").close()
    for file in tmp_path / "text", tmp_path / "folder" / FILE_NAME:
        refused = await command("restore", file, "--data", tmp_path / "data", status=1)
        assert "not a usable backup" in refused.stderr
    nothing = await command("backup", tmp_path / "file", "--data", tmp_path / "none", status=1)
    assert "holds no flockwatch data" in nothing.stderr


async def test_a_damaged_backup_is_refused_before_anything_is_restored(api, tmp_path):
    await api.load(CAMPS)
    await command("backup", file := tmp_path / "file", "--url", api.url)
    file.write_bytes(file.read_bytes().replace(b"shard:", b"sharD:", 1))
    refused = await command("restore", file, "--data", tmp_path / "copy", status=1)
    assert "not a usable backup: it is damaged" in refused.stderr
    with closing(SqliteStore(tmp_path / "copy")) as store:
        assert store.names() == []


async def test_a_backup_of_format_1_whose_index_hides_a_block_is_refused(tmp_path):
    content = bytearray(gzip.decompress((FORMATS / "1.backup.gz").read_bytes()))
    (file := tmp_path / "file").write_bytes(content)
    with closing(sqlite3.connect(file)) as db:
        index = "SELECT rootpage FROM sqlite_master WHERE name = 'sqlite_autoindex_blocks_1'"
        start = (db.execute(index).fetchone()[0] - 1) * db.execute("PRAGMA page_size").fetchone()[0]
    content[content.index(b"shard:", start)] ^= 1
    file.write_bytes(content)
    refused = await command("restore", file, "--data", tmp_path / "copy", status=1)
    assert "not a usable backup: it is damaged" in refused.stderr


async def test_a_backup_of_a_store_that_lacks_a_table_ends(tmp_path):
    async with embedded(tmp_path / "data") as api:
        await api.load(CAMPS)
    with closing(SqliteStore(tmp_path / "data")) as store:
        store.drop(SnapshotStore(store).catalogue().latest.lists["links"])
    refused = await command("backup", tmp_path / "file", "--data", tmp_path / "data", status=1)
    assert "lacks a table" in refused.stderr


async def test_the_extras_of_events_are_sent_and_backed_up(api, tmp_path):
    await api.post([event("quote", "a", "b", ref=7)])
    sent = [event("post", "a", urls=["u", "v"]), event("profile", "a", attributes={"age": 3})]
    (tmp_path / "sent.jsonl").write_bytes(json_lines(sent))
    await asyncio.to_thread(flockwatch, "send", tmp_path / "sent.jsonl", "--url", api.url)
    await command("backup", tmp_path / "file", "--url", api.url)
    await command("restore", tmp_path / "file", "--data", tmp_path / "copy")
    with closing(SqliteStore(tmp_path / "copy")) as store:
        events = MatrixStore(store).read().state().events
    assert events.sort("kind").select("ref", "urls", "attributes").rows() == [
        ("7", None, None),
        (None, "u\nv", None),
        (None, None, '{"age":3}'),
    ]


async def test_rejected_events_can_be_mended_and_sent_again(api, tmp_path):
    await api.load([event("post", "a"), event("repost", "a", "b")])
    listed = json.loads((await command("rejected", "--url", api.url)).stdout)
    assert (listed["line"], "repost" in listed["reason"]) == (2, True)
    lines = (await command("rejected", "--content", "--url", api.url)).stdout
    (tmp_path / "mended.jsonl").write_text(lines.replace("repost", "retweet"))
    await asyncio.to_thread(
        flockwatch, "send", "--stream", tmp_path / "mended.jsonl", "--url", api.url
    )
    assert (await api.caught_up())["events"]["accepted"] == 2
