"""Tables that move to temporary files while memory is tight.

Such a table is an ordinary DataFrame whose buffers are mapped from the file. Only the pages that
are read become resident, and only until `release_pages`. The files have no name, so each vanishes
with its table, also in a crash.
"""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, cast

import numpy as np
import polars as pl
lazy import pyarrow as pa

from flockwatch.core.capacity import is_tight
from flockwatch.core.errors import UnavailableError
from flockwatch.core.resident import map_file, release_pages

_VIEW_BYTES = 16  # that Polars holds for each text beside its letters, even for a null
_SMALLEST_FILE = 1 << 20  # a rough size, under which a column is not worth a file of its own
_SLICE_BYTES = 4 << 20  # a rough size: a small share of any limit, and worth a query's fixed cost
_SLACK = 1.5  # times its size that a table may take in a file: a rough figure that saves a copy

_folder: Path | None = None


@contextmanager
def paging_to(folder: Path) -> Iterator[None]:
    """Put the files here, and not in the system's temporary folder, which may be in memory."""
    global _folder
    earlier, _folder = _folder, folder
    try:
        yield
    finally:
        _folder = earlier


def temporary_file() -> IO[bytes]:
    """A file without a name."""
    return tempfile.TemporaryFile(dir=_folder)


def discard(file: IO[bytes]) -> None:
    """Close a temporary file, even if what a full disk refused is still in its buffer."""
    with suppress(OSError):
        file.close()


def is_worth_paging(size: int) -> bool:
    """Whether so many bytes should get a file of their own now."""
    return size >= _SMALLEST_FILE and is_tight()


def size_of(table: pl.DataFrame) -> int:
    """About the bytes that a table takes."""
    texts = table.height * table.dtypes.count(pl.String())
    return int(table.estimated_size()) + _VIEW_BYTES * texts


def set_aside(tables: Iterable[pl.DataFrame]) -> list[pl.DataFrame]:
    """The tables. Those that come once memory is tight go to one file, each as it comes."""
    kept: list[pl.DataFrame] = []
    ends: list[int] = []
    with ExitStack() as opened:
        file: IO[bytes] | None = None
        for table in tables:
            if file is None and not (table.height and is_tight()):
                kept.append(table)
                continue
            with file_errors():
                if file is None:
                    opened.callback(discard, file := temporary_file())
                ends.append(_write(table, file))
            del table
            release_pages()
        with file_errors():
            return kept + (_mapped(file, ends) if file else [])


def paged(table: pl.DataFrame) -> pl.DataFrame:
    """The table in one chunk. While memory is tight, its large columns are in files."""
    return pl.DataFrame([paged_column(column) for column in table])


def paged_column(column: pl.Series) -> pl.Series:
    """`paged` for one column."""
    if not is_worth_paging(size_of(column.to_frame())):
        return column.rechunk()
    return set_aside([column.to_frame()])[0].to_series().rechunk()


def in_parts(table: pl.DataFrame, heights: Sequence[int]) -> Iterator[pl.DataFrame]:
    """Slices of these heights, or else the whole. Only one is resident at a time."""
    start = 0
    for height in heights or [table.height]:
        yield table.slice(start, height)
        release_pages()
        start += height


def slices(table: pl.DataFrame, text: str, size: int = _SLICE_BYTES) -> Iterator[pl.DataFrame]:
    """The table in slices of about `size` bytes, of which only one is resident at a time.

    The column `text` holds most of its bytes. An empty table has one slice.
    """
    start = 0
    while True:
        ahead = table.slice(start, size // _VIEW_BYTES // table.width)
        sizes = ahead[text].str.len_bytes().fill_null(0).to_numpy().cumsum(dtype=np.int64)
        rows = int(sizes.searchsorted(size)) + 1
        yield ahead.head(rows)
        release_pages()
        if (start := start + min(rows, ahead.height)) >= table.height:
            return


def compacted(table: pl.DataFrame) -> pl.DataFrame:
    """A copy whose texts no longer keep alive those that were filtered away."""
    return pl.DataFrame([column + "" if column.dtype == pl.String else column for column in table])


@contextmanager
def file_errors() -> Iterator[None]:
    """A full disk or too many open files may pass."""
    try:
        yield
    except OSError as error:
        raise UnavailableError(f"cannot write a temporary file: {error}") from error


def _write(table: pl.DataFrame, file: IO[bytes]) -> int:
    """Append a table as an Arrow stream. Returns where it ends."""
    columns = table.rechunk().to_arrow(compat_level=pl.CompatLevel.newest())
    if columns.get_total_buffer_size() > _SLACK * size_of(table):
        columns = compacted(table).rechunk().to_arrow(compat_level=pl.CompatLevel.newest())
    with pa.ipc.new_stream(file, columns.schema) as stream:
        stream.write_table(columns)
    file.flush()
    return file.tell()


def _mapped(file: IO[bytes], ends: list[int]) -> list[pl.DataFrame]:
    whole = pa.py_buffer(map_file(file.fileno()))
    streams = (whole[start:end] for start, end in zip([0, *ends], ends, strict=False))
    tables = [pl.from_arrow(pa.ipc.open_stream(s).read_all(), rechunk=False) for s in streams]
    release_pages()
    return cast(list[pl.DataFrame], tables)
