"""A few events of a file, by which a user can judge how it was read."""

from collections.abc import Iterable
from typing import Any

import msgspec
import polars as pl

from flockwatch.model.events.jsonlines import encode_lines
from flockwatch.model.events.validate import Checked

EVENTS_A_TYPE = 3  # enough to show a pattern, and all types still fit on a screen


def first_events(tables: Iterable[Checked]) -> list[dict[str, Any]]:
    """The first of each type, in the file's order, as `flockwatch events` prints them."""
    found = pl.DataFrame(schema={"kind": pl.UInt8, "line": pl.Int64, "json": pl.String})
    for events, _ in tables:
        if (first := _first_of_each_type(events)).height:
            lines = first.select("kind", "line", json=encode_lines(first)).cast(found.schema)
            found = _first_of_each_type(pl.concat([found, lines]))
    return list(map(msgspec.json.decode, found.sort("line", maintain_order=True)["json"]))


def _first_of_each_type(events: pl.DataFrame) -> pl.DataFrame:
    return events.filter(pl.int_range(pl.len()).over("kind") < EVENTS_A_TYPE)
