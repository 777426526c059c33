"""Holds checked input until all of it has been read, so that a fault in a file stores nothing."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from flockwatch.core.errors import FlockwatchError
from flockwatch.core.paging import discard, file_errors, temporary_file
from flockwatch.model.events.batch import Batch
from flockwatch.model.format.blocks import pack, unpack
from flockwatch.pipeline.importing import ImportReport
from flockwatch.store.problems import IMPORT, set_problem
from flockwatch.store.store import Store

_log = logging.getLogger(__name__)
_WHERE = "a temporary file"
_REPEAT = "a part may be stored, so import it again; stored rows then count once"


class Spool:
    """Batches in a file without a name, which vanishes with the spool or the process."""

    def __init__(self) -> None:
        with file_errors():
            self._file = temporary_file()
        self._sizes: list[int] = []
        self.events = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        discard(self._file)

    def __len__(self) -> int:
        return len(self._sizes)

    def fill(self, batches: Iterable[Batch]) -> None:
        """Their events may also be validated ones, not yet in their stored form.

        In a thread, it ends at the next batch after the spool is closed.
        """
        try:
            for batch in batches:
                block = pack(vars(batch), compression="lz4")
                with file_errors():
                    self._file.write(block)
                    self._file.flush()
                self._sizes.append(len(block))
                self.events += batch.events.height
        except FlockwatchError as error:
            error.args = (f"{error}\nNothing was stored.",)
            raise

    def __iter__(self) -> Iterator[Batch]:
        """The batches in order, one in memory at a time."""
        self._file.seek(0)
        for size in self._sizes:
            yield Batch(**unpack(self._file.read(size), _WHERE).tables)


class Storing:
    """The step from a full spool to the store. If it is cut short, the user learns of it."""

    def __init__(self, spool: Spool, reports: Sequence[ImportReport]) -> None:
        more = f" and {len(reports) - 1} more" if len(reports) > 1 else ""
        self._name = f"{IMPORT} of {Path(reports[0].name).name if reports else 'nothing'}{more}"
        self._spool, self._stored = spool, 0

    def batches(self) -> Iterator[Batch]:
        """Store each before asking for the next."""
        for batch in self._spool:
            yield batch
            self._stored += batch.events.height

    def mark(self, store: Store, ended: bool) -> None:
        """Keep a problem in the store from the start to the end, since a crash can say nothing."""
        if ended:
            set_problem(store, self._name, None)
        elif len(self._spool) > 1:
            set_problem(store, self._name, f"it has not ended; if it was cut short, {_REPEAT}")

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Add to an error how far it came. For any other end, such as Ctrl-C, log that."""
        try:
            yield
        except FlockwatchError as error:
            error.args = (f"{error}. The {self._outcome()}",)
            raise
        except BaseException:
            _log.warning("the %s", self._outcome())
            raise

    def _outcome(self) -> str:
        progress = f"{self._stored:,} of {self._spool.events:,} events"
        return f"{self._name} stopped after {progress}: {_REPEAT}"
