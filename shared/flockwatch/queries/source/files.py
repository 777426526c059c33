"""Results of files and tables, computed in memory."""

import importlib
import time
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor

from flockwatch.core.settings import Settings
from flockwatch.model.graph.build import build_graph
from flockwatch.model.graph.graph import Graph
from flockwatch.model.notes import Notes
from flockwatch.model.snapshot.snapshot import EventCounts
from flockwatch.pipeline.build import build_snapshot
from flockwatch.pipeline.inputs import Inputs
from flockwatch.queries.results import Results

# Chooses settings and notes once the graph is known.
type Adapt = Callable[[Graph, Settings], tuple[Settings, Notes]]


def analysed(
    inputs: Inputs, settings: Settings, parts: Collection[str] | None, adapt: Adapt | None
) -> Results:
    """One snapshot of the inputs, with all parts or with some."""
    with ThreadPoolExecutor(1) as background:
        # Importing scikit-learn takes most of a second, so do it beside the first steps.
        slow = ["sklearn.cluster"] if parts is None or "communities" in parts else []
        importing = background.map(importlib.import_module, slow)
        started = time.perf_counter()
        state = inputs.state()
        read = time.perf_counter()
        counts = EventCounts(state.events.height, sum(each.rejected for each in inputs.reports))
        graph = build_graph(state)
        del state
        seconds = {"read": round(read - started, 4), "graph": round(time.perf_counter() - read, 4)}
        if graph.profiles.height or graph.texts.height:
            list(importing)  # topics import other parts of it, which fails while it is half loaded
        settings, notes = adapt(graph, settings) if adapt else (settings, {})
        snapshot = build_snapshot(
            graph,
            settings,
            counts=counts,
            notes=notes,
            only=parts,
            seconds=seconds,
            progress=inputs.progress,
        )
    return Results(snapshot, notes, inputs.reports)
