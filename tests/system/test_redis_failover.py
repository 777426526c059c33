"""The store while a replica takes over from its primary."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from flockwatch.core.errors import UnavailableError
from flockwatch.store import redis_copies
from flockwatch.store.compaction import compact
from flockwatch.store.layout import LOGS
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.redis import RedisStore
from tests.support.events import event, imported
from tests.support.servers import Redis, RedisCluster, wait_until

pytestmark = pytest.mark.servers


@pytest.fixture(scope="module")
def shared_cluster(tmp_path_factory):
    with RedisCluster(tmp_path_factory.mktemp("cluster"), replicated=True) as cluster:
        yield cluster


@pytest.fixture
def cluster(shared_cluster, monkeypatch):
    monkeypatch.setattr(redis_copies, "_REPLICA_MILLISECONDS", 500)
    shared_cluster.wait_until_whole()
    yield shared_cluster
    for node in shared_cluster.nodes:
        if not node.answers():
            node.start()


@pytest.fixture
def store(cluster, prefix):
    with closing(RedisStore(cluster.url, prefix)) as store:
        yield store


def key_of(name):
    """A key in the slot of a list."""
    return f"{{{name}}}"


def patiently(call):
    """The result of `call`, once Redis is available."""

    def attempt():
        with suppress(UnavailableError):
            return [call()]

    return wait_until(attempt)[0]


def follows(start, end):
    return imported([event("follow", f"fan {n}", "star") for n in range(start, end)])


def test_a_failover_to_a_lagging_replica_loses_nothing_behind_the_position(cluster, store, prefix):
    matrix = MatrixStore(store)
    elsewhere = cluster.holders(f"{prefix}flockwatch:table:position")
    partition = next(n for n, log in enumerate(LOGS) if cluster.holders(key_of(log)) != elsewhere)
    batches = [follows(0, 100), follows(100, 200)]

    def catch_up():
        for offset in range(matrix.position().get(partition, 0), len(batches)):
            matrix.write(batches[offset], {partition: offset + 1})

    def try_to_catch_up():
        with suppress(UnavailableError):
            catch_up()

    matrix.write(batches[0], {partition: 1})
    cluster.fail_over(key_of(LOGS[partition]), meanwhile=try_to_catch_up)
    patiently(catch_up)
    assert matrix.read().batch.events.height == 200


def test_a_compaction_trims_no_log_whose_shards_a_failover_would_lose(cluster, store):
    matrix = MatrixStore(store)
    matrix.write(follows(0, 200), {0: 1})
    log = cluster.holders(key_of(LOGS[0]))
    shard = next(f"shard:{n}" for n in range(64) if cluster.holders(key_of(f"shard:{n}")) != log)

    def try_to_compact():
        with suppress(UnavailableError):
            compact(store)

    cluster.fail_over(key_of(shard), meanwhile=try_to_compact)
    assert patiently(matrix.read).batch.events.height == 200


def test_a_failover_in_the_middle_of_a_step_fails_its_flush_and_outdates_cursors(cluster, store):
    store.append("list", [b"kept"])
    store.flush()
    cursors = []

    def write_and_read():
        store.append("list", [b"lost"])
        cursors.append(store.read("list").cursor)

    cluster.fail_over(key_of("list"), meanwhile=write_and_read)
    with ThreadPoolExecutor() as other_caller:
        other_caller.submit(patiently, store.flush).result()
        other_caller.submit(store.append, "list", [b"never read"]).result()
    with pytest.raises(UnavailableError, match="may have lost a write"):
        store.flush()
    store.flush()
    assert not store.replace("list", [], cursors[0])
    assert store.read("list", cursors[0]).blocks == [b"kept", b"never read"]


def test_writes_wait_for_a_silent_replica_by_name_but_not_for_one_that_has_ended(cluster, store):
    _, replica = cluster.holders(key_of("list"))
    with replica.frozen():
        time.sleep(3)  # the cluster has marked it as failed, yet it could return and be elected
        store.append("list", [b"once"])
        for step in store.flush, lambda: store.append("list", [b"again"]):
            with pytest.raises(UnavailableError, match=f"replicas 127.0.0.1:{replica.port} have"):
                step()
    replica.kill()
    patiently(store.flush)
    assert store.read("list").blocks == [b"once"]


@pytest.fixture
def pair(tmp_path, monkeypatch):
    """A lone primary and its replica."""
    monkeypatch.setattr(redis_copies, "_REPLICA_MILLISECONDS", 500)
    with (
        Redis(tmp_path / "primary", ["--repl-diskless-sync-delay", "0"]) as primary,
        Redis(tmp_path / "replica", ["--replicaof", "127.0.0.1", str(primary.port)]) as replica,
    ):
        wait_until(lambda: primary.client.info().get("slave0", {}).get("state") == "online")
        yield primary, replica


def test_a_lone_primary_waits_for_its_replica_only_while_it_has_one(pair):
    primary, replica = pair
    store = RedisStore(primary.url)
    with replica.frozen():
        store.set_fields("notes", {"name": "chess"})
        with pytest.raises(UnavailableError, match=str(replica.port)):
            store.flush()
    patiently(store.flush)
    assert replica.client.hgetall("flockwatch:table:notes") == {"name": "chess"}
    replica.kill()
    patiently(store.flush)


def test_the_store_follows_a_name_from_a_primary_that_has_stepped_down(pair, monkeypatch):
    def resolve(host, port, *options):
        return real_resolve("127.0.0.1", named.port if host == "redis.test" else port, *options)

    (primary, replica), real_resolve = pair, socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    named = primary
    store = RedisStore("redis://redis.test")
    store.append("list", [b"before"])
    patiently(store.flush)
    replica.client.replicaof("NO", "ONE")
    primary.client.replicaof("127.0.0.1", replica.port)
    named = replica
    patiently(lambda: store.append("list", [b"after"]))
    assert RedisStore(replica.url).read("list").blocks == [b"before", b"after"]
