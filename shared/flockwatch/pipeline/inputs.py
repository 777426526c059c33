"""From users' files and tables to batches and graphs."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from flockwatch.core.capacity import check_room
from flockwatch.core.paging import size_of
from flockwatch.core.progress import Progress, silent
from flockwatch.model.events.batch import Batch
from flockwatch.model.graph.build import build_graph
from flockwatch.model.graph.graph import Graph
from flockwatch.model.graph.state import State, state_of_files
from flockwatch.pipeline.importing import Import, ImportReport
from flockwatch.pipeline.wording import FLAGS, Wording, errors_in
from flockwatch.readers import OpenedInput, read_file
from flockwatch.readers.in_memory import are_records, read_object
from flockwatch.readers.options import ReadOptions

# A path, anything that `in_memory` reads, or a list of those.
type Given = Any
_BYTES_A_ROW = 130  # that the graph is built in, beside each event or name itself; a rough figure


@dataclass
class Inputs:
    """Inputs, how to read them, and whom to tell."""

    given: Given
    options: ReadOptions = field(default_factory=ReadOptions)
    progress: Progress = silent
    on_report: Callable[[ImportReport], None] | None = None
    wording: Wording = FLAGS
    attributes: Given = None  # tables of the user's own columns about accounts
    reports: list[ImportReport] = field(default_factory=list, init=False)

    @property
    def items(self) -> list[Given]:
        """Every file and table that is read."""
        return [*_listed(self.given), *_listed(self.attributes)]

    @property
    def has_only_attributes(self) -> bool:
        """Whether there is nothing that they could belong to."""
        return bool(self.items) and not _listed(self.given)

    def imports(self) -> Iterator[Import]:
        """Each input in turn. Read one to its end before asking for the next."""
        # Beside other inputs, the options are meant for those.
        for_attributes = replace(
            self.options if self.has_only_attributes else ReadOptions(), attributes=True
        )
        for item, options in [
            *((item, self.options) for item in _listed(self.given)),
            *((item, for_attributes) for item in _listed(self.attributes)),
        ]:
            with errors_in(self.wording):
                current = Import(self._open(item, options), in_order=True, wording=self.wording)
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
        files: list[list[Batch]] = []
        rows = 0
        for current in self.imports():
            files.append([])
            for batch in current.unnumbered_batches():
                rows += batch.events.height + batch.names.height
                check_room(_BYTES_A_ROW * rows + size_of(batch.events), "reading the input")
                files[-1].append(batch)
        return state_of_files(files)

    def graph(self) -> Graph:
        """The graph of all inputs."""
        return build_graph(self.state())

    def _open(self, item: Given, options: ReadOptions) -> OpenedInput:
        if isinstance(item, str | os.PathLike):
            return read_file(Path(item), options, self.progress)
        return read_object(item, options)


def _listed(given: Given) -> Sequence[Given]:
    if given is None:
        return []
    is_list = isinstance(given, list | tuple) and not (given and are_records(given))
    return given if is_list else [given]
