"""The answers of the GraphQL API behind X's site and apps. A tweet is a v1.1 tweet in wrappers.

Every endpoint has other wrappers, and they change often, so tweets and users are found by their
own members wherever they stand.
"""

from collections.abc import Iterator
from typing import Any

import msgspec

from flockwatch.readers.records import UNREADABLE, decoder
from flockwatch.readers.rows import Rows
from flockwatch.readers.twitter import v1
from flockwatch.readers.twitter.references import id_text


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
    user_result: _User | None = None


class _Legacy(v1.Tweet):
    retweeted_status_result: _Tweet | None = None
    reposted: _Tweet | None = msgspec.field(default=None, name="repostedStatusResults")
    created_at_ms: int | str | None = None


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
    # X's apps get these in place of much of `legacy`.
    details: _Legacy | None = None
    mention_entities: list[v1.User] | None = None
    url_entities: list[v1.Link] | None = None
    reply_to_results: _Tweet | None = None
    reply_to_user_results: _User | None = None
    quoted: _Tweet | None = msgspec.field(default=None, name="quotedPostResults")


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
        legacy, core = _object(value.get("legacy")), _object(value.get("core"))
        if value.get("promotedMetadata"):
            yield "advertisements", value
            return
        if "full_text" in legacy or "full_text" in _object(value.get("details")):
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
    if author := found.core and (found.core.user_results or found.core.user_result):
        found.user = _user(author)
    tweet.user = found.user
    details = found.details or tweet
    tweet.full_text = details.full_text
    tweet.created_at = tweet.created_at or id_text(details.created_at_ms)
    tweet.entities = tweet.entities or v1.Entities(found.mention_entities, found.url_entities)
    if found.reply_to_user_results and not tweet.in_reply_to_user_id_str:
        tweet.in_reply_to_user_id_str = _user(found.reply_to_user_results).id_str
    if found.reply_to_results:
        tweet.in_reply_to_status_id_str = found.reply_to_results.rest_id
    if found.note_tweet:
        note = _unwrapped(found.note_tweet)
        entities = note.entity_set or tweet.entities
        tweet.extended_tweet = v1.Tweet(text=note.text or tweet.full_text, entities=entities)
    if original := tweet.retweeted_status_result or tweet.reposted:
        tweet.retweeted_status = _as_v1(original)
    if quoted := found.quoted_status_result or found.quoted:
        tweet.quoted_status = _as_v1(quoted)
    return tweet


def _unwrapped(tweet: _Tweet) -> _Tweet:
    while inner := tweet.result or tweet.tweet or tweet.note_tweet_results:
        tweet = inner
    return tweet


def _user(wrapped: _User) -> v1.User:
    user = wrapped.result or wrapped
    return v1.User(
        id_str=user.rest_id or wrapped.rest_id,
        screen_name=user.core.screen_name or user.legacy.screen_name,
        name=user.core.name or user.legacy.name,
        location=(user.location or user.legacy).location,
        description=(user.profile_bio or user.legacy).description,
    )
