"""Zeeschuimer's captures: each record wraps a tweet that X's web page loaded."""

import msgspec

from flockwatch.readers.records import decoder
from flockwatch.readers.rows import Rows
from flockwatch.readers.table import QUOTED_NAME
from flockwatch.readers.twitter import graphql

_PLATFORMS = ("twitter.com", "x.com")


class _Item(msgspec.Struct, gc=False):
    source_platform: str
    data: msgspec.Raw
    timestamp_collected: int | float | str | None = None


_decode = decoder(_Item)


def add_record(rows: Rows, text: bytes) -> None:
    """Add the events of one item."""
    item = _decode(text)
    if item.source_platform in _PLATFORMS:
        rows.collected = str(item.timestamp_collected or "") or None
        graphql.add_tweet(rows, item.data)
    else:
        rows.reject(
            f"captured from {item.source_platform[:QUOTED_NAME]}; only Twitter/X can be read"
        )
