"""The feed, run against the local server with a sink that keeps what it is given."""

import asyncio
from contextlib import asynccontextmanager, suppress

from flockwatch.core.settings import Settings
from flockwatch.model.events.kinds import Kind
from flockwatch_services.bluesky.cursor import Cursor
from flockwatch_services.bluesky.feed import feed_bluesky
from tests.support.api import eventually


def brief(events):
    """(type, source, target) with short names."""
    return [
        (Kind(kind).word, *(end and end.removeprefix("did:plc:") for end in ends))
        for kind, *ends in events["kind", "source", "target"].iter_rows()
    ]


class Client:
    def __init__(self, bluesky, store):
        self.bluesky, self.store = bluesky, store
        self.events = []

    async def sink(self, events, imported=False):
        assert not imported
        self.events += brief(events)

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
