"""Faults of what is stored: jobs that are killed halfway, and flipped bits.

Each is repeated until it has really struck, and returns what it did.
"""

import asyncio
import itertools
import re
import time
from contextlib import suppress

import redis
from aiokafka import TopicPartition
from aiokafka.admin import RecordsToDelete
from aiokafka.errors import KafkaError

from flockwatch.core.errors import UnavailableError
from flockwatch.store.layout import LOGS, SHARDS
from flockwatch.store.redis import RedisStore
from flockwatch.store.snapshots import SnapshotStore
from tests.support.api import eventually
from tests.support.processes import Process
from tests.support.servers import wait_until

_USERS_OF_REDIS = ("dedup", "matrix", "recluster", "api")
_LATEST_KILL_SECONDS = 0.2  # after a backup or restore has begun; a small one takes longer


def flipped(data, chance):
    bit = chance.randrange(8 * len(data))
    return data[: bit // 8] + bytes([data[bit // 8] ^ 1 << bit % 8]) + data[bit // 8 + 1 :]


class StorageFaults:
    def __init__(self, deployment, cluster, feeder, chance):
        self._deployment, self._cluster, self._chance = deployment, cluster, chance
        self._kafka, self._prefix = feeder.cluster, f"{deployment.prefix}flockwatch:"
        self._backup = deployment.folder / "good.backup"
        self._targets = itertools.cycle(["shards", "snapshot", "others"])
        self.kinds = {
            "kill a compaction": self._kill_compaction,
            "kill a backup": self._kill_backup,
            "kill a restore": self._kill_restore,
            "flip a bit in Redis": self._flip_in_redis,
            "flip a bit in a backup": self._flip_in_backup,
        }

    async def _kill_compaction(self):
        """After it has rewritten a shard, and before it has trimmed a log."""
        client, running = self._connect(), self._deployment.running
        for name in [name for name in running if name.startswith("matrix")]:
            await asyncio.to_thread(running.pop(name).stop)
        self._deployment.start("matrix")  # a new worker does not first rest from its last one
        while True:
            shards, logs = await asyncio.to_thread(self._until_a_shard_is_rewritten, client)
            self._deployment.kill("matrix")
            shards_now, logs_now = self._generations(client)
            self._deployment.start("matrix")
            if logs_now == logs:
                return f"after {sum(map(bytes.__ne__, shards, shards_now, strict=False))} shards"

    def _until_a_shard_is_rewritten(self, client):
        """The generations of the shards and the logs just before."""
        later, deadline = self._generations(client), time.monotonic() + 300
        while (before := later)[0] == (later := self._generations(client))[0]:
            assert time.monotonic() < deadline, "no compaction has run"
            time.sleep(0.01)
        return before

    def _generations(self, client):
        reads = client.pipeline()
        for name in *SHARDS, *LOGS:
            reads.hget(f"{self._prefix}{{{name}}}:state", "generation")
        generations = [generation or b"" for generation in reads.execute()]
        return generations[: len(SHARDS)], generations[len(SHARDS) :]

    async def _kill_backup(self):
        await self._have_a_backup()
        while True:
            earlier = self._backup.read_bytes()
            if await self._interrupt("backup"):
                assert self._backup.read_bytes() == earlier
                return "the earlier file is whole"

    async def _kill_restore(self):
        position = await self._back_up()
        while True:
            await self._start_from_nothing(position)
            if await self._interrupt("restore"):
                return f"into an empty Redis; then {await self._insist('restore')}"

    async def _flip_in_backup(self):
        await self._have_a_backup()
        damaged = self._backup.with_name("damaged.backup")
        damaged.write_bytes(flipped(self._backup.read_bytes(), self._chance))
        status, said = await self._run("restore", damaged)
        assert status, said
        assert "not a usable backup" in said
        return said

    async def _flip_in_redis(self):
        """A backup reads everything, so it meets the damage if no service does first."""
        position, target = await self._back_up(), next(self._targets)
        while True:
            name, block = await asyncio.to_thread(self._flip_a_stored_bit, target)
            status, said = await self._run("backup", self._backup.with_name("later.backup"))
            logs = [process.log.read_text() for process in self._deployment.running.values()]
            if found := re.search(f"the list {name} is damaged", "".join([said, *logs])):
                break
            assert status or block not in self._store().read(name).blocks, f"{name} was served"
        await self._start_from_nothing(position)
        return f"{found[0]}; then {await self._insist('restore')}"

    def _flip_a_stored_bit(self, target):
        client, snapshots = self._connect(), SnapshotStore(self._store())
        while True:
            tables = sorted(snapshots.catalogue().latest.lists.values())
            lists = {"shards": SHARDS, "snapshot": tables, "others": ["erased", "rejections"]}
            name = self._chance.choice(lists[target])
            key = f"{self._prefix}{{{name}}}:blocks"
            if good := client.lindex(key, 0):
                bad = flipped(good, self._chance)
                swap = """if redis.call('LINDEX', KEYS[1], 0) == ARGV[1] then
                    return redis.call('LSET', KEYS[1], 0, ARGV[2]) end"""
                if client.eval(swap, 1, key, good, bad):
                    return name, bad

    async def _start_from_nothing(self, position):
        """Empty Redis. Kafka loses what the backup holds, or reading it again would hide a loss."""
        running = self._deployment.running
        self._deployment.kill(*(name for name in running if name.startswith(_USERS_OF_REDIS)))
        client = self._connect()
        for key in list(client.scan_iter(f"{self._prefix}*", 1000)):
            client.delete(key)
        topic = self._kafka.name("batches")
        held = {TopicPartition(topic, int(n)): RecordsToDelete(int(o)) for n, o in position.items()}

        async def has_deleted():
            with suppress(KafkaError):  # a partition's leader may be moving
                async with self._kafka.admin() as admin:
                    return await admin.delete_records(held)

        await eventually(has_deleted, pause=1)
        self._deployment.start(*_USERS_OF_REDIS)

    async def _have_a_backup(self):
        if not self._backup.exists():
            await self._back_up()

    async def _back_up(self):
        """Returns offsets up to which the backup holds everything."""

        async def position():
            with suppress(UnavailableError):
                store = self._store()
                return SnapshotStore(store).catalogue().latest and store.fields("position")

        reached = await eventually(position)
        await self._insist("backup")
        return reached

    async def _insist(self, command):
        """What the command said, once a deployment that may still be recovering has let it end."""
        for _ in range(20):
            status, said = await self._run(command, self._backup)
            if not status:
                return said.splitlines()[0]
            await asyncio.sleep(1)
        raise AssertionError(said)

    async def _run(self, command, file):
        with await self._started(command, file) as process:
            return await asyncio.to_thread(process.popen.wait), process.log.read_text().strip()

    async def _interrupt(self, command):
        """Kill the API while it works on its copy of the backup. False if it was too quick."""

        def copies():
            with suppress(FileNotFoundError):
                return set(self._deployment.temporary.rglob("*backup"))
            return set()

        left = copies()
        with await self._started(command, self._backup) as process:
            await asyncio.to_thread(
                wait_until, lambda: copies() - left or process.popen.poll() is not None
            )
            await asyncio.sleep(self._chance.uniform(0, _LATEST_KILL_SECONDS))
            working = process.popen.poll() is None
            self._deployment.kill("api")
            self._deployment.start("api")
            return await asyncio.to_thread(process.popen.wait) and working

    async def _started(self, command, file):
        api = await asyncio.to_thread(self._deployment.api)
        return Process(self._backup.with_name("command.log"), command, file, "--url", api.url)

    def _connect(self):
        return redis.RedisCluster.from_url(self._cluster.url)

    def _store(self):
        return RedisStore(self._cluster.url, self._deployment.prefix)
