"""How fast the Jetstream client reads a local server that sends as fast as it is read.

The stream has the live one's mix without likes, which the client does not ask for. The clock
stops when the cursor of the last frame is saved. The yardstick only receives and parses JSON.
"""

import argparse
import asyncio
import json
import multiprocessing
import random
import socket
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import polars as pl
from websockets.asyncio.client import connect
from websockets.asyncio.server import ServerConnection, serve
from websockets.frames import Frame, Opcode

from flockwatch.core.settings import Settings
from flockwatch.model.events.times import now
from flockwatch.pipeline.inputs import Inputs
from flockwatch.store.sqlite import SqliteStore
from flockwatch_services.bluesky.cursor import Cursor
from flockwatch_services.bluesky.feed import feed_bluesky
from flockwatch_services.cli.wiring.embedded import run_embedded
from flockwatch_services.runtime.http import listen
from tests.bluesky import records
from tests.bluesky.server import PATHS

_WORDS = [f"word{n}" for n in range(20_000)] + ["the", "and", "of"] * 3000
_WARM_UP = 2000


def _event(number: int, start: int, accounts: int, draw: random.Random) -> dict[str, object]:
    actor, other = (f"{int(accounts * draw.random() ** skew):024}" for skew in (1, 4))
    rkey, text = records.tid(start + number), " ".join(draw.choices(_WORDS, k=draw.randint(3, 35)))
    earlier = (other, records.tid(start + draw.randint(0, number)))
    makers = {
        lambda: records.repost(actor, rkey, *earlier): 37,
        lambda: records.post(actor, rkey, text, langs=[draw.choice(["en", "en", "ja"])]): 20,
        lambda: records.reply(actor, rkey, text, earlier): 16,
        lambda: records.quote(actor, rkey, text, earlier): 4,
        lambda: records.follow(actor, rkey, other): 15,
        lambda: records.delete(actor, records.FOLLOW, earlier[1]): 7,
        lambda: records.profile(actor, text[:30]): 1,
    }
    return draw.choices(list(makers), list(makers.values()))[0]()


def _serve(listener: socket.socket, frames: int, start: int, sizes: multiprocessing.Queue) -> None:
    """Frames are made beforehand, so that the server takes next to no time from the client."""
    draw = random.Random(1)
    events = [_event(number, start, frames // 3, draw) for number in range(frames)]
    streams = {
        path: [
            Frame(Opcode.TEXT, records.frame(e, version, n, start + n).encode()).serialize(
                mask=False
            )
            for n, e in enumerate(events)
        ]
        for version, path in PATHS.items()
    }

    async def send(connection: ServerConnection) -> None:
        stream = streams[connection.request.path.partition("?")[0]]
        with suppress(OSError, RuntimeError):  # the warm-up hangs up early
            for first in range(0, frames, 1000):
                connection.transport.write(b"".join(stream[first : first + 1000]))
                await connection.drain()
        await connection.wait_closed()

    async def forever() -> None:
        async with serve(send, sock=listener, compression=None, ping_interval=None) as server:
            sizes.put(sum(map(len, streams[PATHS[2]])) // frames)
            await server.serve_forever()

    asyncio.run(forever())


async def _yardstick(address: str, frames: int) -> float:
    started = time.perf_counter()
    async with connect(address) as connection:
        for _ in range(frames):
            json.loads(await connection.recv())
        return time.perf_counter() - started


async def _client_alone(settings: Settings, store: SqliteStore) -> None:
    async def discard(events: pl.DataFrame, imported: bool = False) -> None:
        """The cursor is still saved."""

    await feed_bluesky(settings, store, discard)


async def _embedded(settings: Settings, store: SqliteStore) -> None:
    with listen(settings) as listener:
        feed = partial(feed_bluesky, settings, store)
        await run_embedded(store, settings, listener, Inputs([]), [feed])


async def _seconds(
    run: Callable[[Settings, SqliteStore], Awaitable[None]], settings: Settings, until: int
) -> float:
    with tempfile.TemporaryDirectory() as folder, closing(SqliteStore(Path(folder))) as store:
        started = time.perf_counter()
        task = asyncio.ensure_future(run(settings, store))
        while (
            not (cursor := await asyncio.to_thread(Cursor.saved_in, store)) or cursor.time < until
        ):
            if (await asyncio.wait([task], timeout=0.02))[0]:
                task.result()
        seconds = time.perf_counter() - started
        task.cancel()
        await asyncio.wait([task])
        await asyncio.get_running_loop().shutdown_default_executor()
        return seconds


def main() -> None:
    """Print frames a second for each way of reading."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=100_000)
    frames, start = parser.parse_args().frames, now()
    listener, sizes = socket.create_server(("127.0.0.1", 0)), multiprocessing.Queue()
    server = multiprocessing.Process(target=_serve, args=(listener, frames, start, sizes))
    server.daemon = True
    server.start()
    print(f"{frames:,} frames of {sizes.get()} bytes on average", flush=True)
    host = f"127.0.0.1:{listener.getsockname()[1]}"

    def settings(version: int, **filters: str) -> Settings:
        addresses = {"jetstream": f"ws://{host}{PATHS[version]}", "bluesky_api": f"http://{host}"}
        return Settings(port=0, bluesky_names=0, **addresses, **filters)

    filtered = settings(2, bluesky_languages="en", bluesky_keywords="word1,word2,#word3")
    cases = {
        "client, version 1": (_client_alone, settings(1)),
        "client, version 2": (_client_alone, settings(2)),
        "client, language and keywords": (_client_alone, filtered),
        "`run --bluesky`, all stages, durable": (_embedded, settings(2)),
    }
    asyncio.run(_seconds(_embedded, settings(2), start + min(_WARM_UP, frames - 1)))
    seconds = asyncio.run(_yardstick(settings(2).jetstream, frames))
    print(f"{'websockets and json.loads alone':40}{frames / seconds:10,.0f} frames/s", flush=True)
    for name, (run, chosen) in cases.items():
        seconds = asyncio.run(_seconds(run, chosen, start + frames - 1))
        print(f"{name:40}{frames / seconds:10,.0f} frames/s", flush=True)


if __name__ == "__main__":
    main()
