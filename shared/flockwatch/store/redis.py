"""The store in Redis. A list shares its hash slot with its state and its lease."""

import logging
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import chain
from typing import Any

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from flockwatch.core.errors import InputError, LeaseLostError, UnavailableError
from flockwatch.model.format.blocks import FORMAT_VERSION, check_version
from flockwatch.store import redis_scripts as scripts
from flockwatch.store.redis_copies import wait_for_copies
from flockwatch.store.store import Cursor, ListSize, Tail, new_generation

_log = logging.getLogger(__name__)
_TIMEOUT_SECONDS = 60  # a rough limit, with room for one reply that holds a whole shard
_CONNECT_SECONDS = 5  # a rough limit, after which another node may have taken over
_ERRORS = (redis.RedisError, redis.exceptions.RedisClusterException)


class RedisStore:
    """See `Store`. Nothing is retried here, because an append that is repeated is not the same.

    `flush` fails if a server that the caller has used since its last flush was replaced or
    restarted meanwhile. The caller is a thread, or one call of `asyncio.to_thread`.
    """

    def __init__(self, url: str | None, prefix: str = "") -> None:
        self._prefix = f"{prefix}flockwatch:"
        self._used: ContextVar[set[bytes]] = ContextVar("histories")
        self._awaits_copies = False
        url = url or "redis://127.0.0.1:6379/0"
        options: Any = {
            "socket_timeout": _TIMEOUT_SECONDS,
            "socket_connect_timeout": _CONNECT_SECONDS,
            "retry": Retry(NoBackoff(), 0),
        }
        try:
            self._client: Any = redis.Redis.from_url(url, **options)
        except ValueError as error:
            raise InputError("the Redis URL is not of the form redis[s]://host:port") from error
        with self._connected() as client:
            if client.info("cluster").get("cluster_enabled"):
                client.close()
                self._client = redis.RedisCluster.from_url(url, **options)
        self._version = self.count("format")
        check_version(self._version, "the data in Redis")

    def append(
        self, name: str, blocks: Sequence[bytes], holder: str = "", length: int | None = None
    ) -> bool:
        return self._write(scripts.APPEND, name, holder, "" if length is None else length, *blocks)

    def read(self, name: str, after: Cursor | None = None) -> Tail:
        blocks_key, state_key, _ = self._list_keys(name)
        with self._connected() as client:
            reads = client.pipeline(transaction=True)
            reads.execute_command("EVAL", scripts.GENERATION, 2, blocks_key, state_key)
            reads.llen(blocks_key).lrange(blocks_key, after.length if after else 0, -1)
            generation, length, blocks = reads.execute()
        cursor = Cursor(self._result(generation), length)
        if after and not after.fits(cursor):
            return self.read(name)
        return Tail(blocks, cursor, whole=after is None)

    def replace(
        self, name: str, blocks: Sequence[bytes], read: Cursor | None = None, holder: str = ""
    ) -> bool:
        return self._write(scripts.REPLACE, name, holder, *(read or ("", "")), *blocks)

    def drop(self, name: str) -> None:
        with self._connected() as client:
            client.unlink(*self._list_keys(name))

    def forget_removed(self) -> None:
        deadline = time.monotonic() + _TIMEOUT_SECONDS
        with self._connected() as client:
            is_cluster = isinstance(client, redis.RedisCluster)
            nodes = map(client.get_redis_connection, client.get_nodes()) if is_cluster else [client]
        for node in nodes:
            try:
                # A rewrite that is under way may have begun before the removal.
                while (state := node.info("persistence"))["aof_rewrite_in_progress"]:
                    if time.monotonic() > deadline:
                        break
                    time.sleep(0.1)
                if state["aof_enabled"]:
                    node.bgrewriteaof()
            except redis.RedisError as error:
                _log.info("Redis was not asked to rewrite its append-only file: %s", error)

    def sizes(self, names: Sequence[str]) -> list[ListSize]:
        with self._connected() as client:
            reads = client.pipeline(transaction=False)
            for blocks_key, state_key, _ in map(self._list_keys, names):
                reads.llen(blocks_key).hget(state_key, "bytes")
            answers = [int(answer or 0) for answer in reads.execute()]
        return list(map(ListSize, answers[::2], answers[1::2], strict=True))

    def fields(self, table: str) -> dict[str, str]:
        with self._connected() as client:
            fields = client.hgetall(f"{self._prefix}table:{table}")
        return {field.decode(): value.decode() for field, value in fields.items()}

    def set_fields(self, table: str, values: Mapping[str, str | None]) -> None:
        pairs = ((name, "" if value is None else f"={value}") for name, value in values.items())
        self._run(scripts.SET_FIELDS, [f"{self._prefix}table:{table}"], *chain.from_iterable(pairs))

    def count(self, counter: str, add: int = 0, least: int = 0) -> int:
        return self._run(scripts.COUNT, [f"{self._prefix}counter:{counter}"], add, least)

    def lease(self, name: str, holder: str, seconds: float) -> bool:
        key = self._list_keys(name)[2]
        return bool(self._run(scripts.LEASE, [key], holder, round(seconds * 1000)))

    def flush(self) -> None:
        durable, used = self._wait_for_copies(), self._used.get(set())
        replaced = used - durable
        used.clear()
        if replaced:
            raise UnavailableError("Redis has failed over or restarted, and may have lost a write")

    def close(self) -> None:
        self._client.close()

    def _wait_for_copies(self) -> set[bytes]:
        try:
            with self._connected() as client:
                histories = wait_for_copies(client, f"{self._prefix}counter:flushes")
        except UnavailableError:
            self._awaits_copies = True
            raise
        self._awaits_copies = False
        return histories

    def _list_keys(self, name: str) -> list[str]:
        return [f"{self._prefix}{{{name}}}:{part}" for part in ("blocks", "state", "lease")]

    def _write(self, script: str, name: str, holder: str, *arguments: object) -> bool:
        if self._awaits_copies:  # or each repeat of a step would add its blocks once more
            self._wait_for_copies()
        if self._version < FORMAT_VERSION:
            self._version = self.count("format", least=FORMAT_VERSION)
        outcome = self._run(script, self._list_keys(name), holder, new_generation(), *arguments)
        if outcome < 0:
            raise LeaseLostError(f"another instance has taken over {name}")
        return bool(outcome)

    def _run(self, script: str, keys: Sequence[str], *arguments: object) -> int:
        with self._connected() as client:
            return self._result(client.eval(script, len(keys), *keys, *arguments))

    def _result(self, answer: tuple[bytes, int]) -> int:
        """A script's own result. Its server's history is noted for the next flush."""
        history, result = answer
        self._used.set(used := self._used.get(set()))
        used.add(history)
        return result

    @contextmanager
    def _connected(self) -> Iterator[Any]:
        try:
            yield self._client
        except _ERRORS as error:
            with suppress(*_ERRORS):
                self._find_primaries()
            raise UnavailableError(f"Redis: {error}") from error

    def _find_primaries(self) -> None:
        """Ask a cluster for its layout. Otherwise connect anew, to wherever the name now leads."""
        if isinstance(self._client, redis.RedisCluster):
            self._client.nodes_manager.initialize(disconnect_startup_nodes_pools=False)
        else:
            self._client.connection_pool.disconnect(inuse_connections=False)
