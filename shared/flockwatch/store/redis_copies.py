"""Waits until Redis has its writes on disk, and on every replica that could take over."""

import logging
import socket
from collections.abc import Iterator
from functools import cache
from typing import Any

import redis

from flockwatch.core.errors import UnavailableError
from flockwatch.store.redis_scripts import COUNT

_log = logging.getLogger(__name__)
# These are rough limits, after which the caller says what it waits for, and tries again.
_DISK_MILLISECONDS = 30_000  # half of the client's own timeout
_REPLICA_MILLISECONDS = 3_000  # a healthy replica answers within a few
_KNOCK_SECONDS = 1  # a closed port is refused in one round trip
_CANDIDATE_KEYS = 1000  # so many that each of a hundred nodes holds one


def wait_for_copies(client: Any, counter: str) -> set[bytes]:
    """Make the writes of all primaries durable, and return their histories."""
    return {_wait_for_node(node, key) for node, key in _primaries(client, counter)}


def _primaries(client: Any, counter: str) -> Iterator[tuple[Any, str]]:
    """A client for each node that takes writes, and a key that lives on it."""
    if not isinstance(client, redis.RedisCluster):
        yield client, counter
        return
    cluster: Any = client
    for node in cluster.get_primaries():
        keys = (f"{counter}:{number}" for number in range(_CANDIDATE_KEYS))
        own = (key for key in keys if cluster.get_node_from_key(key).name == node.name)
        if key := next(own, None):
            yield cluster.get_redis_connection(node), key


def _wait_for_node(node: Any, key: str) -> bytes:
    state = node.info("persistence", "replication", "cluster")
    replicas = _cluster_replicas(node) if state.get("cluster_enabled") else _online_replicas(state)
    if not (files := state["aof_enabled"]):
        _warn_of_no_file()
    # Both waits cover what came before their own connection's last write, so make one.
    calls = node.pipeline(transaction=False).eval(COUNT, 1, key, 1, 0)
    calls.waitaof(files, 0, _DISK_MILLISECONDS).wait(len(replicas), _REPLICA_MILLISECONDS)
    (history, _), (synced, _), copied = calls.execute()
    if synced < files:
        raise UnavailableError("Redis has not written its append-only file")
    if copied < len(replicas):
        raise UnavailableError(
            f"Redis: only {copied} of the replicas {', '.join(replicas)} have the latest writes, "
            "so a failover would lose them; remove a replica that is gone for good"
        )
    return bytes(history)


def _online_replicas(state: dict[str, Any]) -> list[str]:
    """A lone primary's other replicas are older copies of the whole, which Kafka can fill again."""
    listed = (state[f"slave{number}"] for number in range(state["connected_slaves"]))
    return [f"{each['ip']}:{each['port']}" for each in listed if each["state"] == "online"]


def _cluster_replicas(node: Any) -> list[str]:
    """Connected or not: one that is frozen or cut off can return and be elected with its old data.

    One whose process has ended cannot, since it stands for election only once it has synchronised.
    """
    members = node.execute_command("CLUSTER NODES")
    (own_id,) = (each["node_id"] for each in members.values() if "myself" in each["flags"])
    return [
        address
        for address, each in members.items()
        if each["master_id"] == own_id and not _has_ended(address, each["flags"].split(","))
    ]


def _has_ended(address: str, flags: list[str]) -> bool:
    """Whether the cluster has lost a node, and its machine says that it no longer runs."""
    if "noaddr" in flags:  # another node answers at its address
        return True
    if "fail" in flags:
        host, _, port = address.rpartition(":")
        try:
            socket.create_connection((host, int(port)), _KNOCK_SECONDS).close()
        except OSError as error:
            return isinstance(error, ConnectionRefusedError)
    return False


@cache
def _warn_of_no_file() -> None:
    _log.warning("Redis has appendonly off: a crash loses what Kafka no longer holds")
