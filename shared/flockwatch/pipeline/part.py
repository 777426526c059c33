"""What a part of a snapshot declares, what it may read, and what it returns.

Each module in `parts/` has one function, `compute`, under the decorator `part`. The builder, the
store's upkeep, erasure, exports and the report all work from that declaration.
"""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from flockwatch.core.settings import Settings
from flockwatch.model.graph.graph import Graph
from flockwatch.model.notes import Notes
from flockwatch.model.snapshot.tables import Columns, Table
from flockwatch.pipeline.previous import Previous


@dataclass(frozen=True)
class Output:
    """What a part adds to the snapshot."""

    columns: pl.DataFrame = field(default_factory=pl.DataFrame)  # a line for each account
    tables: Mapping[str, pl.DataFrame] = field(default_factory=dict)
    summary: Mapping[str, Any] = field(default_factory=dict)  # JSON values that name no account


@dataclass(frozen=True)
class Job:
    """All that a part may read."""

    id: int  # of the snapshot that is being built
    created: int
    graph: Graph
    settings: Settings
    notes: Notes
    previous: Previous
    needed: Mapping[str, Future[Output]]

    def output_of(self, need: str) -> Output:
        """The output of a part that this one needs. It may still be running, so ask late."""
        if need not in self.needed:
            raise TypeError(f"{need} is not among the part's needs")
        return self.needed[need].result()


@dataclass(frozen=True)
class Part:
    """See `part`."""

    compute: Callable[[Job], Output]
    version: int
    needs: Sequence[str]
    columns: Table
    tables: Mapping[str, Table]
    summary: Sequence[str]
    background: bool


def part(
    *,
    version: int,
    needs: Sequence[str] = (),
    columns: Columns | None = None,
    tables: Mapping[str, Table] | None = None,
    summary: Sequence[str] = (),
    background: bool = False,
) -> Callable[[Callable[[Job], Output]], Part]:
    """Declare a part.

    Raise its `version` whenever its output changes: the next recluster then computes it again,
    even if no event has come. `needs` names the parts whose output it reads. `columns` are those
    that it adds to `accounts`, and `summary` names its keys in the snapshot's summary. A
    `background` part runs in a thread beside the others.
    """
    if background and needs:
        raise TypeError("a part that runs in the background cannot wait for others")
    return lambda compute: Part(
        compute, version, needs, Table(columns or {}), tables or {}, summary, background
    )
