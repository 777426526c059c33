"""Files and data frames in, raw event tables out. A format is recognised by its content.

Importing this package is cheap: the readers load on first use.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from flockwatch.core.progress import Progress, silent
from flockwatch.readers.opened import OpenedInput
from flockwatch.readers.options import ReadOptions

if TYPE_CHECKING:
    import polars as pl

__all__ = ["OpenedInput", "ReadOptions", "read_file", "read_table"]


def read_file(path: Path, options: ReadOptions, progress: Progress = silent) -> OpenedInput:
    """Open a file, an archive's folder, or `-` for standard input.

    This call and the tables raise `InputError` or `LimitError`, naming the file and the cause.
    """
    from flockwatch.readers.recognise import open_path

    return open_path(path, options, progress)


def read_table(table: pl.DataFrame, options: ReadOptions) -> OpenedInput:
    """Read a data frame as if it were a file with the same columns. Its first row is line 1."""
    from flockwatch.readers.recognise import open_frame

    return open_frame(table, options)
