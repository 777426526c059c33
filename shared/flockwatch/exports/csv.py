"""CSV that programs can join on and spreadsheets do not run."""

from pathlib import Path
from typing import IO

import polars as pl
import polars.selectors as cs

from flockwatch.exports.tables import flattened

_FORMULA = r"^(\s*[=+\-@]|[\t\r])"
_NUMBER = r"^-?\d+(\.\d+)?$"


def write_csv(table: pl.DataFrame, destination: Path | IO[bytes]) -> None:
    """Text is verbatim, but for an apostrophe before a formula. Lists are joined with `; `."""
    flat = flattened(table)
    flat.with_columns(_defused(name) for name in flat.select(cs.string()).columns).write_csv(
        destination
    )


def _defused(name: str) -> pl.Expr:
    text = pl.col(name)
    runs = text.str.contains(_FORMULA) & ~text.str.contains(_NUMBER)
    return pl.when(runs).then("'" + text).when(text != "").then(text).alias(name)
