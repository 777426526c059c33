"""The published result of one recluster."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import msgspec
import polars as pl


class EventCounts(msgspec.Struct, frozen=True):
    """Distinct events stored, messages or rows refused, and events older than the window."""

    accepted: int = 0
    rejected: int = 0
    late: int = 0


class SnapshotInfo(msgspec.Struct, frozen=True):
    """What is known of a snapshot without loading its tables."""

    id: int
    created: int  # microseconds since 1970
    accounts: int
    links: int
    events: EventCounts
    seconds: dict[str, float]  # by stage
    summary: dict[str, Any]  # JSON values from the parts, none of which names an account


@dataclass(frozen=True, eq=False)
class Snapshot:
    """Immutable tables. Only `accounts` holds ids and names.

    Any other reference to an account is its place in `accounts`, in an Int32 column called `row`
    or `*_row`. `links` holds source_row, target_row, kind and weight, sorted by kind and rows.
    """

    info: SnapshotInfo
    tables: Mapping[str, pl.DataFrame]

    @property
    def accounts(self) -> pl.DataFrame:
        """key, network, account, handle, name, and a column for each result about an account."""
        return self.tables["accounts"]
