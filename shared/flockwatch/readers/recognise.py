"""Tells a file's container from its first bytes, and puts the file's name on every error."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path

import polars as pl

from flockwatch.errors import InputError, LimitError
from flockwatch.progress import Progress
from flockwatch.readers.delimited import delimited_table
from flockwatch.readers.dictionaries import dictionary_table, has_dictionaries
from flockwatch.readers.json_formats import read_json
from flockwatch.readers.options import ReadOptions
from flockwatch.readers.records import is_json, records_of
from flockwatch.readers.source import Source
from flockwatch.readers.stream import file_blocks, whole_lines
from flockwatch.readers.table import ERROR, LINE, Table, column_names
from flockwatch.readers.table_formats import is_header, read_rows
from flockwatch.readers.text import as_utf8, encoding_of


def open_path(path: Path, options: ReadOptions, progress: Progress) -> Source:
    """See `read_file`."""
    name = "standard input" if str(path) == "-" else str(path)
    notes: list[str] = []
    with _naming(name):
        format_, tables = _read_file(path, options, notes, progress)
    return Source(name, format_, notes, _named(name, tables))


def open_frame(frame: pl.DataFrame, options: ReadOptions) -> Source:
    """See `read_table`."""
    name = "the table"
    notes: list[str] = []
    named = frame.rename(dict(zip(frame.columns, column_names(frame.columns), strict=True)))
    named = named.with_row_index(LINE, 1).with_columns(
        pl.col(LINE).cast(pl.Int64), pl.lit(None, pl.String).alias(ERROR)
    )
    with _naming(name):
        format_, tables = read_rows(
            Table("data frame", frame.columns, named.iter_slices(1_000_000)), options, notes
        )
    return Source(name, format_, notes, _named(name, tables))


def _read_file(
    path: Path, options: ReadOptions, notes: list[str], progress: Progress
) -> tuple[str, Iterator[pl.DataFrame]]:
    rest = file_blocks(path, progress)
    head = next(rest, b"").removeprefix(codecs.BOM_UTF8)
    if not head or head.isspace():
        raise InputError("it is empty")
    blocks = chain([head], rest)
    if is_json(head):
        return read_json(records_of(head, blocks), options, notes)
    return read_rows(_text_table(head, blocks, options, notes), options, notes)


def _text_table(
    head: bytes, blocks: Iterator[bytes], options: ReadOptions, notes: list[str]
) -> Table:
    encoding = encoding_of(head)
    if not encoding.startswith("utf"):
        notes.append(f"the text is not UTF-8: read as {encoding}")
    lines = whole_lines(as_utf8(blocks, encoding))
    first = next(lines, (1, b""))
    if has_dictionaries(first[1]):
        return dictionary_table(first[1], chain([first], lines))
    return delimited_table(first[1], chain([first], lines), partial(is_header, options))


def _named(name: str, tables: Iterator[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    with _naming(name):
        yield from (table for table in tables if table.height)


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except (InputError, LimitError) as error:
        raise type(error)(f"{name}: {error}") from error
    except OSError as error:
        raise InputError(f"{name}: {error.strerror or error}") from error
