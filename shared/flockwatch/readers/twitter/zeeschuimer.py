"""Zeeschuimer's captures: the tweets that X's web page loaded, each a v1.1 tweet in wrappers."""

import msgspec

from flockwatch.readers.rows import Rows
from flockwatch.readers.table import QUOTED_NAME
from flockwatch.readers.twitter import v1

_PLATFORMS = ("twitter.com", "x.com")


class _User(msgspec.Struct, gc=False):
    """The fields moved from `legacy` to `core` and `location` over the years."""

    result: _User | None = None
    rest_id: str | None = None
    legacy: v1.User = msgspec.field(default_factory=v1.User)
    core: v1.User = msgspec.field(default_factory=v1.User)
    location: v1.User | None = None


class _Core(msgspec.Struct, gc=False):
    user_results: _User | None = None


class _Legacy(v1.Tweet):
    retweeted_status_result: _Tweet | None = None


class _Tweet(msgspec.Struct, gc=False):
    """A tweet, or one of the wrappers `result`, `tweet` and `note_tweet_results` around one."""

    result: _Tweet | None = None
    tweet: _Tweet | None = None
    note_tweet_results: _Tweet | None = None
    rest_id: str | None = None
    legacy: _Legacy = msgspec.field(default_factory=_Legacy)
    core: _Core | None = None
    user: v1.User | None = None
    quoted_status_result: _Tweet | None = None
    note_tweet: _Tweet | None = None
    text: str | None = None
    entity_set: v1.Entities | None = None


class _Item(msgspec.Struct, gc=False):
    source_platform: str
    data: msgspec.Raw


_decode_item = msgspec.json.Decoder(_Item).decode
_decode_tweet = msgspec.json.Decoder(_Tweet).decode


def add_record(rows: Rows, text: bytes) -> None:
    """Add the events of one item."""
    item = _decode_item(text)
    if item.source_platform in _PLATFORMS:
        v1.add_tweet(rows, _as_v1(_decode_tweet(item.data)))
    else:
        rows.reject(
            f"captured from {item.source_platform[:QUOTED_NAME]}; only Twitter/X can be read"
        )


def _as_v1(wrapped: _Tweet) -> v1.Tweet:
    found = _unwrapped(wrapped)
    tweet = found.legacy
    tweet.id_str = tweet.id_str or found.rest_id
    users = found.core and found.core.user_results
    tweet.user = _user(users.result) if users and users.result else found.user
    if found.note_tweet:
        note = _unwrapped(found.note_tweet)
        entities = note.entity_set or tweet.entities
        tweet.extended_tweet = v1.Tweet(text=note.text or tweet.full_text, entities=entities)
    if tweet.retweeted_status_result:
        tweet.retweeted_status = _as_v1(tweet.retweeted_status_result)
    if found.quoted_status_result:
        tweet.quoted_status = _as_v1(found.quoted_status_result)
    return tweet


def _unwrapped(tweet: _Tweet) -> _Tweet:
    while inner := tweet.result or tweet.tweet or tweet.note_tweet_results:
        tweet = inner
    return tweet


def _user(user: _User) -> v1.User:
    return v1.User(
        id_str=user.rest_id,
        screen_name=user.core.screen_name or user.legacy.screen_name,
        name=user.core.name or user.legacy.name,
        location=(user.location or user.legacy).location,
        description=user.legacy.description,
    )
