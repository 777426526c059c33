"""One snapshot of some files or tables."""

import importlib
import time
import warnings
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any

from flockwatch.core.settings import Settings
from flockwatch.interface.analysis import Analysis
from flockwatch.model.graph.build import build_graph
from flockwatch.model.notes import Notes
from flockwatch.model.snapshot.snapshot import EventCounts, Snapshot
from flockwatch.pipeline.build import build_snapshot
from flockwatch.pipeline.inputs import Given, Inputs
from flockwatch.pipeline.recluster import Reclusterer
from flockwatch.readers.options import ReadOptions
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.notes import read_notes
from flockwatch.store.sqlite import SqliteStore


def analyze(
    source: Given,
    *,
    type: str | None = None,
    account: str | None = None,
    source_column: str | None = None,
    target_column: str | None = None,
    time_column: str | None = None,
    weight_column: str | None = None,
    reverse: bool = False,
    day_first: bool | None = None,
    data: str | Path | None = None,
    **settings: object,
) -> Analysis:
    """Find the communities, influence clusters, segments and ranks in some events.

    `source` is a path, a pandas, Polars or Arrow table, a list of rows, a SciPy sparse matrix, a
    NetworkX graph, or a list of those. With `data`, it is added to that folder, whose communities
    are continued. The other arguments and the `settings`, such as `clusters`, are the flags of
    `flockwatch analyze`. Rejected rows are reported in a warning.
    """
    columns = source_column, target_column, time_column, weight_column
    sources = Inputs(source, ReadOptions(type, account, reverse, *columns, day_first))
    snapshot = analyze_sources(sources, Settings.load(**settings), Path(data) if data else None)
    for report in sources.reports:
        if report.rejected:
            warnings.warn("\n".join(report.lines()), stacklevel=2)
    return Analysis(snapshot.info, snapshot.tables, sources.reports, notes_in(data))


def notes_in(data: str | Path | None) -> Notes:
    """What users have set in a data folder, such as the names of communities."""
    if not data:
        return {}
    with closing(SqliteStore(Path(data))) as store:
        return read_notes(store)


def analyze_sources(sources: Inputs, settings: Settings, data: Path | None) -> Snapshot:
    """`analyze` with its arguments already gathered."""
    if data:
        return _continue_folder(sources, settings, data)
    with ThreadPoolExecutor(1) as background:  # most of a second, beside the first steps
        loading = background.submit(importlib.import_module, "sklearn.cluster")
        return _analyze_in_memory(sources, settings, loading)


def _analyze_in_memory(sources: Inputs, settings: Settings, loading: Future[Any]) -> Snapshot:
    started = time.perf_counter()
    state = sources.state(settings)
    read = time.perf_counter()
    counts = EventCounts(state.events.height, sum(report.rejected for report in sources.reports))
    graph = build_graph(state)
    del state
    seconds = {"read": round(read - started, 4), "graph": round(time.perf_counter() - read, 4)}
    if graph.profiles.height or graph.texts.height:
        loading.result()  # topics import other parts of it, which can fail while it is half loaded
    return build_snapshot(
        graph, settings, counts=counts, seconds=seconds, progress=sources.progress
    )


def _continue_folder(sources: Inputs, settings: Settings, data: Path) -> Snapshot:
    with closing(SqliteStore(data)) as store:
        MatrixStore(store, settings).write_all(sources.batches())
        reclusterer = Reclusterer(store, settings)
        snapshot = reclusterer.run(sources.progress)
        if reclusterer.needs_scrub():
            reclusterer.scrub()
        return snapshot
