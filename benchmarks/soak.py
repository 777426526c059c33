"""Memory over a long run: 5,000 events a second with a one-minute window, on Kafka and Redis.

python -m benchmarks.soak [MINUTES]
"""

import asyncio
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import polars as pl
import psutil
import redis

from benchmarks.graphs import planted
from flockwatch.core.settings import Settings
from flockwatch_services.runtime.transport.cluster import Cluster
from tests.support.processes import Deployment
from tests.support.servers import Kafka, Redis

RATE, ACCOUNTS, FOLLOWS = 5000, 20_000, 100_000
SENDS_A_SECOND = 2


async def main(folder: Path, minutes: int) -> None:
    """Every post has a new id; the follows are a fixed set that is sent round and round."""
    graph, random = planted(ACCOUNTS, FOLLOWS, 20), np.random.default_rng(0)
    size, samples = RATE // SENDS_A_SECOND, []

    def body(number: int) -> bytes:
        sources, targets = graph.draw(size * 8 // 10, random)
        ids = number * size + np.arange(len(sources))
        retweets = pl.DataFrame(
            {"type": "retweet", "source": sources, "target": targets, "id": ids}
        )
        deletes = retweets.head(size // 10).with_columns(type=pl.lit("delete"))
        chosen = (number * size // 10 + np.arange(size // 10)) % FOLLOWS
        ends = {"source": graph.sources[chosen], "target": graph.targets[chosen]}
        follows = pl.DataFrame({"type": "follow", **ends, "id": -1 - chosen})
        return pl.concat([retweets, deletes, follows]).write_ndjson().encode()

    with (
        Kafka(folder / "kafka") as kafka,
        Redis(folder / "redis") as server,
        Deployment(folder, kafka, server, FLOCKWATCH_WINDOW=60 / 86_400).start() as services,
    ):
        api, client = services.api(), redis.Redis.from_url(server.url)
        await api.caught_up()
        processes = {name: psutil.Process(p.popen.pid) for name, p in services.running.items()}
        cluster, started = Cluster(Settings(kafka=kafka.address)), time.monotonic()
        async with cluster.producer() as producer:
            for number in range(minutes * 60 * SENDS_A_SECOND):
                await asyncio.sleep(started + number / SENDS_A_SECOND - time.monotonic())
                await producer.send(f"{services.prefix}retweets", body(number))
                if number % (5 * SENDS_A_SECOND) == 0:
                    services.check_alive()
                    used = {name: process.memory_info().rss for name, process in processes.items()}
                    used["Redis"] = client.info("memory")["used_memory"]
                    samples.append({"minute": number // SENDS_A_SECOND // 300 * 5, **used})
        status = await api.caught_up()
    table = pl.DataFrame(samples).group_by("minute", maintain_order=True).mean()
    with pl.Config(tbl_rows=-1, float_precision=0, tbl_hide_column_data_types=True):
        print(
            "Mean MB in the five minutes from each", table.with_columns(pl.exclude("minute") / 1e6)
        )
    print(f"{status['received']:,} events received; now {status['events']}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 30))
