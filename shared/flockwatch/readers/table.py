"""Rows and columns, whichever file they came from."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice

import polars as pl

from flockwatch.core.errors import InputError, LimitError

LINE = "#line"
ERROR = "#error"
SEMICOLONS, SPACES = "CSV with semicolons", "text with spaces"
FRAME = "data frame"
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
        # Spreadsheets separate cells by semicolons where the comma is the decimal mark.
        self.decimal_commas = kind == SEMICOLONS
        if header:
            titles = dict(zip(column_names(header), header, strict=True))
            frames = (without_header(frame, titles) for frame in frames)
        rest = (frame for frame in frames if frame.height)
        first = next(rest, pl.DataFrame())
        self.first = first
        self.sample = first.head(SAMPLE_ROWS)
        self.names = [name for name in first.columns if name not in (LINE, ERROR)]
        self.frames: Iterator[pl.DataFrame] = chain([first], rest)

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

    def first_row(self) -> str:
        """Its cells, for a message."""
        cells = (as_text(self.sample[name])[0] or "" for name in self.names[:LISTED_COLUMNS])
        return ", ".join(f"'{cell.strip()[:QUOTED_NAME]}'" for cell in cells)

    def describe(self) -> str:
        """The columns, for a message."""
        if self.header is None:
            return f"the first row is {self.first_row()}"
        more = " and more" if self.names[LISTED_COLUMNS:] else ""
        return f"the columns are {', '.join(map(self.title, self.names[:LISTED_COLUMNS]))}{more}"

    def chosen(self, given: str | None) -> str | None:
        """The column that the user gave by its name or its number, if one was given."""
        if not given:
            return None
        if given.isdecimal() and 0 < int(given) <= len(self.names):
            return self.names[int(given) - 1]
        titles = [title.strip() for title in self.header or ()]
        if titles.count(given) == 1:
            return self.names[titles.index(given)]
        if plain(given) not in self.names:
            raise InputError(f"no column is called '{given}'; {self.describe()}")
        return plain(given)

    def headed(self, at: int = 0) -> InputTable:
        """The table whose header is one of the first rows."""
        header = [as_text(self.sample[name])[at] or "" for name in self.names]
        line = self.sample[LINE][at]
        names = dict(zip(self.names, column_names(header), strict=True))
        frames = (frame.filter(pl.col(LINE) > line).rename(names) for frame in self.frames)
        return InputTable(self.kind, header, frames, line, self.undirected)


def filled(frame: pl.DataFrame, name: str | None, missing: Sequence[str] = MISSING) -> pl.Expr:
    """A column as trimmed text; null where it is empty or there is no such column."""
    return pl.lit(None if name is None else trimmed(frame[name], missing), pl.String)


def trimmed(column: pl.Series, missing: Sequence[str] = MISSING) -> pl.Series:
    """Any column as text, with null for an empty cell."""
    text = as_text(column).str.strip_chars()
    return text.set(text.is_in(["", *missing]), None)


def without_header(frame: pl.DataFrame, titles: Mapping[str, str]) -> pl.DataFrame:
    """Drop the rows that start with the first two titles, which files joined with `cat` repeat."""
    named = list(islice((name for name, title in titles.items() if title), 2))
    same = pl.repeat(bool(named), frame.height, eager=True)
    for name in (*named, *(name for name, title in titles.items() if not title)):
        is_text = frame[name].dtype == pl.String
        same &= frame[name].fill_null("") == titles[name] if is_text else False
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
