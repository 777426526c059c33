"""Workbooks in which ids stay whole and text is never a formula."""

import io
import traceback
from collections.abc import Mapping
from typing import IO

import polars as pl
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.worksheet import Worksheet

from flockwatch.core.errors import LimitError
from flockwatch.core.files import scratch_folder
from flockwatch.exports.tables import flattened

MAX_ROWS = 1_048_575  # below the header


def write_xlsx(tables: Mapping[str, pl.DataFrame], file: IO[bytes]) -> None:
    """A sheet for each table."""
    for name, table in tables.items():
        if table.height > MAX_ROWS:
            raise LimitError(
                f"a sheet holds {MAX_ROWS:,} rows, and {name} has {table.height:,}: "
                "export another table, one community or the top accounts, or use Parquet"
            )
    packed = io.BytesIO()  # a failed workbook leaves its zip file open, and writes to it later
    try:
        _write_workbook(tables, packed)
    except FileCreateError as error:
        (cause,) = error.args
        traceback.clear_frames(cause.__traceback__)  # closes that zip file while `packed` is open
        raise cause from None
    file.write(packed.getbuffer())


def _write_workbook(tables: Mapping[str, pl.DataFrame], file: IO[bytes]) -> None:
    options = {"constant_memory": True, "use_zip64": True}
    with scratch_folder() as sheets, Workbook(file, options | {"tmpdir": sheets}) as workbook:
        bold = workbook.add_format({"bold": True})
        # So that a cell is still text after it has been edited.
        text = workbook.add_format({"num_format": "@"})
        for name, table in tables.items():
            sheet, flat = workbook.add_worksheet(name), flattened(table)
            for place, (title, dtype) in enumerate(flat.schema.items()):
                is_text = dtype == pl.String
                width = max(len(title) + 4, 24 if is_text else 0)
                sheet.set_column(place, place, width, text if is_text else None)
                sheet.write_string(0, place, title, bold)
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, flat.height, flat.width - 1)
            _write_rows(sheet, flat)


def _write_rows(sheet: Worksheet, table: pl.DataFrame) -> None:
    for line, row in enumerate(table.iter_rows(), 1):
        for place, value in enumerate(row):
            if isinstance(value, str):
                _write_text(sheet, line, place, value)
            elif value is not None:
                sheet.write(line, place, value)


def _write_text(sheet: Worksheet, line: int, place: int, text: str) -> None:
    if text.startswith("<r>"):  # XlsxWriter would copy `<r>…</r>` into the file as markup
        sheet.write_rich_string(line, place, "<", "r", text[2:32_767])
    elif text:
        sheet.write_string(line, place, text)
