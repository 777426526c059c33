"""Runs every analysis on a graph and gathers the results."""

import importlib
import pkgutil
import time
from collections.abc import Collection, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from graphlib import TopologicalSorter
from types import ModuleType
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from flockwatch.events.times import now
from flockwatch.graph.graph import Graph
from flockwatch.graph.matrices import links_table
from flockwatch.keys import KeyIndex
from flockwatch.progress import Progress, silent
from flockwatch.settings import Settings
from flockwatch.snapshot import parts
from flockwatch.snapshot.part import Job, Part
from flockwatch.snapshot.snapshot import EventCounts, Snapshot, SnapshotInfo


def build_snapshot(
    graph: Graph,
    settings: Settings,
    *,
    number: int | None = None,
    counts: EventCounts | None = None,
    previous: Snapshot | None = None,
    notes: Mapping[str, Mapping[str, str]] | None = None,
    only: Collection[str] | None = None,
    seconds: Mapping[str, float] | None = None,
    progress: Progress = silent,
) -> Snapshot:
    """The snapshot after `previous`, with all parts, or `only` some and those that they need."""
    tables = {"accounts": graph.accounts, "links": links_table(graph.links)}
    known = previous.accounts["key"].to_numpy() if previous else np.empty(0, np.uint64)
    aside: dict[str, Future[Part]] = {}
    job = Job(
        id=(previous.info.id + 1 if previous else 1) if number is None else number,
        created=now(),
        graph=graph,
        settings=settings,
        tables=tables,
        previous=previous,
        previous_rows=KeyIndex.of(known).find(graph.accounts["key"].to_numpy()),
        notes=notes or {},
        aside=aside,
    )
    timings = dict(seconds or {})
    summary: dict[str, Any] = {}
    names = _in_order(only)

    def run(name: str) -> Part:
        started = time.perf_counter()
        part: Part = _module(name).compute(job)
        timings[name] = round(time.perf_counter() - started, 4)
        return part

    def add(part: Part) -> None:
        tables.update(part.tables)
        tables["accounts"] = tables["accounts"].with_columns(part.account_columns)
        summary.update(part.summary)

    # The parts have threads of their own, and no sum may depend on how many BLAS would use.
    with threadpool_limits(1), ThreadPoolExecutor(1) as background:
        needed = {need for name in names for need in _module(name).NEEDS}
        for name in sorted(names, key=lambda name: name not in needed):
            if hasattr(_module(name), "ASIDE"):
                aside[name] = background.submit(run, name)
        for done, name in enumerate(sorted(names, key=aside.__contains__)):
            progress("Analysing", done, len(names))
            add(aside[name].result() if name in aside else run(name))
    progress("Analysing", len(names), len(names))
    links = tables["links"].height
    counts = counts or EventCounts()
    info = SnapshotInfo(job.id, job.created, graph.size, links, counts, timings, summary)
    return Snapshot(info, tables)


@cache
def _module(name: str) -> ModuleType:
    return importlib.import_module(f"{parts.__name__}.{name}")


def _in_order(only: Collection[str] | None) -> list[str]:
    wanted = sorted(
        [m.name for m in pkgutil.iter_modules(parts.__path__)] if only is None else only
    )
    needs: dict[str, Collection[str]] = {}
    while wanted:
        if (name := wanted.pop(0)) not in needs:
            needs[name] = _module(name).NEEDS
            wanted += needs[name]
    return list(TopologicalSorter(needs).static_order())
