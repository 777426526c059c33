"""What every reader returns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from flockwatch.core.errors import InputError

if TYPE_CHECKING:  # a dataclass would resolve a lazy import in its annotations
    import polars as pl


@dataclass(frozen=True)
class Column:
    """A column of a table, and what it is read as. One that is not used has no role."""

    title: str
    role: str | None = None


class UnreadableError(InputError):
    """A refused input. If it is a table, it has the `columns` among which a user can choose."""

    def __init__(self, message: str, columns: Sequence[Column] = ()) -> None:
        super().__init__(message)
        self.columns = list(columns)


@dataclass(frozen=True)
class OpenedInput:
    """An opened input. `tables` yields raw tables (see `events.validate`) and can be read once."""

    name: str
    format: str
    # What was assumed or passed over. Complete only when `tables` is exhausted.
    notes: list[str]
    tables: Iterator[pl.DataFrame]
    columns: list[Column] = field(default_factory=list)  # if it is a table


def note_once(notes: list[str], note: str) -> None:
    """For what each of a file's tables may have to say."""
    if note not in notes:
        notes.append(note)
