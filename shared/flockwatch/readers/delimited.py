"""Delimited text as an `InputTable`: finds the separator and the header, then parses by blocks."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

import polars as pl

from flockwatch.readers.quoting import QuoteRepair
from flockwatch.readers.stream import at_most
from flockwatch.readers.table import (
    ERROR,
    HEAD_ROWS,
    LINE,
    SEMICOLONS,
    SPACES,
    InputTable,
    IsHeader,
    column_names,
    header_row,
    rows_at_once,
)

# In order of preference, since a comma or a space may stand inside another separator's cell.
_KINDS = {"\t": "TSV", ";": SEMICOLONS, "|": "text with bars", ",": "CSV", " ": SPACES}
# A row such as `#climate,#energy` is data.
COMMENT = r"^\s*(?:[#%]+(?:\s|$)|%%|//\s|```|sep=.?$)"
# How SNAP and KONECT start a file that has each undirected edge once.
_UNDIRECTED = r"# Undirected graph\b|% sym\b"
_EXTRA = "#extra"
# Among separators that fit this share of the lines, the order of preference decides.
_FITS_WELL = 0.6
# A number of cells is usual if at least one line in this many has it.
_USUAL_ONE_IN = 5


@dataclass(frozen=True)
class _Layout:
    separator: str
    width: int
    header: list[str] | None = None
    first_line: int = 1


def delimited_table(
    head: bytes, blocks: Iterable[tuple[int, bytes]], is_header: IsHeader, list_expected: bool
) -> InputTable:
    """`blocks` are whole lines of UTF-8, and `head` is the first of them."""
    lines = head_lines(head)
    layout = _layout(lines, is_header, list_expected)
    undirected = bool(re.match(_UNDIRECTED, lines[0]))
    blocks = at_most(blocks, rows_at_once(layout.width))
    kind = _KINDS[layout.separator] if layout.width > 1 else "text"
    return InputTable(
        kind, layout.header, _frames(blocks, layout), layout.first_line - 1, undirected
    )


def head_lines(head: bytes) -> list[str]:
    """The starts of the first lines."""
    lines = (line.rstrip(b"\n") for line in islice(io.BytesIO(head), HEAD_ROWS))
    return [line.decode()[: csv.field_size_limit()] for line in lines]


def _layout(lines: list[str], is_header: IsHeader, list_expected: bool) -> _Layout:
    """The first separator that gives a known header, else the one that splits most lines alike."""
    data = [line for line in lines if line.strip() and not re.match(COMMENT, line)]
    bare = [re.sub(r"^[#%]+ +", "", line) for line in lines]
    layouts = {}
    for separator in _KINDS:
        widths = _widths(data, separator)
        rows = [_cells(line, separator) for line in bare]
        at = header_row(rows, is_header)
        # Prose in a title or comment can look like a header, but is not as wide as the rows.
        if at is not None and (
            len(rows[at]) == max(widths, key=widths.__getitem__, default=0)
            or (separator != " " and bare[at] == lines[at])
        ):
            return _Layout(separator, len(rows[at]), rows[at], at + 2)
        usual = [
            width
            for width, count in widths.items()
            if width > 1 and _USUAL_ONE_IN * count >= widths.total()
        ]
        if usual and not _is_list(widths, separator, list_expected):
            share = sum(widths[width] for width in usual) / widths.total()
            layouts[_Layout(separator, max(usual))] = min(share, _FITS_WELL)
    return max(layouts, key=layouts.__getitem__, default=_Layout("\t", 1))


def _widths(lines: list[str], separator: str) -> Counter[int]:
    """How many rows have each number of cells. A quoted cell may span lines."""
    if separator != " ":
        with suppress(csv.Error):
            rows = [*csv.reader(lines, delimiter=separator, skipinitialspace=True)]
            if len(rows) > 2:  # else a stray quote may have swallowed them
                return Counter(map(len, rows))
    return Counter(len(_cells(line, separator)) for line in lines)


def _is_list(widths: Counter[int], separator: str, expected: bool) -> bool:
    """Whether the lines are single names, some of which hold the separator."""
    mostly = 2 * widths[1] > widths.total()
    if separator == " ":
        return mostly or (expected and widths[1] > 0)
    return mostly and expected


def _cells(line: str, separator: str) -> list[str]:
    line = " ".join(line.split()) if separator == " " else line
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _frames(blocks: Iterable[tuple[int, bytes]], layout: _Layout) -> Iterator[pl.DataFrame]:
    names = column_names(layout.header or [""] * layout.width)
    if layout.separator == " ":
        blocks = ((line, _single_spaced(block)) for line, block in blocks)
    for line, block, errors in QuoteRepair(layout.separator, layout.width).repair(blocks):
        frame = _parse(block, names, layout.separator).with_row_index(LINE, line)
        if line < layout.first_line:
            frame = frame.slice(layout.first_line - line)
        reasons: pl.Expr = pl.when(pl.col(_EXTRA).str.strip_chars() != "").then(
            pl.lit(f"more than {layout.width} cells; quote a cell that holds the separator")
        )
        if errors:
            reasons = pl.col(LINE).replace_strict(errors, default=reasons, return_dtype=pl.String)
        frame = frame.with_columns(pl.col(LINE).cast(pl.Int64), reasons.alias(ERROR)).drop(_EXTRA)
        comments = line == 1 or any(mark in block for mark in b"#%/`")
        yield _without_comments_and_blanks(frame, names, comments)


def _single_spaced(block: bytes) -> bytes:
    block = block.replace(b"\t", b" ")
    while b"  " in block:
        block = block.replace(b"  ", b" ")
    return block.replace(b"\n ", b"\n").removeprefix(b" ")


def _parse(block: bytes, names: list[str], separator: str) -> pl.DataFrame:
    """A row for each line. One column more than the table has catches rows that are too long."""
    return pl.read_csv(
        separator.join([*names, _EXTRA]).encode() + b"\n" + block,
        separator=separator,
        quote_char='"' if b'"' in block else None,
        infer_schema=False,
        truncate_ragged_lines=True,
    )


def _without_comments_and_blanks(
    frame: pl.DataFrame, names: list[str], comments: bool
) -> pl.DataFrame:
    """Drop blank rows and comments."""
    first = pl.col(names[0])
    if frame[names[-1]].has_nulls() or frame[names[0]].str.starts_with(" ").any():
        filled = pl.any_horizontal(pl.col(*names, ERROR).str.contains(r"\S").fill_null(False))
        frame = frame.filter(filled)
    if comments:
        alone = pl.all_horizontal(pl.lit(True), *(pl.col(name).is_null() for name in names[1:]))
        comment = first.str.contains(COMMENT) | (alone & first.str.contains("^[#%]"))
        frame = frame.filter(~comment.fill_null(False))
    return frame
