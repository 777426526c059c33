"""Progress bars, reports and logs, all on standard error."""

import sys
import threading
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TaskProgressColumn, TextColumn

from flockwatch.pipeline.importing import ImportReport


def say(line: str) -> None:
    """Print a line that may hold users' text, with control characters spelled out."""
    print(_printable(line), file=sys.stderr, flush=True)


class Terminal:
    """Shows a bar for each task while it runs, if standard error is a terminal."""

    def __init__(self) -> None:
        console = Console(stderr=True)
        self._bars = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TaskProgressColumn(),
            console=console,
            transient=True,
            redirect_stdout=False,
            disable=not console.is_terminal,
        )
        self._tasks: dict[str, TaskID] = {}
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._clear()

    def progress(self, task: str, done: float, total: float) -> None:
        """See `flockwatch.progress.Progress`."""
        if total and done >= total:
            self._clear()
            return
        with self._lock:
            if task not in self._tasks:
                self._bars.start()
                self._tasks[task] = self._bars.add_task(_printable(task), total=total or None)
            self._bars.update(self._tasks[task], completed=done)

    def report(self, report: ImportReport) -> None:
        """Say what a file held."""
        self._clear()
        for line in report.lines():
            say(line)

    def _clear(self) -> None:
        with self._lock:
            if self._tasks:
                self._bars.stop()
            while self._tasks:
                self._bars.remove_task(self._tasks.popitem()[1])


def _printable(text: str) -> str:
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
