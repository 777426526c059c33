"""The published result of one recluster."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NoReturn

import msgspec
import polars as pl

from flockwatch.core.errors import NotFoundError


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
    parts: dict[str, int] = {}  # the version of each part that it has
    settings: dict[str, Any] = {}  # those that shaped it, as far as they were recorded


class Tables(dict[str, pl.DataFrame]):
    """A snapshot's tables. An earlier snapshot lacks those of a part that came later."""

    def __missing__(self, name: str) -> NoReturn:
        raise NotFoundError(f"this snapshot has no {name}: it was made without that analysis")


@dataclass(frozen=True, eq=False)
class Snapshot:
    """Immutable tables, which `flockwatch.pipeline.parts` declares."""

    info: SnapshotInfo
    tables: Mapping[str, pl.DataFrame]

    @property
    def accounts(self) -> pl.DataFrame:
        """key, network, account, handle, name, and a column for each result about an account."""
        return self.tables["accounts"]
