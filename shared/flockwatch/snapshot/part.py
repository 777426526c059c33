"""The contract between the snapshot builder and each analysis.

Every module in `parts/` defines `NEEDS`, the names of the modules that must run before it, and
`compute(job: Job) -> Part`. One that defines `ASIDE` runs in a thread beside the others, and
needs none of them.
"""

from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from flockwatch.arrays import Int32s
from flockwatch.graph.graph import Graph
from flockwatch.settings import Settings
from flockwatch.snapshot.snapshot import Snapshot


@dataclass(frozen=True)
class Job:
    """All that an analysis may read."""

    id: int  # of the snapshot that is being built
    created: int
    graph: Graph
    settings: Settings
    # The tables so far; `accounts` has the columns of the parts that have run.
    tables: Mapping[str, pl.DataFrame]
    previous: Snapshot | None
    # Each account's row in `previous`, or -1.
    previous_rows: Int32s
    # What users have set, such as names: notes[subject][field] is a text.
    notes: Mapping[str, Mapping[str, str]]
    # The parts that run aside. One that needs them waits here, as late as it can.
    aside: Mapping[str, "Future[Part]"]


@dataclass(frozen=True)
class Part:
    """What an analysis adds to the snapshot."""

    account_columns: list[pl.Series] = field(default_factory=list)
    tables: dict[str, pl.DataFrame] = field(default_factory=dict)
    summary: dict[str, Any] = field(default_factory=dict)
