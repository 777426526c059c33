"""A client for a running API, and an embedded instance inside the test's process."""

import asyncio
import time
from contextlib import asynccontextmanager, closing, suppress

import httpx

from flockwatch.core.settings import Settings
from flockwatch.pipeline.inputs import Inputs
from flockwatch.store.sqlite import SqliteStore
from flockwatch_services.cli.wiring.embedded import run_embedded
from flockwatch_services.runtime.http import address_of, listen
from tests.support.events import json_lines


async def eventually(check, seconds=180, pause=0.05):
    """The first true result of `await check()`."""
    deadline = time.monotonic() + seconds
    while not (result := await check()):
        assert time.monotonic() < deadline, f"{check.__name__} did not come true in {seconds} s"
        await asyncio.sleep(pause)
    return result


class Api:
    def __init__(self, url, check_alive=lambda: None):
        self.url = url
        self.client = httpx.AsyncClient(base_url=url, timeout=120)
        self._check_alive = check_alive

    async def get(self, path, **params):
        answer = await self.client.get(path, params=params)
        assert answer.status_code == 200, answer.text
        return answer.json()

    async def all(self, path, **params):
        """Every item of a paged list."""
        page = await self.get(path, limit=1000, **params)
        items = page["items"]
        while len(items) < page["total"]:
            items += (await self.get(path, limit=1000, offset=len(items), **params))["items"]
        return items

    async def post(self, events):
        answer = await self.client.post("/v1/events", content=json_lines(events))
        assert answer.status_code == 200, answer.text
        return answer.json()

    async def load(self, events):
        """Post events, and wait until the roots and the snapshot show them."""
        await self.post(events)
        return await self.caught_up()

    async def caught_up(self, *stages, pause=0.05):
        """The status, once the stages, or all of them, have caught up."""

        async def has_caught_up():
            self._check_alive()
            answer = await self.client.get("/v1/status")
            if answer.status_code == 503:
                return None
            status = answer.raise_for_status().json()
            problem = status["problems"].get("recluster", "")
            assert "Error(" not in problem, problem  # one of ours may pass; a crash will not
            return all(status["caught_up"][s] for s in stages or status["caught_up"]) and status

        return await eventually(has_caught_up, pause=pause)


@asynccontextmanager
async def embedded(folder, files=(), feeds=(), store=None, **settings):
    settings = Settings(**{"port": 0, "interval": 0.1, **settings})
    with closing(store or SqliteStore(folder)) as store, listen(settings) as listener:
        task = asyncio.create_task(run_embedded(store, settings, listener, Inputs(files), feeds))
        task.add_done_callback(lambda _: listener.close())  # so that no request waits for ever
        api = Api(address_of(listener), lambda: task.done() and task.result())
        api.store = store
        try:
            yield api
        finally:
            await api.client.aclose()
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task
