"""Bluesky's Jetstream, both protocol versions: frames in, raw rows out.

An event's time is when Jetstream saw it, because `createdAt` is whatever a client claims. Its id
is `collection/rkey`, which is all that a later delete names.
"""

from collections.abc import Sequence

import msgspec
import polars as pl

from flockwatch.model.events.kinds import Kind
from flockwatch.model.events.profile import Profile
from flockwatch.readers.records import Records
from flockwatch.readers.rows import Rows

NETWORK = "bluesky"
POST = "app.bsky.feed.post"
REPOST = "app.bsky.feed.repost"
FOLLOW = "app.bsky.graph.follow"
PROFILE = "app.bsky.actor.profile"
COLLECTIONS = (POST, REPOST, FOLLOW, PROFILE)
# What Bluesky gives for a handle that no longer resolves.
NO_HANDLE = "handle.invalid"
_NOTHING = msgspec.Raw(b"null")


class _Commit(msgspec.Struct, gc=False):
    operation: str | None = None
    collection: str | None = None
    rkey: str | None = None
    record: msgspec.Raw = _NOTHING


class _Account(msgspec.Struct, gc=False):
    handle: str | None = None
    active: bool = True
    status: str | None = None


class _Frame(_Commit):
    """Version 1 has `time_us` and `commit`; version 2 has `time` and the commit in `payload`."""

    did: str | None = None
    time_us: int | None = None
    time: str | None = None
    commit: _Commit | None = None
    identity: _Account | None = None
    account: _Account | None = None
    payload: "_Frame | None" = None


class Reference(msgspec.Struct, gc=False):
    """A record's address, or an `embed` or `reply` that holds some."""

    uri: str | None = None
    record: "Reference | None" = None
    parent: "Reference | None" = None
    root: "Reference | None" = None

    def embedded(self) -> "Reference | None":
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


_decode_frame = msgspec.json.Decoder(_Frame).decode
_decode_record = msgspec.json.Decoder(_Record | None).decode


def frames_table(frames: Sequence[bytes]) -> pl.DataFrame:
    """The raw table of some frames. `line` is a frame's place in the list, from 1."""
    rows = Rows(NETWORK)
    rows.add_records(Records(range(1, len(frames) + 1), frames), add_frame)
    return rows.take()


def add_frame(rows: Rows, text: bytes) -> None:
    """Add the events of one frame."""
    frame = _decode_frame(text)
    frame = frame.payload or frame
    time = frame.time if frame.time_us is None else str(frame.time_us)
    commit = frame.commit or frame
    if commit.collection in COLLECTIONS:
        _add_commit(rows, frame.did, time, commit)
    elif frame.identity and frame.identity.handle not in (None, NO_HANDLE):
        profile = Profile(handle=frame.identity.handle)
        rows.add(Kind.PROFILE, frame.did, time=time, text=profile.as_text())
    elif frame.account and not frame.account.active and frame.account.status == "deleted":
        rows.add(Kind.ERASE, frame.did, time=time)
    else:
        rows.skipped["likes and other frames that are no event"] += 1


def _add_commit(rows: Rows, did: str | None, time: str | None, commit: _Commit) -> None:
    id_ = f"{commit.collection}/{commit.rkey}"
    deleted = commit.operation == "delete"
    record = _Record() if deleted else _decode_record(commit.record)
    if record is None or not commit.rkey:
        rows.reject("a commit with no record" if commit.rkey else "a commit with no rkey")
    elif commit.collection == PROFILE:  # one record, rewritten whole, so it has no id to cancel
        profile = Profile(name=record.display_name or "", bio=record.description or "")
        rows.add(Kind.PROFILE, did, time=time, text=profile.as_text())
    elif deleted:
        rows.add(Kind.DELETE, did, None, time, id_)
    elif commit.collection == POST:
        rows.post(
            did,
            time,
            id_,
            record.text,
            replied_to=_author(record.reply and record.reply.parent),
            quoted=_author(record.embed and record.embed.embedded()),
            mentions=[feature.did for facet in record.facets or () for feature in facet.features],
        )
    elif commit.collection == REPOST:
        rows.retweet(did, _author(record.subject), time, id_, None)
    else:
        target = record.subject if isinstance(record.subject, str) else None
        rows.add(Kind.FOLLOW, did, target, time, id_)


def _author(reference: Reference | str | None) -> str | None:
    """Whose post `at://did/collection/rkey` is. An embedded feed or list is nobody's post."""
    parts = (reference.uri or "").split("/") if isinstance(reference, Reference) else []
    return parts[2] if len(parts) == 5 and parts[3] == POST else None
