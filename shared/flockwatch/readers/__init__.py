"""Files and data frames in, raw event tables out. A format is recognised by its content.

Importing this package is cheap: the readers load on first use.
"""

from pathlib import Path

lazy import polars as pl

from flockwatch.core.progress import Progress, silent
from flockwatch.readers.opened import OpenedInput
from flockwatch.readers.options import ReadOptions
lazy from flockwatch.readers.recognise import open_frame, open_path

__all__ = ["OpenedInput", "ReadOptions", "read_file", "read_table"]


def read_file(path: Path, options: ReadOptions, progress: Progress = silent) -> OpenedInput:
    """Open a file, an archive's folder, or `-` for standard input.

    This call and the tables raise `InputError` or `LimitError`, naming the file and the cause.
    """
    return open_path(path, options, progress)


def read_table(table: pl.DataFrame, options: ReadOptions) -> OpenedInput:
    """Read a data frame as if it were a file with the same columns. Its first row is line 1."""
    return open_frame(table, options)
