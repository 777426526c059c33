"""What SQLite and Redis must both do."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from flockwatch.core.errors import LeaseLostError, NewerFormatError, StoreError, UnavailableError
from flockwatch.store.redis import RedisStore
from flockwatch.store.sqlite import FILE_NAME, SqliteStore
from tests.support.servers import free_port


def test_a_reader_gets_only_what_is_new(store):
    nothing = store.read("list")
    store.append("list", [b"a", b"\x00\xff"])
    first = store.read("list", nothing.cursor)
    store.append("list", [b"c"])
    second = store.read("list", first.cursor)
    assert (nothing.blocks, first.blocks) == ([], [b"a", b"\x00\xff"])
    assert (second.blocks, second.whole) == ([b"c"], False)
    assert store.read("list", second.cursor).blocks == []


def test_replace_keeps_later_blocks_and_outdates_cursors(store):
    store.append("list", [b"a", b"b"])
    read = store.read("list").cursor
    store.append("list", [b"late"])
    assert store.replace("list", [b"x", b"y", b"z"], read)
    assert not store.replace("list", [b"stale"], read)
    tail = store.read("list", read)
    assert (tail.blocks, tail.whole) == ([b"x", b"y", b"z", b"late"], True)
    assert store.sizes(["list", "other"]) == [(4, 7), (0, 0)]


def test_two_writers_cannot_both_replace_an_empty_list(store):
    empty = store.read("list").cursor
    assert store.replace("list", [b"first"], empty)
    assert not store.replace("list", [b"second"], empty)


def test_a_dropped_list_is_empty(store):
    store.append("list", [b"a"])
    store.drop("list")
    assert (store.read("list").blocks, store.sizes(["list"])) == ([], [(0, 0)])


def test_appends_from_many_threads_survive_replacing(store):
    def append(number):
        store.append("list", [b"%d," % number])
        tail = store.read("list")
        store.replace("list", [b"".join(tail.blocks)], tail.cursor)

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(append, range(60)))
    assert sorted(map(int, b"".join(store.read("list").blocks).split(b",")[:-1])) == list(range(60))


def test_fields_and_counters(store):
    store.set_fields("table", {"a": "1", "ü": "🐦"})
    store.set_fields("table", {"a": None})
    store.set_fields("table", {})
    assert (store.fields("table"), store.fields("other")) == ({"ü": "🐦"}, {})
    large = 2**53 - 2
    assert [store.count("n", add=2), store.count("n", least=1)] == [2, 2]
    assert [store.count("n", least=large), store.count("n", add=1)] == [large, large + 1]


def test_a_stale_leader_cannot_write(store):
    assert store.lease("list", "old", 60)
    assert not store.lease("list", "new", 60)
    store.append("list", [b"a"], holder="old")
    assert store.lease("list", "old", 0.01)
    time.sleep(0.05)
    assert store.lease("list", "new", 60)
    with pytest.raises(LeaseLostError):
        store.append("list", [b"b"], holder="old")
    with pytest.raises(LeaseLostError):
        store.replace("list", [b"b"], holder="old")
    assert not store.lease("list", "old", 0)
    assert store.read("list").blocks == [b"a"]
    assert store.lease("list", "new", 0)
    assert store.lease("list", "third", 60)


def test_everything_is_there_after_reopening(open_store):
    with closing(open_store()) as store:
        store.append("list", [b"a"])
        store.set_fields("table", {"a": "1"})
        store.count("n", add=3)
        store.flush()
    with closing(open_store()) as store:
        assert store.read("list").blocks == [b"a"]
        assert (store.fields("table"), store.count("n")) == ({"a": "1"}, 3)


def test_one_data_folder_has_one_user(tmp_path):
    with closing(SqliteStore(tmp_path)), pytest.raises(StoreError, match="another flockwatch"):
        SqliteStore(tmp_path)


def test_a_newer_file_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.execute("PRAGMA user_version = 999")
    with pytest.raises(NewerFormatError, match="version 999"):
        SqliteStore(tmp_path)


@pytest.mark.servers
def test_newer_data_in_redis_is_refused(redis, prefix):
    RedisStore(redis.url, prefix).count("format", least=999)
    with pytest.raises(NewerFormatError, match="version 999"):
        RedisStore(redis.url, prefix)


def test_a_redis_that_is_down_is_unavailable():
    with pytest.raises(UnavailableError, match="Redis"):
        RedisStore(f"redis://127.0.0.1:{free_port()}")
