"""On topics that someone else has made, with no more than the rights that the manual lists."""

import asyncio
import base64
import json
import os
import re
import time
from pathlib import Path

import pytest

from flockwatch.core.errors import UnavailableError
from flockwatch.core.settings import Settings
from flockwatch.model.events.jsonlines import decode_lines
from flockwatch.model.events.validate import validate
from flockwatch.store.redis import RedisStore
from flockwatch_services.gateway import run_gateway
from flockwatch_services.matrix.app import matrix_app
from flockwatch_services.matrix.stage import MatrixStage
from flockwatch_services.runtime.lifecycle import together
from flockwatch_services.runtime.sinks import deployment_sink
from flockwatch_services.runtime.transport.cluster import TOPICS, Cluster
from flockwatch_services.runtime.transport.kafka import open_kafka
from tests.support.api import eventually
from tests.support.events import event, json_lines, streamed
from tests.support.kafka_owner import PASSWORD, USER, Owner, documented_rights, guarded_kafka
from tests.support.processes import Deployment

pytestmark = pytest.mark.servers

SMALL = {"max.message.bytes": "100000"}
COMPACTED = {"cleanup.policy": "compact"}
# All have Kafka's default of CreateTime, and the input topics but one its default limit of 1 MB.
CONFIGS = {
    "retweets": {"message.timestamp.after.max.ms": str(10**12)},
    "follows": COMPACTED | {"segment.ms": "100", "min.cleanable.dirty.ratio": "0"},
    "profiles": COMPACTED | SMALL,
    "batches": COMPACTED | SMALL,
    "rejected": COMPACTED | {"max.message.bytes": "10000"},
}


@pytest.fixture(scope="module")
def broker(tmp_path_factory):
    with guarded_kafka(tmp_path_factory.mktemp("kafka")) as server:
        yield server


@pytest.fixture(scope="module")
def services(tmp_path_factory, broker, redis):
    login = {"FLOCKWATCH_KAFKA_USER": USER, "FLOCKWATCH_KAFKA_PASSWORD": PASSWORD}
    with Deployment(tmp_path_factory.mktemp("guest"), broker, redis, **login) as services:
        services.owner = Owner(broker, services.prefix)
        asyncio.run(services.owner.create(CONFIGS))
        asyncio.run(services.owner.grant(documented_rights()))
        yield services.start("gateway", "matrix", "dedup", "api")


class Guest:
    """The shared deployment, as one test sees it."""

    def __init__(self, services):
        self.api, self.owner, self.prefix = services.api(), services.owner, services.prefix
        self._counted = {"accepted": 0, "rejected": 0}

    async def news(self):
        """How many events were accepted and rejected since the last call, once all are counted."""
        before, self._counted = self._counted, (await self.api.caught_up("events"))["events"]
        return tuple(self._counted[name] - before[name] for name in ("accepted", "rejected"))

    async def latest_rejections(self, count):
        return (await self.api.get("/v1/events/rejected", limit=count))["items"]

    async def send(self, producer, topic, events, key=None, **options):
        body = events if isinstance(events, bytes) else json_lines(events)
        key = key or os.urandom(8)
        return (await producer.send_and_wait(self.prefix + topic, body, key, **options)).offset


@pytest.fixture
async def guest(services):
    guest = Guest(services)
    await guest.news()
    return guest


def noise(size):
    """A text that compression leaves about as long."""
    return base64.b85encode(os.urandom(size))[:size].decode()


def fans(star, count):
    return [event("follow", f"{star}'s fan {n}", star) for n in range(count)]


async def test_batches_and_rejections_fit_their_topics(guest):
    posts = [event("post", "writer", text=noise(20_000)) for _ in range(60)]
    bad = [event("like", f"liker {n}") for n in range(500)] + [event("like", noise(200_000))]
    receipt = await guest.api.post(posts + bad)
    assert (receipt["accepted"], receipt["rejected"]) == await guest.news() == (60, 501)
    written = [json.loads(value) for value in await guest.owner.read("rejected")]
    contents = {each["line"]: each["content"] for each in written if "'like'" in each["reason"]}
    assert contents == {61 + n: json.dumps(bad[n]) for n in range(500)} | {561: None}


async def test_an_event_that_cannot_fit_is_rejected_by_name(guest):
    events = [event("reply", "essayist", "critic", text=noise(200_000)), event("post", "essayist")]
    receipt = await guest.api.post(events)
    assert (receipt["accepted"], receipt["rejected"]) == await guest.news() == (1, 1)
    (rejection,) = await guest.latest_rejections(1)
    assert f"too large for the Kafka topic {guest.prefix}batches" in rejection["reason"]
    named = {"type": "reply", "source": "essayist", "target": "critic"}
    assert json.loads(rejection["content"]).items() >= named.items()


async def test_send_fits_its_records_and_names_an_event_that_cannot(guest, services, tmp_path):
    profiles = [event("profile", f"member {n}", bio=noise(5000)) for n in range(300)]
    profiles.insert(150, event("profile", "rambler", bio=noise(200_000)))
    (tmp_path / "profiles.jsonl").write_bytes(json_lines(profiles))
    log = services.send(tmp_path / "profiles.jsonl").stderr
    assert re.search(rf"too large for the Kafka topic {guest.prefix}profiles.*rambler", log)
    assert await guest.news() == (300, 0)


