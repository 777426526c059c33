"""Small tables that go with the events, such as labels, saved in any way that an edge list is."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from flockwatch.core.errors import InputError
from flockwatch.core.progress import silent
from flockwatch.readers.refusals import refuse_binary
from flockwatch.readers.stream import file_blocks, peek
from flockwatch.readers.table import ERROR, LINE, column_names, plain
from flockwatch.readers.text import as_utf8
from flockwatch.readers.text_tables import text_table


def read_side_table(path: Path, needed: Sequence[str]) -> pl.DataFrame:
    """The trimmed cells as text, and `line`. The `needed` columns keep their spelling."""
    try:
        table = _cells(path, {plain(name): name for name in needed})
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    for line, reason in table.select(LINE, ERROR).drop_nulls().head(1).rows():
        raise InputError(f"{path}, line {line}: {reason}")
    return table.select(pl.exclude(LINE, ERROR).str.strip_chars().replace("", None), line=LINE)


def _cells(path: Path, needed: dict[str, str]) -> pl.DataFrame:
    head, blocks = peek(as_utf8(*peek(file_blocks(path, silent)), notes=[]))
    refuse_binary(head)
    table = text_table(blocks, lambda names: needed.keys() <= set(names))
    if not (table.header and needed.keys() <= set(column_names(table.header))):
        raise InputError(f"it needs the columns {', '.join(needed.values())}")
    schema = {LINE: pl.Int64, ERROR: pl.String} | dict.fromkeys(
        column_names(table.header), pl.String
    )
    frames = [pl.DataFrame(schema=schema), *table.frames]
    return pl.concat(frames, how="diagonal").rename(needed).drop("line", strict=False)
