"""The answers of the GraphQL API behind X's web page. Each tweet is a v1.1 tweet in wrappers.

Every endpoint has other wrappers, and they change often, so tweets and users are found by their
own members wherever they stand.
"""

from collections.abc import Iterator
from typing import Any

import msgspec

from flockwatch.readers.records import UNREADABLE, decoder
from flockwatch.readers.rows import Rows
from flockwatch.readers.twitter import v1


class _User(msgspec.Struct, gc=False):
    """The fields moved from `legacy` to `core`, `location` and `profile_bio` over the years."""

    result: _User | None = None
    rest_id: str | None = None
    legacy: v1.User = msgspec.field(default_factory=v1.User)
    core: v1.User = msgspec.field(default_factory=v1.User)
    location: v1.User | None = None
    profile_bio: v1.User | None = None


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


_decode_answer = decoder(dict[str, Any])
_decode_tweet = decoder(_Tweet)
_decode_user = decoder(_User)


def add_answer(rows: Rows, text: bytes) -> None:
    """Add the events of the tweets and users in one answer."""
    for kind, found in _results(_decode_answer(text)):
        try:
            if kind == "tweet":
                add_tweet(rows, msgspec.json.encode(found))
            elif kind == "user":
                v1.known(rows, _user(_decode_user(msgspec.json.encode(found))))
            else:
                rows.skipped[kind] += 1
        except UNREADABLE as error:
            rows.reject(f"not a readable {kind}: {error}")


def add_tweet(rows: Rows, text: bytes | msgspec.Raw) -> None:
    """Add the events of one tweet."""
    v1.add_tweet(rows, _as_v1(_decode_tweet(text)))


def _results(value: dict[str, Any] | list[Any]) -> Iterator[tuple[str, object]]:
    """The users, the tweets that are inside no other, and what is passed over."""
    if isinstance(value, dict):
        legacy, core = (_object(value.get(name)) for name in ("legacy", "core"))
        if value.get("promotedMetadata"):
            yield "advertisements", value
            return
        if "full_text" in legacy:
            yield "tweet", value
            return
        if "rest_id" in value and ("screen_name" in core or "screen_name" in legacy):
            yield "user", value
        elif str(value.get("__typename")) in ("Tweet", "TweetTombstone", "TweetUnavailable"):
            yield "tweets that are withheld or have no text", value
            return
    for inner in value.values() if isinstance(value, dict) else value:
        if isinstance(inner, dict | list):
            yield from _results(inner)


def _object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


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
        description=(user.profile_bio or user.legacy).description,
    )
