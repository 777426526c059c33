"""One snapshot of some files or tables."""

import time
from contextlib import closing
from pathlib import Path

from flockwatch.graph.build import build_graph
from flockwatch.readers.options import ReadOptions
from flockwatch.settings import Settings
from flockwatch.snapshot.build import build_snapshot
from flockwatch.snapshot.recluster import Reclusterer
from flockwatch.snapshot.snapshot import EventCounts, Snapshot
from flockwatch.sources import Given, Sources
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.sqlite import SqliteStore


def analyze(
    source: Given, *, type: str | None = None, data: str | Path | None = None, **settings: object
) -> Snapshot:
    """Analyse paths or tables. With `data`, add to that folder and continue its communities."""
    sources = Sources(source, ReadOptions(type=type))
    return analyze_sources(sources, Settings.load(**settings), Path(data) if data else None)


def analyze_sources(sources: Sources, settings: Settings, data: Path | None) -> Snapshot:
    """`analyze` with its arguments already gathered."""
    if data:
        return _continue_folder(sources, settings, data)
    started = time.perf_counter()
    state = sources.state()
    read = time.perf_counter()
    counts = EventCounts(state.events.height, sum(report.rejected for report in sources.reports))
    graph = build_graph(state)
    del state
    seconds = {"read": round(read - started, 4), "graph": round(time.perf_counter() - read, 4)}
    return build_snapshot(
        graph, settings, counts=counts, seconds=seconds, progress=sources.progress
    )


def _continue_folder(sources: Sources, settings: Settings, data: Path) -> Snapshot:
    with closing(SqliteStore(data)) as store:
        matrix = MatrixStore(store, settings.window)
        start = matrix.position().get(0, 0)
        for offset, batch in enumerate(sources.batches(), start + 1):
            matrix.write(batch, {0: offset})
        matrix.compact()
        return Reclusterer(store, settings).run(sources.progress)
