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
    nothing = store.read("lane")
    store.append("lane", [b"a", b"\x00\xff"])
    first = store.read("lane", nothing.cursor)
    store.append("lane", [b"c"])
    second = store.read("lane", first.cursor)
    assert (nothing.blocks, first.blocks) == ([], [b"a", b"\x00\xff"])
    assert (second.blocks, second.whole) == ([b"c"], False)
    assert store.read("lane", second.cursor).blocks == []


def test_replace_keeps_later_blocks_and_outdates_cursors(store):
    store.append("lane", [b"a", b"b"])
    read = store.read("lane").cursor
    store.append("lane", [b"late"])
    assert store.replace("lane", [b"x", b"y", b"z"], read)
    assert not store.replace("lane", [b"stale"], read)
    tail = store.read("lane", read)
    assert (tail.blocks, tail.whole) == ([b"x", b"y", b"z", b"late"], True)
    assert store.sizes(["lane", "other"]) == [(4, 7), (0, 0)]


def test_two_writers_cannot_both_replace_an_empty_lane(store):
    empty = store.read("lane").cursor
    assert store.replace("lane", [b"first"], empty)
    assert not store.replace("lane", [b"second"], empty)


def test_a_dropped_lane_is_empty(store):
    store.append("lane", [b"a"])
    store.drop("lane")
    assert (store.read("lane").blocks, store.sizes(["lane"])) == ([], [(0, 0)])


def test_appends_from_many_threads_survive_replacing(store):
    def append(number):
        store.append("lane", [b"%d," % number])
        tail = store.read("lane")
        store.replace("lane", [b"".join(tail.blocks)], tail.cursor)

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(append, range(60)))
    assert sorted(map(int, b"".join(store.read("lane").blocks).split(b",")[:-1])) == list(range(60))


def test_fields_and_counters(store):
    store.set_fields("table", {"a": "1", "ü": "🐦"})
    store.set_fields("table", {"a": None})
    store.set_fields("table", {})
    assert (store.fields("table"), store.fields("other")) == ({"ü": "🐦"}, {})
    large = 2**53 - 2
    assert [store.count("n", add=2), store.count("n", least=1)] == [2, 2]
    assert [store.count("n", least=large), store.count("n", add=1)] == [large, large + 1]


def test_a_stale_leader_cannot_write(store):
    assert store.lease("lane", "old", 60)
    assert not store.lease("lane", "new", 60)
    store.append("lane", [b"a"], holder="old")
    assert store.lease("lane", "old", 0.01)
    time.sleep(0.05)
    assert store.lease("lane", "new", 60)
    with pytest.raises(LeaseLostError):
        store.append("lane", [b"b"], holder="old")
    with pytest.raises(LeaseLostError):
        store.replace("lane", [b"b"], holder="old")
    assert not store.lease("lane", "old", 0)
    assert store.read("lane").blocks == [b"a"]
    assert store.lease("lane", "new", 0)
    assert store.lease("lane", "third", 60)


def test_everything_is_there_after_reopening(open_store):
    with closing(open_store()) as store:
        store.append("lane", [b"a"])
        store.set_fields("table", {"a": "1"})
        store.count("n", add=3)
        store.flush()
    with closing(open_store()) as store:
        assert store.read("lane").blocks == [b"a"]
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
