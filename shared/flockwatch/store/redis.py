"""The store in Redis. A list shares its hash slot with its state and its lease."""

import logging
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from flockwatch.core.errors import InputError, LeaseLostError, UnavailableError
from flockwatch.model.format.blocks import FORMAT_VERSION, check_version
from flockwatch.store.store import Cursor, ListSize, Tail, new_generation

_log = logging.getLogger(__name__)
_TIMEOUT_SECONDS = 60  # a rough limit, with room for one reply that holds a whole shard

# KEYS: blocks, state, lease. ARGV: holder, new generation, then each script's own.
# The shebang makes a full Redis refuse a script before it runs, since there is no rollback.
_FENCED = """
if ARGV[1] ~= '' and redis.call('GET', KEYS[3]) ~= ARGV[1] then return -1 end
local bytes = 0
"""
_APPEND = f"""#!lua
{_FENCED}
if ARGV[3] ~= '' and redis.call('LLEN', KEYS[1]) ~= tonumber(ARGV[3]) then return 0 end
for i = 4, #ARGV do bytes = bytes + #ARGV[i]; redis.call('RPUSH', KEYS[1], ARGV[i]) end
redis.call('HSETNX', KEYS[2], 'generation', ARGV[2])
redis.call('HINCRBY', KEYS[2], 'bytes', bytes)
return 1
"""
# Compaction frees memory, so it may run when Redis is full.
_REPLACE = f"""#!lua flags=allow-oom
{_FENCED}
local length = redis.call('LLEN', KEYS[1])
local read = length
if ARGV[3] ~= '' then
  read = tonumber(ARGV[4])
  local generation = redis.call('HGET', KEYS[2], 'generation') or '0'
  if ARGV[3] ~= generation or read > length then return 0 end
end
redis.call('LTRIM', KEYS[1], read, -1)
for _, block in ipairs(redis.call('LRANGE', KEYS[1], 0, -1)) do bytes = bytes + #block end
for i = #ARGV, 5, -1 do bytes = bytes + #ARGV[i]; redis.call('LPUSH', KEYS[1], ARGV[i]) end
redis.call('HSET', KEYS[2], 'generation', ARGV[2], 'bytes', string.format('%d', bytes))
return 1
"""
_COUNT = """#!lua flags=allow-oom
local before = tonumber(redis.call('GET', KEYS[1]) or '0')
local value = math.max(before + ARGV[1], tonumber(ARGV[2]))
if value ~= before then redis.call('SET', KEYS[1], string.format('%d', value)) end
return value
"""
# ARGV: a field, then "=" and its value or else nothing, and so on.
# It may run when Redis is full, since that is when there is a problem to report.
_SET_FIELDS = """#!lua flags=allow-oom
for i = 1, #ARGV, 2 do
  if ARGV[i + 1] == '' then redis.call('HDEL', KEYS[1], ARGV[i])
  else redis.call('HSET', KEYS[1], ARGV[i], string.sub(ARGV[i + 1], 2)) end
end
"""
_LEASE = """#!lua flags=allow-oom
if (redis.call('GET', KEYS[1]) or ARGV[1]) ~= ARGV[1] then return 0 end
if ARGV[2] == '0' then redis.call('DEL', KEYS[1])
else redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2]) end
return 1
"""


