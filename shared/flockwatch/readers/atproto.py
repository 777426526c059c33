"""Bluesky's records, which its stream and its API both carry.

An account is a DID. An event's id is `collection/rkey`, which is all that a later delete names, and
a `ref` is the id of a post by the event's target.
"""

import msgspec

from flockwatch.model.events.kinds import Kind
from flockwatch.model.events.profile import PRIVATE, Profile
from flockwatch.readers.records import decoded
from flockwatch.readers.rows import Rows

NETWORK = "bluesky"
POST = "app.bsky.feed.post"
REPOST = "app.bsky.feed.repost"
FOLLOW = "app.bsky.graph.follow"
PROFILE = "app.bsky.actor.profile"
COLLECTIONS = (POST, REPOST, FOLLOW, PROFILE)
# The label by which an account or a post asks not to be shown to those who are not signed in.
PRIVATE_LABEL = "!no-unauthenticated"
PRIVATE_PROFILE = Profile(name="", bio="", visibility=PRIVATE)
NOTHING = msgspec.Raw(b"null")
_QUOTED_LABEL = msgspec.json.encode(PRIVATE_LABEL)
# What Bluesky gives for a handle that no longer resolves.
_NO_HANDLE = "handle.invalid"


class Reference(msgspec.Struct, gc=False):
    """An address, or an `embed` or `reply` that holds some."""

    uri: str | None = None
    record: Reference | None = None
    parent: Reference | None = None
    root: Reference | None = None
    media: msgspec.Raw = NOTHING  # other apps put lists here, which must not cost the post
    external: Reference | None = None

    def embedded(self) -> Reference | None:
        """The record in an `embed`; it stands one level deeper beside a picture."""
        return self.record and (self.record.record or self.record)


_decode_reference = msgspec.json.Decoder(Reference).decode


class _Feature(msgspec.Struct, gc=False):
    """Other apps add features of their own, some with a `did` that is no mention."""

    type: str = msgspec.field(default="#mention", name="$type")
    did: str | None = None
    uri: str | None = None


class _Facet(msgspec.Struct, gc=False):
    features: tuple[_Feature, ...] = ()


class Labelled(msgspec.Struct, gc=False, rename="camel"):
    """What a record and the API's view of an account have in common."""

    display_name: str | None = None
    description: str | None = None
    labels: msgspec.Raw = NOTHING

    def is_private(self) -> bool:
        """The labels are searched, not decoded, so that malformed ones do not cost the record."""
        return _QUOTED_LABEL in bytes(self.labels)


class Record(Labelled):
    """A post, repost, follow or profile."""

    subject: str | Reference | None = None
    text: str | None = None
    reply: Reference | None = None
    embed: Reference | None = None
    facets: list[_Facet] | None = None

    def profile(self) -> Profile:
        """A profile record is whole, so what it lacks is cleared."""
        if self.is_private():
            return PRIVATE_PROFILE
        name, bio = self.display_name or "", self.description or ""
        return Profile(name=name, bio=bio, visibility="public")

    def content(self) -> tuple[str | None, list[str | None]]:
        """A post's text, and the addresses of its links and its card. A private one has neither."""
        if self.is_private():
            return None, []
        urls = [feature.uri for facet in self.facets or () for feature in facet.features]
        if embed := self.embed:
            media = decoded(_decode_reference, [embed.media] if embed.media != NOTHING else [])
            urls += [shown.external.uri for shown in (embed, *media) if shown.external]
        return self.text, urls


def valid_handle(handle: str | None) -> str:
    """The handle, or if there is none the empty text, which clears the one that was known."""
    return "" if handle in (None, _NO_HANDLE) else handle


def add_record(rows: Rows, did: str | None, time: str | None, id_: str, record: Record) -> None:
    """Add the events of a post, repost or follow."""
    if id_.startswith(POST):
        text, urls = record.content()
        replied_to, parent = post_of(record.reply and record.reply.parent)
        quoted, quote = post_of(record.embed and record.embed.embedded())
        mentions = [
            feature.did
            for facet in record.facets or ()
            for feature in facet.features
            if feature.type.endswith("#mention")
        ]
        rows.post(did, time, id_, text, replied_to, quoted, mentions, parent, quote, urls)
    elif id_.startswith(REPOST):
        author, post = post_of(record.subject)
        rows.retweet(did, author, time, id_, None, post)
    else:
        target = record.subject if isinstance(record.subject, str) else None
        rows.add(Kind.FOLLOW, did, target, time, id_)


def split_uri(uri: str | None) -> tuple[str | None, str]:
    """The account and the id in `at://did/collection/rkey`."""
    parts = (uri or "").split("/")
    return (parts[2], f"{parts[3]}/{parts[4]}") if len(parts) == 5 else (None, "")


def post_of(reference: Reference | str | None) -> tuple[str | None, str | None]:
    """A post's author and id. An embedded feed or list is nobody's post."""
    if not isinstance(reference, Reference):
        return None, None
    author, id_ = split_uri(reference.uri)
    return (author, id_) if id_.startswith(f"{POST}/") else (None, None)
