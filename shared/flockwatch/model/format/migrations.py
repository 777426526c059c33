"""Brings the blocks of earlier formats up to the current one, wherever they were kept.

What is written here describes released data, and so never changes. For that reason it imports no
schema or setting from the rest of the code.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import polars as pl

from flockwatch.model.format.contents import Contents, DamagedBlockError

# A map of three entries, `format` 1, `meta` and `tables`, with no checksum.
FORMAT_1_START = b"\x83\xa6format\x01\xa4meta"
# The lists in which format 1 kept 64-bit keys as they lie in memory, with nothing around them.
BARE_KEY_LISTS = ("bluesky:posts", "bluesky:accounts")
# In place of a snapshot's mark of erased accounts, which is never negative.
MUST_REWRITE = -1

_FORMAT_1_PARTS = ("pagerank", "communities", "layout", "influence", "segments", "people", "topics")
_FORMAT_1_KINDS = range(10)
_FORMAT_1_PROFILE, _FORMAT_1_ERASE = 7, 9
_FORMAT_1_BATCH: dict[str, dict[str, Any]] = {
    "events": {
        "source": pl.UInt64,
        "target": pl.UInt64,
        "kind": pl.UInt8,
        "named": pl.Boolean,
        "record": pl.UInt64,
        "occurrence": pl.UInt64,
        "time": pl.Int64,
        "weight": pl.Float64,
        "lasting": pl.Boolean,
        "cancelled": pl.Boolean,
        "text": pl.String,
    },
    "names": {"key": pl.UInt64, "network": pl.String, "account": pl.String, "until": pl.Int64},
    "rejections": {
        "identity": pl.UInt64,
        "time": pl.Int64,
        "origin": pl.String,
        "line": pl.Int64,
        "reason": pl.String,
        "content": pl.String,
    },
}


def migrated(contents: Contents, version: int, where: str) -> Contents:
    """The contents of a block of format `version`, as the current format has them."""
    for step in _STEPS[version - 1 :]:
        contents = step(contents, where)
    return contents


def from_bare_keys(block: bytes, where: str) -> Contents:
    """A format 1 block of one of `BARE_KEY_LISTS`, as the current format has it."""
    try:
        keys = np.frombuffer(block, np.uint64)
    except ValueError as error:
        raise DamagedBlockError(where, "it ends in the middle of a key") from error
    return migrated(Contents({"keys": pl.DataFrame({"key": keys})}, {}), 1, where)


def _from_1_to_2(contents: Contents, where: str) -> Contents:
    """A block does not say what it is, but only a batch has a watermark, and so on."""
    tables, meta = contents
    if "watermark" in meta:
        if not _is_format_1_batch(tables):
            # Without a checksum, a damaged column or kind would pass for one from a later release.
            cause = "it has a column or a type of event that format 1 has not"
            raise DamagedBlockError(where, cause)
        events = {"events": _claims_in_time(tables["events"])} if "events" in tables else {}
        return Contents(tables | events, {"batch": True})
    if "entries" in meta:
        return Contents(tables, meta | {"entries": list(map(_catalogue_entry, meta["entries"]))})
    if "erased" in tables:
        return Contents(
            {"accounts": tables["erased"].with_columns(since=pl.lit(0, pl.Int64))}, meta
        )
    return contents


def _claims_in_time(events: pl.DataFrame) -> pl.DataFrame:
    """Format 1 took any handle for a claim, and gave no thought to when it was made.

    A handle that is empty or has the form of an id now claims nothing. An erased id of whose
    profile a stub is left gets an erasure of its own, so that it stays erased whatever the times.
    """
    source, target = pl.col("source"), pl.col("target")
    is_profile = pl.col("kind") == _FORMAT_1_PROFILE
    if not (events["kind"] == _FORMAT_1_PROFILE).any():
        return events
    handle = pl.when(is_profile).then("text").str.json_path_match("$.handle").str.strip_chars()
    unusable = handle.str.contains(r"(?i)^$|^@?(?:[0-9]+$|did:)")
    stubs = events.filter(is_profile, "cancelled", pl.col("record") == 0, source != target)
    erasures = stubs.with_columns(
        kind=pl.lit(_FORMAT_1_ERASE, pl.UInt8), target=source, cancelled=False
    )
    events = events.with_columns(target=pl.when(unusable).then(source).otherwise(target))
    return pl.concat([events, erasures])


def _is_format_1_batch(tables: dict[str, pl.DataFrame]) -> bool:
    if any(dict(table.schema) != _FORMAT_1_BATCH.get(name) for name, table in tables.items()):
        return False
    return "events" not in tables or (tables["events"]["kind"].max() or 0) in _FORMAT_1_KINDS


def _catalogue_entry(entry: dict[str, Any]) -> dict[str, Any]:
    """Format 1 recorded neither parts nor settings, but its summaries hold some of the settings."""
    summary = entry["info"]["summary"]
    influence = summary.get("influence", {})
    settings = summary.get("segments", {}).get("settings", {}) | {
        name: influence[name] for name in ("rule", "level", "rank") if name in influence
    }
    info = entry["info"] | {"parts": dict.fromkeys(_FORMAT_1_PARTS, 1), "settings": settings}
    renamed = {"lists" if name == "lanes" else name: value for name, value in entry.items()}
    # Format 1 could leave an erased account's text in a table's unused bytes.
    return renamed | {"info": info, "erased": MUST_REWRITE if entry.get("erased") else 0}


# The first step reads format 1, and each later one what the step before it returns.
_STEPS: list[Callable[[Contents, str], Contents]] = [_from_1_to_2]
