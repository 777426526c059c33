"""The map and report.html with a million accounts, and the layout beside igraph's.

python -m benchmarks.explorer [peer] [snapshot] [map] [--data DIR]
"""

import argparse
import asyncio
import random
import tempfile
import time
from contextlib import closing
from pathlib import Path

import igraph
import numpy as np
import psutil
from playwright.async_api import async_playwright
from scipy.spatial import KDTree

from benchmarks.graphs import planted
from benchmarks.stream import EDGES, retweets
from flockwatch.core.settings import Settings
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.pipeline.build import build_snapshot
from flockwatch.pipeline.inputs import Inputs
from flockwatch.pipeline.offline import add_while_stopped
from flockwatch.pipeline.recluster import Reclusterer
from flockwatch.queries.results import Results
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.sqlite import SqliteStore
from flockwatch_services.explorer.report import write_report
from tests.explorer.browser import WIDE, launch
from tests.support.processes import Process

# Resolves with the number of accounts, one frame after they were drawn.
DRAWN = """() => new Promise((done) => (function look() {
    const count = document.querySelector(".picture")?.dataset.accounts;
    requestAnimationFrame(count ? () => done(Number(count)) : look);
})())"""
# Reading a pixel back waits until the graphics process has really finished.
FINISHED = """() => {
    const gl = document.querySelector("canvas").getContext("webgl2");
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return performance.now();
}"""


def peer() -> None:
    """Ours is given flockwatch's communities, whose time counts; both are judged by the planted."""
    model = planted(20_000, 200_000, 30)
    graph = model.graph()
    build_snapshot(planted(500, 5000, 5).graph(), Settings(), only=["layout"])  # loads the kernels
    snapshot = build_snapshot(graph, Settings(), only=["layout"])
    igraph.set_random_number_generator(random.Random(0))
    theirs = igraph.Graph(graph.size, np.column_stack(graph.all_links.nonzero()))
    started = time.perf_counter()
    forces = np.array(theirs.layout_fruchterman_reingold().coords)
    results = {
        "igraph, Fruchterman-Reingold": (time.perf_counter() - started, forces),
        "flockwatch, communities included": (
            sum(snapshot.info.seconds.values()),
            snapshot.accounts["x2", "y2"].to_numpy(),
        ),
    }
    for name, (seconds, points) in results.items():
        near = KDTree(points).query(points, 11)[1][:, 1:]
        alike = (model.groups[near] == model.groups[:, None]).mean()
        print(f"{name}: {seconds:.2f} s; {alike:.1%} of ten nearest are of the same planted group")


def stored_snapshot(data: Path) -> Snapshot:
    """The folder is filled on first use."""
    with closing(SqliteStore(data)) as store:
        matrix = MatrixStore(store)
        if not matrix.position():
            add_while_stopped(store, Inputs(retweets(EDGES)).batches())
        return Reclusterer(store, Settings()).run()


def snapshot_costs(data: Path) -> None:
    """What the layout adds to a recluster, and the report to `analyze`."""
    snapshot = stored_snapshot(data)
    info, report = snapshot.info, data / "report.html"
    print(
        f"{info.accounts:,} accounts, {info.links:,} links: layout {info.seconds['layout']:.2f} s"
    )
    started = time.perf_counter()
    write_report(Results(snapshot), report)
    seconds, size = time.perf_counter() - started, report.stat().st_size
    print(f"report.html: {seconds:.2f} s, {size / 1e6:.1f} MB")


async def map_times(data: Path) -> None:
    """Each visit has an empty browser cache. On the first, the server has nothing cached either."""
    with Process(data / "log", "run", "--data", data, "--port", 0) as server:
        status = await server.api().caught_up()
        while psutil.Process(server.popen.pid).cpu_percent(2) > 10:
            pass  # the stages are still loading the graph
        print(f"{status['snapshot']['accounts']:,} accounts, drawn without a GPU")
        async with async_playwright() as playwright, await launch(playwright) as browser:
            for visit in "first visit", "second visit", "third visit":
                page = await browser.new_page(viewport=WIDE)
                await page.goto(server.url, wait_until="commit")
                count = await page.evaluate(DRAWN)
                print(
                    f"{visit}: {count:,} on the map after {await page.evaluate(FINISHED):,.0f} ms"
                )
                await page.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["peer", "snapshot", "map"])
    parser.add_argument("--data", type=Path, help="Keeps the large graph between runs.")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        data = given.data or Path(scratch)
        if "peer" in given.parts:
            peer()
        if "snapshot" in given.parts:
            snapshot_costs(data)
        elif "map" in given.parts:
            stored_snapshot(data)
        if "map" in given.parts:
            asyncio.run(map_times(data))


if __name__ == "__main__":
    main()
