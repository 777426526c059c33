"""Rows and columns, whichever file they came from."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice

import polars as pl

from flockwatch.core.errors import LimitError

LINE = "#line"
ERROR = "#error"
# How far down a header is looked for, below titles and comments.
HEAD_ROWS = 200
# The rows whose values show what a column holds: a round number.
SAMPLE_ROWS = 1000
# So many rows above a header may be as wide as it and still be titles.
_TITLES_LIKE_ROWS = 5
# Rough limits on memory: the widest table, and the cells that are parsed at a time.
MAX_COLUMNS = 2_000
_CELLS_AT_ONCE = 4_000_000
# From here on a float cannot hold every whole number, so an id may have lost digits.
EXACT_IN_FLOAT, _EXACT_IN_FLOAT32 = 2**53, 2**24
# So that a message stays readable, it quotes this many characters of a name or a value, and lists
# this many columns.
QUOTED_NAME, QUOTED_VALUE, LISTED_COLUMNS = 40, 60, 12
# How R, pandas, spreadsheets and databases write that a value is missing.
MISSING = ("NA", "N/A", "n/a", "#N/A", "NaN", "nan", "<NA>", "NULL", "null", "None", r"\N")

# Whether a row, as plain names, is the header of a table that some reader knows.
type IsHeader = Callable[[Sequence[str]], bool]


class InputTable:
    """Frames with the columns `LINE`, `ERROR` and `names`, without blank rows or the header."""

    def __init__(
        self,
        kind: str,
        header: Sequence[str] | None,
        frames: Iterable[pl.DataFrame],
        header_line: int = 1,
        undirected: bool = False,
    ) -> None:
        self.kind = kind
        self.header = header
        self.header_line = header_line
        self.undirected = undirected
        if header:
            named = zip(column_names(header), header, strict=True)
            titles = {name: title for name, title in named if title}
            frames = (without_header(frame, titles) for frame in frames)
        filled = (frame for frame in frames if frame.height)
        first = next(filled, pl.DataFrame())
        self.sample = first.head(SAMPLE_ROWS)
        self.names = [name for name in first.columns if name not in (LINE, ERROR)]
        self.frames: Iterator[pl.DataFrame] = chain([first], filled)

    def values(self, name: str) -> pl.Series:
        """A column's cells in the first rows, as trimmed text, without the empty ones."""
        values = as_text(self.sample[name]).str.strip_chars().drop_nulls()
        return values.filter(values != "")

    def first_of(self, *names: str) -> str | None:
        """The first of some plain names that is a column."""
        return next((name for name in names if name in self.names), None)

    def title(self, name: str) -> str:
        """A column as the user knows it."""
        place = self.names.index(name)
        given = self.header[place].strip() if self.header else ""
        return f"'{given[:QUOTED_NAME]}'" if given else f"column {place + 1}"


def without_header(frame: pl.DataFrame, titles: Mapping[str, str | None]) -> pl.DataFrame:
    """Drop the rows that start with the columns' titles, which files joined with `cat` repeat."""
    same = pl.repeat(bool(titles), frame.height, eager=True)
    for name, title in islice(titles.items(), 2):
        same &= frame[name].eq_missing(title) if frame[name].dtype == pl.String else False
        if not same.any():
            return frame
    return frame.filter(~same)


def rows_at_once(width: int) -> int:
    """How many rows of a table make one frame."""
    if width > MAX_COLUMNS:
        raise LimitError(f"it has more than {MAX_COLUMNS:,} columns")
    return _CELLS_AT_ONCE // (width + 1)


def plain(name: str) -> str:
    """A column's name without case, spaces or punctuation."""
    return re.sub(r"[\W_]", "", name.casefold())


def column_names(header: Sequence[str]) -> list[str]:
    """Distinct plain names; an unnamed or repeated column is named by its place."""
    names: dict[str, None] = {}
    for place, name in enumerate(map(plain, header), 1):
        names[name if name and name not in names else f"#{place}"] = None
    return list(names)


def header_row(rows: Sequence[Sequence[str]], is_header: IsHeader) -> int | None:
    """The place of the first row that is a header, unless rows of data stand above it."""
    for at, row in enumerate(rows):
        if is_header([plain(cell) for cell in row]):
            alike = sum(len(above) == len(row) and all(above) for above in rows[:at])
            return at if alike <= _TITLES_LIKE_ROWS else None
    return None


def as_text(column: pl.Series) -> pl.Series:
    """Any column as text. A whole float has no `.0`; one too large to be exact looks rounded."""
    if column.dtype.is_float():
        exact = column.abs() < (_EXACT_IN_FLOAT32 if column.dtype == pl.Float32 else EXACT_IN_FLOAT)
        number = pl.lit(column.fill_nan(None))
        whole = number.cast(pl.Int64, strict=False).cast(pl.String)
        rounded = pl.format("{}E+{}", *_mantissa_and_exponent(number.abs()))
        text = pl.when(~exact).then(rounded).when(number % 1 == 0).then(whole)
        return pl.select(text.otherwise(number.cast(pl.String)).alias(column.name)).to_series()
    if isinstance(column.dtype, pl.List | pl.Array) and not column.dtype.inner.is_nested():
        return column.cast(pl.List(pl.String)).list.join("\n")
    if column.dtype.is_nested() or column.dtype in (pl.Object, pl.Duration, pl.Binary):
        return pl.Series(
            column.name, [_object_text(value) for value in column.to_list()], pl.String
        )
    return column.cast(pl.String)


def _mantissa_and_exponent(number: pl.Expr) -> tuple[pl.Expr, pl.Expr]:
    exponent = number.log10().floor()
    return (number / 10**exponent).round(6), exponent.cast(pl.Int64, strict=False)


def _object_text(value: object) -> str | None:
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    return None if value is None else str(value)
