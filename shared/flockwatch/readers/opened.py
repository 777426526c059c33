"""What every reader returns."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # a dataclass would resolve a lazy import in its annotations
    import polars as pl


@dataclass(frozen=True)
class OpenedInput:
    """An opened input. `tables` yields raw tables (see `events.validate`) and can be read once."""

    name: str
    format: str
    # What was assumed or passed over. Complete only when `tables` is exhausted.
    notes: list[str]
    tables: Iterator[pl.DataFrame]


def note_once(notes: list[str], note: str) -> None:
    """For what each of a file's tables may have to say."""
    if note not in notes:
        notes.append(note)
