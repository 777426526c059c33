"""Runs the parts on a graph, and gathers their output into a snapshot."""

import time
from collections.abc import Collection, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import fields
from typing import Any

from flockwatch.analyses.communities.names import NAMES
from flockwatch.core.blas import single_threaded
from flockwatch.core.capacity import check_room, is_tight, spare_bytes
from flockwatch.core.paging import paged
from flockwatch.core.progress import Progress, silent
from flockwatch.core.resident import give_back
from flockwatch.core.settings import ANALYSIS_SETTINGS, Settings
from flockwatch.core.settings.deployment import DEFAULT_WINDOW_DAYS
from flockwatch.model.events.times import now
from flockwatch.model.graph.graph import Graph
from flockwatch.model.graph.matrices import links_table
from flockwatch.model.notes import Notes
from flockwatch.model.snapshot.snapshot import EventCounts, Snapshot, SnapshotInfo, Tables
from flockwatch.pipeline.checks import check_declarations, checked_output
from flockwatch.pipeline.part import Job, Output, Part
from flockwatch.pipeline.previous import Previous
from flockwatch.pipeline.registry import declared_tables, parts

_BYTES_AN_ACCOUNT, _BYTES_A_LINK = 190, 45  # rough figures from the search for communities
_PURPOSE = "analysing the graph"


def build_snapshot(
    graph: Graph,
    settings: Settings,
    *,
    number: int | None = None,
    counts: EventCounts | None = None,
    previous: Snapshot | None = None,
    unchanged: Collection[str] = (),
    notes: Notes | None = None,
    only: Collection[str] | None = None,
    seconds: Mapping[str, float] | None = None,
    progress: Progress = silent,
) -> Snapshot:
    """The snapshot after `previous`, with all parts, or `only` some and those that they need.

    If `previous` is of this very graph, its `unchanged` parts are taken over as they are.
    """
    if number is None:
        number = previous.info.id + 1 if previous else 1
    chosen, created, timings = parts(only), now(), dict(seconds or {})
    check_declarations(chosen)
    earlier = Previous(previous, graph.accounts["key"].to_numpy(), declared_tables(only))
    outputs: dict[str, Future[Output]] = {}

    def run(name: str) -> Output:
        part, started = chosen[name], time.perf_counter()
        if previous and name in unchanged:
            return _output_in(previous, part)
        needed = {need: outputs[need] for need in part.needs}
        job = Job(number, created, graph, settings, notes or {}, earlier, needed)
        try:
            if is_tight():
                give_back()
            check_room(needed_bytes / 2, _PURPOSE)  # what even a modest part takes
            output = _paged(checked_output(part, part.compute(job), graph.size))
        except Exception as error:
            error.add_note(f"in the part {name}")
            raise
        timings[name] = round(time.perf_counter() - started, 4)
        return output

    needed_bytes = analysis_bytes(graph.size, sum(links.nnz for links in graph.links.values()))
    if graph.size and chosen.keys() - unchanged:
        check_room(needed_bytes + spare_bytes() / 2, _PURPOSE)
    # Side by side, the peaks of two parts could add up.
    is_roomy = not is_tight(2 * needed_bytes)
    beside = {name for name, part in chosen.items() if part.background and is_roomy}
    order = sorted(chosen, key=beside.__contains__)
    awaited = {need for part in chosen.values() for need in part.needs}
    # The parts have threads of their own, and no sum may depend on how many BLAS would use.
    with single_threaded(), ThreadPoolExecutor(1) as background:
        for name in sorted(chosen, key=lambda name: name not in awaited):
            outputs[name] = background.submit(run, name) if name in beside else Future()
        for done, name in enumerate(order):
            progress("Analysing", done, len(order))
            if name not in beside:
                outputs[name].set_result(run(name))
            outputs[name].result()
    progress("Analysing", len(order), len(order))

    tables = Tables(accounts=graph.accounts, links=links_table(graph.links))
    summary: dict[str, Any] = {}
    for name in sorted(chosen, key=lambda name: chosen[name].background):
        output = outputs[name].result()
        tables |= output.tables
        tables["accounts"] = tables["accounts"].with_columns(*output.columns)
        summary |= output.summary
    info = SnapshotInfo(
        id=number,
        created=created,
        accounts=graph.size,
        links=tables["links"].height,
        events=counts or EventCounts(),
        seconds=timings,
        summary=summary,
        parts={name: part.version for name, part in chosen.items()},
        settings=shaping_settings(settings),
    )
    return Snapshot(info, tables)


def analysis_bytes(accounts: int, links: int) -> int:
    """About the memory that the most demanding part takes."""
    return _BYTES_AN_ACCOUNT * accounts + _BYTES_A_LINK * links


def shaping_settings(settings: Settings) -> dict[str, Any]:
    """The settings on which a snapshot depends."""
    names = [setting.name for group in ANALYSIS_SETTINGS for setting in fields(group)]
    window = DEFAULT_WINDOW_DAYS if settings.window is None else settings.window
    return {"window": window} | {name: getattr(settings, name) for name in names}


def shaping_notes(notes: Notes) -> Notes:
    """The notes that call for a new snapshot. Names are put in when a snapshot is read."""
    return {subject: fields for subject, fields in notes.items() if subject != NAMES}


def _paged(output: Output) -> Output:
    tables = {name: paged(table) for name, table in output.tables.items()}
    return Output(paged(output.columns), tables, output.summary)


def _output_in(snapshot: Snapshot, part: Part) -> Output:
    tables = {name: snapshot.tables[name] for name in part.tables if name in snapshot.tables}
    summary = {key: value for key, value in snapshot.info.summary.items() if key in part.summary}
    return Output(snapshot.accounts.select(part.columns.schema.names()), tables, summary)
