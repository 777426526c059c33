"""Bluesky's Jetstream, both protocol versions: frames in, raw rows out.

A post, repost or follow has the time in its record key, which is the same however often the record
is sent. Any other event, and a record whose key holds no possible time, has the time when Jetstream
saw it.
"""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

import msgspec
import polars as pl

from flockwatch.model.events.kinds import Kind
from flockwatch.model.events.profile import Profile
from flockwatch.model.events.times import now
from flockwatch.readers.atproto import (
    COLLECTIONS,
    NETWORK,
    NOTHING,
    PROFILE,
    Record,
    add_record,
    valid_handle,
)
from flockwatch.readers.records import Records
from flockwatch.readers.rows import Rows
from flockwatch.readers.tid import time_in

_EPOCH, _MICROSECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)


class _Commit(msgspec.Struct, gc=False):
    rev: str | None = None
    operation: str | None = None
    collection: str | None = None
    rkey: str | None = None
    record: msgspec.Raw = NOTHING


class _Account(msgspec.Struct, gc=False):
    handle: str | None = None
    active: bool | None = None
    status: str | None = None


class _Frame(_Commit):
    """Version 1 has `time_us` and `commit`; version 2 has `time` and the commit in `payload`."""

    did: str | None = None
    time_us: int | None = None
    time: datetime | None = None
    commit: _Commit | None = None
    identity: _Account | None = None
    account: _Account | None = None
    sync: _Commit | None = None
    payload: _Frame | None = None


_decode_frame = msgspec.json.Decoder(_Frame).decode
_decode_record = msgspec.json.Decoder(Record | None).decode


def frames_table(frames: Sequence[bytes], rows: Rows | None = None) -> pl.DataFrame:
    """The raw table of some frames. `line` is a frame's place in the list, from 1.

    Give the same `rows` for each part of one stream.
    """
    rows = rows or Rows(NETWORK)
    rows.add_records(Records(range(1, len(frames) + 1), frames), add_frame)
    return rows.take()


def add_frame(rows: Rows, text: bytes) -> None:
    """Add the events of one frame."""
    frame = _decode_frame(text)
    frame = frame.payload or frame
    seen = time_seen(frame.time_us, frame.time)
    time = None if seen is None else str(seen)
    commit = frame.commit or frame
    if commit.collection in COLLECTIONS:
        _add_commit(rows, frame.did, seen, commit)
    elif frame.identity:
        profile = Profile(handle=valid_handle(frame.identity.handle))
        rows.add(Kind.PROFILE, frame.did, time=time, text=profile.as_text())
    elif frame.account and frame.account.active is not None:
        rows.add(Kind.ACTIVATE if frame.account.active else Kind.DEACTIVATE, frame.did, time=time)
        if not frame.account.active and frame.account.status == "deleted":
            rows.add(Kind.PURGE, frame.did, time=time)
    else:
        if frame.sync:  # all the account's records follow as new ones, under this revision
            rows.announced = f"{frame.did} {frame.sync.rev}"
        rows.skipped["likes and other frames that are no event"] += 1


def time_seen(time_us: int | None, time: datetime | None) -> int | None:
    """When Jetstream saw a frame, from the member that either version has."""
    if time is None:
        return time_us
    return ((time if time.tzinfo else time.replace(tzinfo=UTC)) - _EPOCH) // _MICROSECOND


def _add_commit(rows: Rows, did: str | None, seen: int | None, commit: _Commit) -> None:
    id_, time = f"{commit.collection}/{commit.rkey}", None if seen is None else str(seen)
    deleted = commit.operation == "delete"
    record = Record() if deleted else _decode_record(commit.record)
    if record is None or not commit.rkey:
        rows.reject("a commit with no record" if commit.rkey else "a commit with no rkey")
    elif commit.collection == PROFILE:  # one record, rewritten whole, so it has no id to cancel
        rows.add(Kind.PROFILE, did, time=time, text=record.profile().as_text())
    elif deleted:
        rows.add(Kind.DELETE, did, None, time, id_)
    elif made := time_in(commit.rkey, seen or now()):
        add_record(rows, did, str(made), id_, record)
    elif rows.announced == f"{did} {commit.rev}":
        rows.skipped["records of unknown age that a resync repeats"] += 1
    else:
        add_record(rows, did, time, id_, record)
