"""An xlsx workbook's first sheet with a known header, as an `InputTable`."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import IO

import polars as pl
from openpyxl.cell.text import Text
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS
from openpyxl.xml.functions import iterparse

from flockwatch.core.errors import InputError, LimitError
from flockwatch.readers.options import ReadOptions
from flockwatch.readers.stream import library_errors
from flockwatch.readers.table import (
    ERROR,
    HEAD_ROWS,
    LINE,
    MAX_COLUMNS,
    InputTable,
    column_names,
    header_row,
    rows_at_once,
)
from flockwatch.readers.table_formats import is_header
from flockwatch.readers.tables.columns import is_edge_header
from flockwatch.readers.tables.post_roles import is_post_header

# Excel's own limit.
MAX_SHEET_ROWS = 2**20
# A spreadsheet keeps 15 digits of a number.
_EXACT = 10**15


class _Reader(ExcelReader):
    """Leaves shared strings escaped, as inline ones are. openpyxl would undo half of an escape."""

    def read_strings(self) -> None:
        part = self.package.find(SHARED_STRINGS)  # type: ignore[no-untyped-call]
        if part is None:
            return
        with self.archive.open(part.PartName[1:]) as strings:
            for _, node in iterparse(strings):
                if node.tag == f"{{{SHEET_MAIN_NS}}}si" and (text := Text.from_tree(node)):
                    self.shared_strings.append(text.content)
                    node.clear()


def workbook_table(file: IO[bytes], options: ReadOptions, notes: list[str]) -> InputTable:
    """Without a known header anywhere, the first sheet that has rows."""
    with library_errors("the workbook"), warnings.catch_warnings(action="ignore"):
        reader = _Reader(file, read_only=True, data_only=True, keep_links=False)
        reader.read()
        sheets = reader.wb.worksheets
        for sheet in sheets:
            sheet.reset_dimensions()
        heads = [(sheet, list(islice(_rows(sheet.values), HEAD_ROWS))) for sheet in sheets]
    known = partial(is_header, options)
    found = [(sheet, head, header_row(head, known)) for sheet, head in heads if any(head)]
    if not found:
        raise InputError("the workbook is empty")
    sheet, head, at = min(found, key=lambda candidate: _rank(candidate[1], candidate[2]))
    if len(found) > 1:
        notes.append(f"only the sheet '{sheet.title}' is read")
    header = None if at is None else head[at]
    names = column_names(header or [""] * max(map(len, head)))
    rows = islice(enumerate(_rows(sheet.values), 1), 0 if at is None else at + 1, None)
    return InputTable("xlsx", header, _frames(rows, names), (at or 0) + 1)


def _rank(head: list[list[str]], at: int | None) -> tuple[bool, bool]:
    """A sheet of edges or posts comes before a sheet of accounts, and that before any other."""
    names = [] if at is None else column_names(head[at])
    # Beside a handle and a name, `following` is a count.
    names = [name for name in names if name != "following" or "name" not in names]
    return at is None, not (is_edge_header(names) or is_post_header(names))


def _rows(values: Iterable[Sequence[object]]) -> Iterator[list[str]]:
    with library_errors("the workbook"):
        for line, row in enumerate(values, 1):
            if line > MAX_SHEET_ROWS:
                raise LimitError(f"a sheet has more than {MAX_SHEET_ROWS:,} rows")
            cells = [_text(value) for value in row[:MAX_COLUMNS]]
            while cells and not cells[-1]:
                cells.pop()
            yield cells


def _text(value: object) -> str:
    if isinstance(value, int | float) and abs(value) >= _EXACT:
        return f"{value:.15E}"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    text = "" if value is None else str(value).strip()
    if "_x" in text:  # each escape is a unit of UTF-16, which may be half a character
        return unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text


def _frames(rows: Iterator[tuple[int, list[str]]], names: list[str]) -> Iterator[pl.DataFrame]:
    schema = {LINE: pl.Int64, **dict.fromkeys([ERROR, *names], pl.String)}
    padding = [""] * len(names)
    filled = ((line, "", *(cells + padding)[: len(names)]) for line, cells in rows if cells)
    while batch := list(islice(filled, rows_at_once(len(names)))):
        frame = pl.DataFrame(batch, schema, orient="row")
        yield frame.with_columns(pl.col(pl.String).replace("", None))
