"""The answers of Bluesky's API, whole or item by item, as sent or as the Python SDK dumps them."""

from datetime import datetime

import msgspec

from flockwatch.model.events.kinds import Kind
from flockwatch.readers import atproto
from flockwatch.readers.records import UNREADABLE, decoder
from flockwatch.readers.rows import Rows

# The SDK's names for the members that are read.
_SDK_NAMES = {
    b'"created_at"': b'"createdAt"',
    b'"indexed_at"': b'"indexedAt"',
    b'"display_name"': b'"displayName"',
    b'"reposted_by"': b'"repostedBy"',
    b'"py_type"': b'"$type"',
}
# The plain names of the members of `profileViewDetailed`, which has all that the other views have.
PROFILE_MEMBERS = (
    "type pytype did handle displayname description pronouns website avatar banner followerscount "
    "followscount postscount associated joinedviastarterpack indexedat createdat viewer labels "
    "pinnedpost links verification status debug"
)


class _Record(atproto.Record, rename="camel"):
    created_at: str | None = None


class _Actor(atproto.Labelled, rename="camel"):
    did: str | None = None
    handle: str | None = None
    indexed_at: str | None = None


class _Shown(msgspec.Struct, gc=False):
    """The view of an embedded post, or an `embed` that holds one."""

    author: _Actor | None = None
    record: _Shown | None = None


class _Context(msgspec.Struct, gc=False):
    parent: _Shown | None = None
    root: _Shown | None = None


class _View(_Actor, rename="camel"):
    """An answer or any part of one. Anyone can write a record, so each is decoded by itself."""

    uri: str | None = None
    author: _Actor | None = None
    record: msgspec.Raw = atproto.NOTHING
    value: msgspec.Raw = atproto.NOTHING
    embed: _Shown | None = None
    # An item of a feed, and the reason for it.
    post: _View | None = None
    reply: _Context | None = None
    reason: _View | str | None = None
    by: _Actor | None = None
    # A thread is a tree, or in version 2 a list of items with their depths.
    thread: _View | list[_View] | None = None
    parent: _View | None = None
    replies: list[_View] | None = None
    depth: int | None = None
    feed: list[_View] | None = None
    posts: list[_View] | None = None
    records: list[_View] | None = None
    notifications: list[_View] | None = None
    profiles: list[_View] | None = None
    actors: list[_View] | None = None
    subject: _Actor | None = None
    follows: list[_Actor] | None = None
    followers: list[_Actor] | None = None
    reposted_by: list[_Actor] | None = None

    def parts(self) -> list[_View]:
        """The views in it that have events of their own."""
        parts: list[_View] = []
        for part in (
            *(self.parent, self.post, self.thread, self.replies, self.feed, self.posts),
            *(self.records, self.notifications, self.profiles, self.actors),
        ):
            if part:
                parts += part if isinstance(part, list) else [part]
        return parts


_decode_view = decoder(_View)
_decode_record = decoder(_Record)


def add_answer(rows: Rows, text: bytes) -> None:
    """Add the events of one answer, or of one item of it."""
    for snake, camel in _SDK_NAMES.items():
        text = text.replace(snake, camel)
    _add_view(rows, _decode_view(text))


def _add_view(rows: Rows, view: _View) -> None:
    if view.reply:
        _know_authors(rows, view.reply.parent)
        _know_authors(rows, view.reply.root)
    parts = view.parts()
    try:
        if view.post and isinstance(view.reason, _View) and view.reason.by:
            _add_repost(rows, view.reason, view.post)
            return
        if view.depth is not None and view.value != atproto.NOTHING:
            parts = [_decode_view(view.value)]
        elif view.record != atproto.NOTHING or view.value != atproto.NOTHING:
            _add_record(rows, view)
        elif view.did or view.subject or view.reposted_by:
            _add_accounts(rows, view)
        elif not parts:
            rows.skipped["empty pages, and posts that are deleted or blocked"] += 1
    except UNREADABLE as error:
        rows.reject(f"not a readable record: {error}")
    for part in parts:
        _add_view(rows, part)


def _add_record(rows: Rows, view: _View) -> None:
    """A repository's records are its `value`s, and a view has its `record`."""
    owner, id_ = atproto.split_uri(view.uri)
    did = _known(rows, view.author) or owner
    collection = id_.partition("/")[0]
    if not collection:
        rows.reject("a record with no uri")
    elif collection not in atproto.COLLECTIONS:
        rows.skipped["likes and other records that are no event"] += 1
    else:
        record = _decode_record(view.value if view.record == atproto.NOTHING else view.record)
        if collection == atproto.PROFILE:
            _describe(rows, did, None, record)
        else:
            _know_authors(rows, view.embed)
            atproto.add_record(rows, did, _time(record, view), id_, record)


def _time(record: _Record, view: _View) -> str | None:
    """The time that the author's app gave, unless it is none."""
    try:
        datetime.fromisoformat(record.created_at or "")
    except ValueError:
        return view.indexed_at or record.created_at
    return record.created_at


def _add_repost(rows: Rows, reason: _View, post: _View) -> None:
    owner, ref = atproto.split_uri(post.uri)
    author = _known(rows, post.author) or owner
    id_ = atproto.split_uri(reason.uri)[1] or _repost_id(post)
    text, urls = _decode_record(post.record).content()
    rows.retweet(_known(rows, reason.by), author, reason.indexed_at, id_, text, ref, urls)


def _add_accounts(rows: Rows, view: _View) -> None:
    """A profile, or a list of those who follow, are followed or have reposted."""
    subject = _known(rows, view.subject or view)
    for actor in view.follows or ():
        rows.add(Kind.FOLLOW, subject, _known(rows, actor))
    for actor in view.followers or ():
        rows.add(Kind.FOLLOW, _known(rows, actor), subject)
    author, ref = atproto.split_uri(view.uri)
    for actor in view.reposted_by or ():
        rows.retweet(_known(rows, actor), author, None, _repost_id(view), None, ref)


def _repost_id(post: _View) -> str:
    """For a repost whose own record is not named. An account can repost a post only once."""
    return f"repost of {post.uri}"


def _know_authors(rows: Rows, shown: _Shown | None) -> None:
    while shown:
        _known(rows, shown.author)
        shown = shown.record


def _known(rows: Rows, actor: _Actor | None) -> str | None:
    """The account's DID, once its profile is added."""
    if actor is None:
        return None
    rows.collected = actor.indexed_at
    _describe(rows, actor.did, atproto.valid_handle(actor.handle), actor)
    return actor.did


def _describe(rows: Rows, did: str | None, handle: str | None, profile: atproto.Labelled) -> None:
    if profile.is_private():
        rows.profile(did, handle, private=True)
    else:
        rows.profile(did, handle, profile.display_name, bio=profile.description)
