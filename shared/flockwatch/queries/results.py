"""What every question is answered from."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace

import polars as pl

from flockwatch.core.settings import Settings
from flockwatch.model.notes import Notes
from flockwatch.model.snapshot.snapshot import Snapshot, SnapshotInfo
from flockwatch.model.snapshot.tables import is_reference, shown_name
from flockwatch.pipeline.importing import ImportReport


@dataclass(frozen=True, eq=False, repr=False)
class Results:
    """A snapshot, with what users have set and what its inputs held."""

    snapshot: Snapshot
    notes: Notes = field(default_factory=dict)
    reports: Sequence[ImportReport] = ()


def settings_of(info: SnapshotInfo, otherwise: Settings | None = None) -> Settings:
    """The settings that shaped a snapshot. Any that it did not record come from `otherwise`."""
    known = {setting.name for setting in fields(Settings)}
    recorded = {name: value for name, value in info.settings.items() if name in known}
    return replace(otherwise or Settings(), **recorded)


def with_ids(snapshot: Snapshot, table: pl.DataFrame) -> pl.DataFrame:
    """`table` with an `account` for its `row`, and an id in `x` for each `x_row`."""
    ids, rows = snapshot.accounts["account"], list(filter(is_reference, table.columns))
    named = table.with_columns(ids.gather(table[name]).alias(name) for name in rows)
    return named.rename(shown_name)
