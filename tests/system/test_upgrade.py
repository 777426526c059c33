"""A backup and a deployment of format 1 answer here as they did in the release that wrote them.

The fixtures hold made-up events, with renames, a people decision, an erasure, rejections and
several snapshots. `1.answers.json.gz` is what that release answered. Never write them anew.
"""

import asyncio
import gzip
import json
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
from aiokafka import TopicPartition
from redis import Redis

from flockwatch.core.settings import Settings
from flockwatch.model.format.blocks import FORMAT_VERSION, verified_version
from flockwatch.store.redis import RedisStore
from flockwatch.store.sqlite import SqliteStore
from flockwatch_services.runtime.transport.cluster import Cluster
from tests.support.api import embedded
from tests.support.processes import Deployment, flockwatch

FORMATS = Path(__file__).parents[1] / "store/formats"


def fixture(name):
    return gzip.decompress((FORMATS / f"{name}.gz").read_bytes())


async def answers(api):
    """Counts, names and ids, of the present and of every retained snapshot."""

    async def listed(path, *fields, **params):
        return [[item[field] for field in fields] for item in await api.all(path, **params)]

    status = await api.caught_up()
    rejections = [  # a reason lists the types of event, of which there are more now
        [reason.removesuffix(", deactivate, activate, purge"), content]
        for reason, content in await listed("/v1/events/rejected", "reason", "content")
    ]
    found = {
        "events": status["events"],
        "accounts": status["accounts"],
        "snapshots": await listed("/v1/snapshots", "id", "accounts", "links", "events"),
        "rejections": sorted(rejections, key=str),
        "decisions": await api.all("/v1/people/decisions"),
        "roots": await listed("/v1/influence", "account", "rank", "size"),
    }
    for number, *_ in found["snapshots"]:
        for path, fields in {
            "communities": ("community", "name", "size", "born", "renamed"),
            "rankings": ("account", "network", "handle", "name", "community", "subcommunity"),
            "people": ("person", "handle", "accounts", "topic"),
        }.items():
            found[f"{path} {number}"] = await listed(f"/v1/{path}", *fields, snapshot=number)
    return found


def answered(moment):
    return json.loads(fixture("1.answers.json"))[moment]


async def test_a_backup_is_restored_whole_and_backed_up_in_the_current_format(tmp_path):
    (tmp_path / "old").write_bytes(fixture("1.backup"))
    await asyncio.to_thread(flockwatch, "restore", tmp_path / "old", "--data", tmp_path / "data")
    async with embedded(tmp_path / "data") as api:
        found, expected = await answers(api), answered("at the backup")
        # A part whose version has risen since adds a snapshot of the same events.
        assert found["snapshots"].pop(0)[1:] == found["snapshots"][0][1:]
        assert {name: found[name] for name in expected} == expected
        (tmp_path / "new").write_bytes((await api.client.get("/v1/backup")).content)
    with closing(SqliteStore(tmp_path, "new")) as backup:
        blocks = [block for name in backup.names() for block in backup.read(name).blocks]
    assert {verified_version(block, "the backup") for block in blocks} == {FORMAT_VERSION}


def fill_redis(url, prefix, keys):
    with Redis.from_url(url) as client:
        for name, value in keys.items():
            if isinstance(value, list):
                client.rpush(prefix + name, *value)
            elif isinstance(value, dict):
                client.hset(prefix + name, mapping=value)
            else:
                client.set(prefix + name, value)


async def fill_kafka(cluster, records, committed):
    """Every record gets the offset that it had, and each group the offsets that it had reached."""
    await cluster.create_topics()
    async with cluster.producer() as producer:
        for topic, partition, offset, value, headers in records:
            sent = await producer.send_and_wait(
                cluster.name(topic), value, partition=partition, headers=list(map(tuple, headers))
            )
            assert sent.offset == offset
    for group, reached in committed.items():
        offsets = {TopicPartition(cluster.name(topic), part): at for topic, part, at in reached}
        async with cluster.consumer(group=group) as consumer:
            consumer.assign(list(offsets))
            await consumer.commit(offsets)


@pytest.mark.servers
async def test_a_deployment_is_upgraded_with_events_waiting(tmp_path, kafka, redis):
    old = msgspec.msgpack.decode(fixture("1.deployment.msgpack"))
    variables = {"FLOCKWATCH_PARTITIONS": old["partitions"], "FLOCKWATCH_TOKEN": old["token"]}
    with Deployment(tmp_path, kafka, redis, **variables) as services:
        fill_redis(redis.url, services.prefix, old["redis"])
        settings = Settings(
            kafka=kafka.address, prefix=services.prefix, partitions=old["partitions"]
        )
        await fill_kafka(Cluster(settings), old["records"], old["committed"])

        api = services.start("api").api()
        api.client.headers["authorization"] = f"Bearer {old['read_token']}"  # a generated one
        waiting = (await api.get("/v1/status"))["lag"]
        assert min(waiting["gateway"], waiting["matrix"], waiting["dedup"]) > 0
        with closing(RedisStore(redis.url, services.prefix)) as store:
            assert store.count("format") == 1
            services.start("dedup", "matrix", "gateway")
            await api.caught_up("events")
            services.start("recluster")  # last, so that all that waited makes one snapshot
            assert await answers(api) == answered("with the waiting events")
            assert store.count("format") == FORMAT_VERSION
