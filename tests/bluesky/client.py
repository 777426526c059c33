"""The feed, run against the local server into a sink that keeps its events, or an instance."""

import asyncio
from contextlib import asynccontextmanager, suppress

from flockwatch.core.settings import Settings
from flockwatch.model.events.kinds import Kind
from flockwatch_services.bluesky.cursor import Cursor
from flockwatch_services.bluesky.feed import feed_bluesky
from tests.bluesky.records import did
from tests.support.api import embedded, eventually


def brief(events):
    """(type, source, target) with short names."""
    return [
        (Kind(kind).word, *(end and end.removeprefix("did:plc:") for end in ends))
        for kind, *ends in events["kind", "source", "target"].iter_rows()
    ]


class Client:
    def __init__(self, bluesky, store):
        self.bluesky, self.store = bluesky, store
        self.events, self.times = [], []

    async def sink(self, events, imported=False):
        assert not imported
        self.events += brief(events)
        self.times += events["time"].to_list()

    async def until(self, condition):
        async def holds():
            return self.task.result() if self.task.done() else condition()

        await eventually(holds, 60)

    async def caught_up(self):
        newest = self.bluesky.log[-1][0]
        await self.until(lambda: (saved := Cursor.saved_in(self.store)) and saved.time == newest)


@asynccontextmanager
async def following(bluesky, store, version=2, sink=None, **given):
    settings = Settings(**bluesky.settings(version) | {"bluesky_names": 0} | given)
    client = Client(bluesky, store)
    feed = feed_bluesky(settings, store, sink or client.sink)
    client.task = asyncio.create_task(feed)
    try:
        yield client
    finally:
        client.task.cancel()
        with suppress(asyncio.CancelledError):
            await client.task


class Instance:
    def __init__(self, client, api):
        self.client, self.api = client, api

    async def tell(self, *events):
        """Put events on the stream, and wait until the instance shows them."""
        self.client.bluesky.add(*events)
        await self.client.caught_up()
        await self.api.caught_up()

    async def links(self):
        """{(source, target, weight)} with short names."""
        links = (await self.api.get("/v1/exports/json", table="links"))["links"]
        prefix = len(did(""))
        return {
            (link["source"][prefix:], link["target"][prefix:], link["weight"]) for link in links
        }

    async def everything(self):
        """All exported tables, as text."""
        return str(await self.api.get("/v1/exports/json"))

    async def until_shown(self, name, /, **fields):
        wanted = {"account": did(name), **fields}

        async def is_shown():
            return any(wanted.items() <= row.items() for row in await self.api.all("/v1/rankings"))

        await eventually(is_shown, 60)


@asynccontextmanager
async def instance(bluesky, folder, **given):
    """The feed into an embedded instance, whose own store keeps the cursor."""
    sink = asyncio.get_running_loop().create_future()

    async def hand_over(its_sink):
        sink.set_result(its_sink)

    async with (
        embedded(folder / "data", feeds=[hand_over]) as api,
        following(
            bluesky, api.store, sink=await sink, bluesky_names_for=api.url, **given
        ) as client,
    ):
        yield Instance(client, api)
