"""From users' files and tables to batches and graphs."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

import polars as pl

from flockwatch.errors import InputError
from flockwatch.events.batch import Batch
from flockwatch.events.times import NO_TIME
from flockwatch.graph.build import build_graph
from flockwatch.graph.graph import Graph
from flockwatch.graph.state import State, state_of
from flockwatch.importing import Import, ImportReport
from flockwatch.progress import Progress, silent
from flockwatch.readers import Source, read_file, read_table
from flockwatch.readers.options import ReadOptions

# A path, a pandas, Polars or Arrow table, or a list of those.
Given: TypeAlias = Any


@dataclass
class Sources:
    """Inputs, how to read them, and whom to tell."""

    given: Given
    options: ReadOptions = field(default_factory=ReadOptions)
    progress: Progress = silent
    on_report: Callable[[ImportReport], None] | None = None
    reports: list[ImportReport] = field(default_factory=list, init=False)

    def imports(self) -> Iterator[Import]:
        """Each input in turn. Read one to its end before asking for the next."""
        items: Sequence[Given] = (
            self.given if isinstance(self.given, list | tuple) else [self.given]
        )
        for item in items:
            current = Import(self._open(item))
            yield current
            self.reports.append(current.report)
            if self.on_report:
                self.on_report(current.report)

    def batches(self) -> Iterator[Batch]:
        """The stored form of all inputs."""
        for current in self.imports():
            yield from current.batches()

    def state(self) -> State:
        """The distinct events of all inputs, which never expire."""
        return state_of(list(self.batches()), NO_TIME)

    def graph(self) -> Graph:
        """The graph of all inputs."""
        return build_graph(self.state())

    def _open(self, item: Given) -> Source:
        if isinstance(item, str | os.PathLike):
            return read_file(Path(item), self.options, self.progress)
        return read_table(_as_polars(item), self.options)


def _as_polars(table: Given) -> pl.DataFrame:
    if isinstance(table, pl.DataFrame | pl.LazyFrame):
        return table.lazy().collect()
    if not hasattr(table, "__arrow_c_stream__"):
        raise InputError(f"cannot read a {type(table).__name__}: give a path or a table")
    return pl.DataFrame(table)
