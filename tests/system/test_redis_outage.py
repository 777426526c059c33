"""While Redis is down or frozen, an API worker stays ready and serves its snapshot."""

import asyncio
from contextlib import contextmanager

import pytest

from flockwatch.store.redis import RedisStore
from flockwatch_services.api import work
from tests.support.api import embedded, eventually
from tests.support.events import event
from tests.support.servers import Redis

pytestmark = pytest.mark.servers
PATHS = (
    "rankings",
    "communities",
    "accounts/star",
    "influence",
    "graph",
    "tables/links",
    "snapshots",
)


@contextmanager
def down(redis):
    redis.kill()
    try:
        yield
    finally:
        redis.start()


async def readiness(api):
    answer = await api.client.get("/readyz")
    return answer.status_code, answer.json()["status"]


async def test_answers_and_the_status_go_on(tmp_path, monkeypatch):
    with Redis(tmp_path, local=True) as redis:
        async with embedded(tmp_path, store=RedisStore(redis.url)) as api:

            async def is_waiting():
                return (found := await readiness(api))[1] == "waiting" and found

            async def answers():
                return [await api.get(f"/v1/{path}") for path in PATHS]

            await api.caught_up()
            with down(redis):
                assert await eventually(is_waiting) == (503, "waiting")  # it has no snapshot yet
            events = [event("retweet", f"fan{number}", "star") for number in range(5)]
            counts = (await api.load([*events, event("repost", "a", "b")]))["events"]
            before = await answers()
            for outage in down, Redis.frozen:
                with outage(redis), monkeypatch.context() as patch:
                    patch.setattr(work, "STORE_SECONDS", 0.5)
                    if outage is down:
                        assert await eventually(is_waiting) == (200, "waiting")
                    # More than a worker has threads for.
                    for status in await asyncio.gather(*(api.get("/v1/status") for _ in range(40))):
                        assert (status["events"], status["lag"]) == (counts, None)
                        assert "store" in status["problems"]
                        assert not any(status["caught_up"].values())
                    assert (await api.client.get("/v1/events/rejected")).status_code == 503
                    assert (await api.client.get("/metrics")).status_code == 200
                    assert (await readiness(api))[0] == 200
                    assert await answers() == before
                assert "store" not in (await api.caught_up())["problems"]
