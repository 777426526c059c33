"""What a store has been told to forget is in none of its files, while it is still open."""

import random
import re
from contextlib import closing, suppress

import pytest

from flockwatch.store.redis import RedisStore
from flockwatch.store.sqlite import SqliteStore
from tests.support.servers import Redis, wait_until

SECRET = b"the bio of an erased person"


def all_bytes(folder):
    return b"".join(file.read_bytes() for file in folder.rglob("*") if file.is_file())


def marks(content):
    return set(re.findall(rb"<\d{6}>", content))


def test_sqlite_keeps_no_byte_of_what_was_removed(tmp_path):
    """SQLite moves rows between pages as they fill and empty, and leaves copies in the gaps."""
    draw, names = random.Random(9), [f"l{number}" for number in range(40)]
    with closing(SqliteStore(tmp_path)) as store:
        for number in range(1, 1501):
            name, mark = draw.choice(names), b"<%06d>" % number
            block = mark * draw.choice([20, 100, 200, 400, 1000, 3000])
            (store.append if draw.random() < 0.7 else store.replace)(name, [block])
            if number % 3 == 0:
                store.set_fields(name, {str(number % 7): (mark * (number % 200 + 1)).decode()})
        for name in names[:30]:
            store.drop(name)
            store.set_fields(name, dict.fromkeys(store.fields(name)))
        blocks = [block for name in names for block in store.read(name).blocks]
        kept = marks(repr([blocks, *map(store.fields, names)]).encode())
        assert marks(all_bytes(tmp_path)) > kept
        store.forget_removed()
        assert marks(all_bytes(tmp_path)) == kept


@pytest.mark.servers
def test_redis_rewrites_its_append_only_file_even_if_a_rewrite_was_under_way(tmp_path):
    with (
        Redis(tmp_path, ["--rdbcompression", "no"]) as redis,
        closing(RedisStore(redis.url)) as store,
        redis.client as admin,
    ):
        store.append("list", [SECRET])
        admin.config_set("rdb-key-save-delay", 500_000 // admin.dbsize())  # half a second in all
        admin.bgrewriteaof()
        store.drop("list")
        admin.config_set("rdb-key-save-delay", 0)
        assert SECRET in all_bytes(tmp_path)
        store.forget_removed()

        def is_gone():
            with suppress(FileNotFoundError):  # Redis has just replaced a file
                return SECRET not in all_bytes(tmp_path)

        wait_until(is_gone)


@pytest.mark.servers
def test_a_redis_user_who_may_not_ask_for_a_rewrite_goes_on(redis, prefix):
    redis.client.execute_command(f"ACL SETUSER {prefix} on >word ~* +@all -bgrewriteaof")
    with closing(RedisStore(redis.url.replace("//", f"//{prefix}:word@"), prefix)) as store:
        store.forget_removed()
    assert redis.client.acl_log(1)[0]["object"] == "bgrewriteaof"