@pytest.mark.parametrize("topic", ["retweets", "batches"])
async def test_only_committed_records_count_and_markers_leave_no_lag(guest, topic):
    async def send(events):
        body = streamed(events).encode() if topic == "batches" else events
        await guest.send(producer, topic, body, partition=0)

    async def abort(events):
        await producer.begin_transaction()
        await send(events)
        await asyncio.sleep(0.5)
        assert not (await guest.api.get("/v1/status"))["caught_up"]["events"]
        await producer.abort_transaction()

    star = f"star of {topic}"
    async with guest.owner.producer(transactional_id=topic) as producer:
        await abort(fans("nobody", 7))
        async with producer.transaction():
            await send(fans(star, 3))
        assert await guest.news() == (3, 0)
        await abort([event("erase", star), *fans("nobody", 7)])
        assert await guest.news() == (0, 0)
    await guest.api.caught_up("events", "roots")
    assert (await guest.api.get(f"/v1/accounts/{star}"))["account"] == star


async def test_a_producers_wrong_timestamp_rejects_no_event_and_fixes_none_in_the_future(guest):
    clock = time.time()
    async with guest.owner.producer() as producer:
        timed = [event("retweet", "punctual", "clock", time=int(clock))]
        await guest.send(producer, "retweets", timed, timestamp_ms=int(clock))  # seconds, in error
        await guest.send(producer, "retweets", [event("post", "punctual")])
        next_year = int(clock + 365 * 86_400) * 1000
        await guest.send(producer, "retweets", fans("regretted", 1), timestamp_ms=next_year)
    assert await guest.news() == (3, 0)
    (follow,) = fans("regretted", 1)
    await guest.api.post([follow | {"type": "unfollow"}])
    assert await guest.news() == (1, 0)
    assert (await guest.api.client.get("/v1/accounts/regretted")).status_code == 404


async def test_what_retention_removed_is_reported_as_lost_but_not_what_compaction_did(
    guest, services
):
    async def is_compacted():
        await asyncio.sleep(0.2)
        await guest.send(producer, "follows", b" ", b"filler", partition=0)  # ends a segment
        return json_lines(fans("replaced", 5)) not in await guest.owner.read("follows")

    async def has_a_report():
        return "no longer holds" in str(await guest.latest_rejections(1))

    services.running.pop("gateway").stop()
    async with guest.owner.producer() as producer:
        await guest.send(producer, "follows", fans("replaced", 5), b"key", partition=0)
        await guest.send(producer, "follows", fans("latest", 2), b"key", partition=0)
        await producer.send_and_wait(f"{guest.prefix}follows", None, b"tombstone", partition=0)
        await eventually(is_compacted)
        offset = await guest.send(producer, "retweets", fans("expired", 5), partition=1)
    await guest.owner.expire("retweets", 1, offset + 1)
    services.start("gateway")
    await eventually(has_a_report)
    assert await guest.news() == (2, 1)
    (report,) = await guest.latest_rejections(1)
    assert report["reason"].endswith(f"offsets {offset} to {offset} of {guest.prefix}retweets[1]")


async def test_new_partitions_are_counted_before_anything_has_caught_up(guest):
    await guest.owner.grow(TOPICS, 8)
    async with guest.owner.producer() as producer:
        for n in range(8):
            await guest.send(producer, "retweets", fans(f"message {n}", 10), partition=n)
            await guest.send(
                producer, "batches", streamed(fans(f"batch {n}", 10)).encode(), partition=n
            )
    assert await asyncio.wait_for(guest.news(), 120) == (160, 0)


@pytest.mark.parametrize(
    "missing",
    [right for right in documented_rights() if right[2] not in ("follows", "profiles")],
    ids=" ".join,
)
async def test_each_right_is_needed_and_is_named_when_it_is_missing(broker, redis, prefix, missing):
    operation, kind, name = missing
    owner = Owner(broker, prefix)
    await owner.create({topic: {} for topic in TOPICS}, partitions=1)
    await owner.grant(right for right in documented_rights() if right != missing)
    settings = Settings(
        kafka=broker.address, prefix=prefix, kafka_user=USER, kafka_password=PASSWORD
    )
    cluster, lines = Cluster(settings), json_lines([event("post", "a")])

    async def use_everything():
        async with open_kafka(cluster) as transport, deployment_sink(settings) as sink:
            await sink(validate(decode_lines([lines])).events)
            matrix = matrix_app(transport, MatrixStage(RedisStore(redis.url, prefix), settings))
            await together(run_gateway(cluster, transport), matrix.run())

    with pytest.raises(UnavailableError) as refusal:
        await asyncio.wait_for(use_everything(), 60)
    assert prefix + name in str(refusal.value)
    assert re.search(rf"the right (Read or )?{operation} on (the {kind}|it)", str(refusal.value))


async def test_a_missing_topic_is_named(broker, prefix):
    owner = Owner(broker, prefix)
    await owner.create({topic: {} for topic in TOPICS if topic != "follows"})
    await owner.grant(documented_rights())
    settings = Settings(
        kafka=broker.address, prefix=prefix, kafka_user=USER, kafka_password=PASSWORD
    )
    with pytest.raises(UnavailableError, match=rf"neither see nor create {prefix}follows\. "):
        await Cluster(settings).create_topics()


async def test_a_million_bad_lines_are_rejected_in_bounded_memory(broker, redis, tmp_path):
    def peak_megabytes():
        status = Path(f"/proc/{services.running['gateway'].popen.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1000

    inside = {"FLOCKWATCH_KAFKA": broker.inside_address}
    with Deployment(tmp_path, broker, redis, **inside) as services:
        services.start("gateway", "matrix", "dedup", "api").owner = Owner(broker, services.prefix)
        guest = Guest(services)
        await guest.news()
        async with guest.owner.producer() as producer:
            for body in b"x\n" * 499_000, b"y\n" * 499_000, fans("patient", 3):
                await guest.send(producer, "retweets", body, partition=0)
        assert await guest.news() == (3, 998_000)
        assert "trying again" not in services.running["gateway"].log.read_text()
        assert peak_megabytes() < 600
