"""Look-ups on one API worker with a million accounts, also while a snapshot is published.

python -m benchmarks.serving
"""

import asyncio
import random
import socket
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
import uvloop
from msgspec import structs

from benchmarks.stream import EDGES, retweets
from flockwatch.core.settings import Settings
from flockwatch.pipeline.inputs import Inputs
from flockwatch.pipeline.offline import add_while_stopped
from flockwatch.pipeline.recluster import Reclusterer
from flockwatch.store.redis import RedisStore
from flockwatch.store.snapshots import SnapshotStore
from tests.support.processes import Deployment
from tests.support.servers import Kafka, Redis

RATE, SECONDS, CONNECTIONS = 3000, 15, 32


async def load(url: str, paths: list[str], rate: float, done: Callable[[], bool]) -> str:
    """Requests are due on a fixed schedule and timed from then, so a stall hides nothing."""
    host, port = url.removeprefix("http://").split(":")
    waits, errors, started = [], 0, time.perf_counter()

    async def connection(number: int) -> None:
        nonlocal errors
        reader, writer = await asyncio.open_connection(host, int(port), family=socket.AF_INET)
        while not done():
            due = started + number / rate
            await asyncio.sleep(due - time.perf_counter())
            writer.write(
                f"GET {paths[number % len(paths)]} HTTP/1.1\r\nHost: {host}\r\n\r\n".encode()
            )
            head = await reader.readuntil(b"\r\n\r\n")
            await reader.readexactly(int(head.split(b"content-length: ")[1].split(b"\r")[0]))
            waits.append(time.perf_counter() - due)
            errors += not head.startswith(b"HTTP/1.1 200")
            number += CONNECTIONS
        writer.close()

    await asyncio.gather(*map(connection, range(CONNECTIONS)))
    median, slow, worst = np.percentile(waits, [50, 99, 100]) * 1000
    served = len(waits) / (time.perf_counter() - started)
    return (
        f"{served:,.0f} a second, {errors} errors; "
        f"median {median:.1f} ms, 99th percentile {slow:.1f} ms, worst {worst:.0f} ms"
    )


async def main(folder: Path) -> None:
    """The next snapshot is computed beforehand, so that its cost to the API alone is measured."""
    with (
        Kafka(folder / "kafka") as kafka,
        Redis(folder / "redis") as server,
        Deployment(folder, kafka, server) as services,
    ):
        store, settings, table = (
            RedisStore(server.url, services.prefix),
            Settings(),
            retweets(EDGES),
        )
        add_while_stopped(store, Inputs(table).batches())
        snapshot = Reclusterer(store, settings).run()
        snapshots = SnapshotStore(store)
        following = snapshots.write(replace(snapshot, info=structs.replace(snapshot.info, id=2)))
        paths = [
            f"/v1/accounts/{name}" for name in snapshot.accounts["account"].sample(40_000, seed=0)
        ]
        ids = snapshot.tables["communities"]["community"].to_list()
        paths += [f"/v1/communities/{random.choice(ids)}" for _ in range(10_000)]
        random.shuffle(paths)
        del snapshot
        api = services.start("api").api()
        print(f"{(await api.get('/v1/rankings'))['total']:,} accounts")

        def after(seconds: float) -> Callable[[], bool]:
            end = time.perf_counter() + seconds
            return lambda: time.perf_counter() > end

        await load(api.url, paths, RATE / 3, after(3))
        print("steady:    ", await load(api.url, paths, RATE, after(SECONDS)))
        catalogue = snapshots.catalogue()
        both = structs.replace(catalogue, entries=[*catalogue.entries, following])
        asyncio.get_running_loop().call_later(2, snapshots.publish, both)
        print("publishing:", await load(api.url, paths, RATE, after(SECONDS)))
        assert (await api.get("/v1/rankings"))["snapshot"] == 2


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        uvloop.run(main(Path(scratch)))
