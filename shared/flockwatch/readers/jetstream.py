"""Bluesky's Jetstream, both protocol versions: frames in, raw rows out.

A post, repost or follow has the time in its record key, which is the same however often the record
is sent. Any other event, and a record whose key holds no possible time, has the time when Jetstream
saw it. An event's id is `collection/rkey`, which is all that a later delete names.
"""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

import msgspec
import polars as pl

from flockwatch.model.events.kinds import Kind
from flockwatch.model.events.profile import PRIVATE, Profile
from flockwatch.model.events.times import now
from flockwatch.readers.records import Records
from flockwatch.readers.rows import Rows
from flockwatch.readers.tid import time_in

NETWORK = "bluesky"
POST = "app.bsky.feed.post"
REPOST = "app.bsky.feed.repost"
FOLLOW = "app.bsky.graph.follow"
PROFILE = "app.bsky.actor.profile"
COLLECTIONS = (POST, REPOST, FOLLOW, PROFILE)
# The label by which an account or a post asks not to be shown to those who are not signed in.
PRIVATE_LABEL = "!no-unauthenticated"
PRIVATE_PROFILE = Profile(name="", bio="", visibility=PRIVATE)
_QUOTED_LABEL = msgspec.json.encode(PRIVATE_LABEL)
# What Bluesky gives for a handle that no longer resolves.
_NO_HANDLE = "handle.invalid"
_EPOCH, _MICROSECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)
_NOTHING = msgspec.Raw(b"null")


class _Commit(msgspec.Struct, gc=False):
    rev: str | None = None
    operation: str | None = None
    collection: str | None = None
    rkey: str | None = None
    record: msgspec.Raw = _NOTHING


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


class Reference(msgspec.Struct, gc=False):
    """A record's address, or an `embed` or `reply` that holds some."""

    uri: str | None = None
    record: Reference | None = None
    parent: Reference | None = None
    root: Reference | None = None

    def embedded(self) -> Reference | None:
        """The record in an `embed`; it stands one level deeper beside a picture."""
        return self.record and (self.record.record or self.record)


class _Feature(msgspec.Struct, gc=False):
    did: str | None = None


class _Facet(msgspec.Struct, gc=False):
    features: tuple[_Feature, ...] = ()


class _Record(msgspec.Struct, gc=False, rename="camel"):
    subject: str | Reference | None = None
    text: str | None = None
    reply: Reference | None = None
    embed: Reference | None = None
    facets: list[_Facet] | None = None
    display_name: str | None = None
    description: str | None = None
    labels: msgspec.Raw = _NOTHING

    def is_private(self) -> bool:
        """The labels are searched, not decoded, so that malformed ones do not cost the record."""
        return _QUOTED_LABEL in bytes(self.labels)

    def profile(self) -> Profile:
        """A profile record is whole, so what it lacks is cleared."""
        if self.is_private():
            return PRIVATE_PROFILE
        name, bio = self.display_name or "", self.description or ""
        return Profile(name=name, bio=bio, visibility="public")


_decode_frame = msgspec.json.Decoder(_Frame).decode
_decode_record = msgspec.json.Decoder(_Record | None).decode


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


def valid_handle(handle: str | None) -> str:
    """The handle, or if there is none the empty text, which clears the one that was known."""
    return "" if handle in (None, _NO_HANDLE) else handle


def _add_commit(rows: Rows, did: str | None, seen: int | None, commit: _Commit) -> None:
    id_, time = f"{commit.collection}/{commit.rkey}", None if seen is None else str(seen)
    deleted = commit.operation == "delete"
    record = _Record() if deleted else _decode_record(commit.record)
    if record is None or not commit.rkey:
        rows.reject("a commit with no record" if commit.rkey else "a commit with no rkey")
    elif commit.collection == PROFILE:  # one record, rewritten whole, so it has no id to cancel
        rows.add(Kind.PROFILE, did, time=time, text=record.profile().as_text())
    elif deleted:
        rows.add(Kind.DELETE, did, None, time, id_)
    elif made := time_in(commit.rkey, seen or now()):
        _add_record(rows, did, str(made), id_, commit.collection, record)
    elif rows.announced == f"{did} {commit.rev}":
        rows.skipped["records of unknown age that a resync repeats"] += 1
    else:
        _add_record(rows, did, time, id_, commit.collection, record)


def _add_record(
    rows: Rows, did: str | None, time: str | None, id_: str, collection: str | None, record: _Record
) -> None:
    if collection == POST:
        rows.post(
            did,
            time,
            id_,
            None if record.is_private() else record.text,
            replied_to=_author(record.reply and record.reply.parent),
            quoted=_author(record.embed and record.embed.embedded()),
            mentions=[feature.did for facet in record.facets or () for feature in facet.features],
        )
    elif collection == REPOST:
        rows.retweet(did, _author(record.subject), time, id_, None)
    else:
        target = record.subject if isinstance(record.subject, str) else None
        rows.add(Kind.FOLLOW, did, target, time, id_)


def _author(reference: Reference | str | None) -> str | None:
    """Whose post `at://did/collection/rkey` is. An embedded feed or list is nobody's post."""
    parts = (reference.uri or "").split("/") if isinstance(reference, Reference) else []
    return parts[2] if len(parts) == 5 and parts[3] == POST else None