class RedisStore:
    """See `Store`. Nothing is retried here, because an append that is repeated is not the same."""

    def __init__(self, url: str | None, prefix: str = "") -> None:
        self._prefix = f"{prefix}flockwatch:"
        self._appends: bool | None = None
        url = url or "redis://127.0.0.1:6379/0"
        options: Any = {"socket_timeout": _TIMEOUT_SECONDS, "retry": Retry(NoBackoff(), 0)}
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
        return self._write(_APPEND, name, holder, "" if length is None else length, *blocks)

    def read(self, name: str, after: Cursor | None = None) -> Tail:
        blocks_key, state_key, _ = self._list_keys(name)
        with self._connected() as client:
            reads = client.pipeline(transaction=True).hget(state_key, "generation").llen(blocks_key)
            reads.lrange(blocks_key, after.length if after else 0, -1)
            generation, length, blocks = reads.execute()
        cursor = Cursor(int(generation or 0), length)
        if after and not after.fits(cursor):
            return self.read(name)
        return Tail(blocks, cursor, whole=after is None)

    def replace(
        self, name: str, blocks: Sequence[bytes], read: Cursor | None = None, holder: str = ""
    ) -> bool:
        return self._write(_REPLACE, name, holder, *(read or ("", "")), *blocks)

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
        return list(map(ListSize, answers[::2], answers[1::2]))

    def fields(self, table: str) -> dict[str, str]:
        with self._connected() as client:
            fields = client.hgetall(f"{self._prefix}table:{table}")
        return {field.decode(): value.decode() for field, value in fields.items()}

    def set_fields(self, table: str, values: Mapping[str, str | None]) -> None:
        key = f"{self._prefix}table:{table}"
        with self._connected() as client:
            pairs = ((name, "" if value is None else f"={value}") for name, value in values.items())
            client.eval(_SET_FIELDS, 1, key, *chain.from_iterable(pairs))

    def count(self, counter: str, add: int = 0, least: int = 0) -> int:
        with self._connected() as client:
            return int(client.eval(_COUNT, 1, f"{self._prefix}counter:{counter}", add, least))

    def lease(self, name: str, holder: str, seconds: float) -> bool:
        with self._connected() as client:
            key = self._list_keys(name)[2]
            return bool(client.eval(_LEASE, 1, key, holder, round(seconds * 1000)))

    def flush(self) -> None:
        with self._connected():
            for node, key in self._primaries():
                if not self._keeps_append_only_file(node):
                    continue
                # WAITAOF covers what came before its own connection's last write, so make one.
                calls = node.pipeline(transaction=False).eval(_COUNT, 1, key, 1, 0)
                half_the_timeout = _TIMEOUT_SECONDS * 1000 // 2  # in milliseconds
                _, (synced, _) = calls.waitaof(1, 0, half_the_timeout).execute()
                if not synced:
                    raise UnavailableError("Redis has not written its append-only file")

    def close(self) -> None:
        self._client.close()

    def _primaries(self) -> Iterator[tuple[Any, str]]:
        """A client for each node that takes writes, and a key that lives on it."""
        name = f"{self._prefix}counter:flushes"
        if not isinstance(self._client, redis.RedisCluster):
            yield self._client, name
            return
        cluster: Any = self._client
        for node in cluster.get_primaries():
            keys = (f"{name}:{number}" for number in range(1000))
            own = (key for key in keys if cluster.get_node_from_key(key).name == node.name)
            if key := next(own, None):
                yield cluster.get_redis_connection(node), key

    def _keeps_append_only_file(self, node: Any) -> bool:
        if self._appends is None:
            self._appends = bool(node.info("persistence")["aof_enabled"])
            if not self._appends:
                _log.warning("Redis has appendonly off: a crash loses what Kafka no longer holds")
        return self._appends

    def _list_keys(self, name: str) -> list[str]:
        return [f"{self._prefix}{{{name}}}:{part}" for part in ("blocks", "state", "lease")]

    def _write(self, script: str, name: str, holder: str, *arguments: object) -> bool:
        if self._version < FORMAT_VERSION:
            self._version = self.count("format", least=FORMAT_VERSION)
        with self._connected() as client:
            keys = self._list_keys(name)
            outcome = client.eval(script, len(keys), *keys, holder, new_generation(), *arguments)
        if outcome < 0:
            raise LeaseLostError(f"another instance has taken over {name}")
        return bool(outcome)

    @contextmanager
    def _connected(self) -> Iterator[Any]:
        try:
            yield self._client
        except (redis.RedisError, redis.exceptions.RedisClusterException) as error:
            raise UnavailableError(f"Redis: {error}") from error
