"""XML text, a column at a time."""

from typing import IO

import polars as pl

_ROWS_AT_ONCE = 50_000  # a rough limit on the text that is held in memory
_NOT_IN_XML = r"[\x00-\x08\x0B\x0C\x0E-\x1F\x{FFFE}\x{FFFF}]"
_REFERENCES = {
    "&": "&amp;",
    "<": "&lt;",
    ">": "&gt;",
    '"': "&quot;",
    "\t": "&#9;",
    "\n": "&#10;",
    "\r": "&#13;",
}


def escaped(text: pl.Expr) -> pl.Expr:
    """Fit for an attribute or an element. What XML cannot hold becomes U+FFFD."""
    return text.str.replace_all(_NOT_IN_XML, "\ufffd").str.replace_many(_REFERENCES)


def write_elements(file: IO[bytes], table: pl.DataFrame, *pieces: pl.Expr) -> None:
    """A line for each row: its pieces, without those that are null."""
    line = pl.concat_str(*pieces, pl.lit("\n"), ignore_nulls=True)
    for rows in table.iter_slices(_ROWS_AT_ONCE):
        file.write(rows.select(line.str.join().cast(pl.Binary)).item())
