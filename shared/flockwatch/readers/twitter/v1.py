"""API v1.1: tweets, users, search pages and the stream's notices."""

import msgspec

from flockwatch.model.events.kinds import Kind
from flockwatch.readers.rows import Rows
from flockwatch.readers.twitter.references import (
    UNKNOWN_QUOTES,
    id_text,
    linked_tweets,
    retweeted_handle,
)


class User(msgspec.Struct, gc=False):
    """A user, or the part of one that a mention holds."""

    id_str: str | None = None
    id: int | str | float | None = None
    screen_name: str | None = None
    name: str | None = None
    location: str | None = None
    description: str | None = None


class Link(msgspec.Struct, gc=False):
    """Where a shortened link leads."""

    expanded_url: str | None = None


class Entities(msgspec.Struct, gc=False):
    """The mentions and links in a text."""

    user_mentions: list[User] | None = None
    urls: list[Link] | None = None


class _Deleted(msgspec.Struct, gc=False):
    status: Tweet | None = None


class Tweet(User):
    """A record of any kind: a user's fields are at the top when it is a user."""

    created_at: str | None = None
    text: str | None = None
    full_text: str | None = None
    user: User | None = None
    user_id_str: str | None = None
    entities: Entities | None = None
    extended_tweet: Tweet | None = None
    retweeted_status: Tweet | None = None
    quoted_status: Tweet | None = None
    quoted_status_id_str: str | None = None
    in_reply_to_user_id_str: str | None = None
    in_reply_to_user_id: int | str | float | None = None
    in_reply_to_screen_name: str | None = None
    statuses: list[msgspec.Raw] | None = None
    delete: _Deleted | None = None
    limit: dict[str, msgspec.Raw] | None = None


_decode = msgspec.json.Decoder(Tweet).decode


def add_record(rows: Rows, text: bytes | msgspec.Raw) -> None:
    """Add the events of one record."""
    record = _decode(text)
    if record.statuses is not None:
        for status in record.statuses:
            add_record(rows, status)
    elif deleted := record.delete and record.delete.status:
        rows.add(Kind.DELETE, deleted.user_id_str, id_=deleted.id_str)
    elif record.limit:
        rows.skipped["notices of the stream"] += 1
    elif record.screen_name:
        known(rows, record)
    else:
        add_tweet(rows, record)


def add_tweet(rows: Rows, tweet: Tweet, bare: bool = False) -> None:
    """A `bare` tweet embeds no others: its text and links show what it retweets or quotes."""
    author = _author(rows, tweet)
    id_ = tweet.id_str or id_text(tweet.id)
    entities = (tweet.extended_tweet or tweet).entities or Entities()
    mentions = {
        (user.screen_name or "").lower(): known(rows, user) for user in entities.user_mentions or ()
    }
    if original := tweet.retweeted_status:
        text = _text(original) or _text(tweet)
        rows.retweet(author, _author(rows, original), tweet.created_at, id_, text)
    elif bare and (handle := retweeted_handle(_text(tweet))):
        target = mentions.get(handle.lower(), handle)
        rows.retweet(author, target, tweet.created_at, id_, _text(tweet))
    else:
        parent = User(
            tweet.in_reply_to_user_id_str, tweet.in_reply_to_user_id, tweet.in_reply_to_screen_name
        )
        replied_to = mentions.get((parent.screen_name or "@").lower()) or known(rows, parent)
        quoted = _quoted(rows, tweet, entities, bare)
        rows.post(
            author, tweet.created_at, id_, _text(tweet), replied_to, quoted, mentions.values()
        )


def known(rows: Rows, user: User) -> str | None:
    """The user's account, once its profile is added."""
    account = id_text(user.id_str) or id_text(user.id) or user.screen_name
    rows.profile(account, user.screen_name, user.name, user.location, user.description)
    return account


def _author(rows: Rows, tweet: Tweet) -> str | None:
    return (known(rows, tweet.user) if tweet.user else None) or tweet.user_id_str


def _text(tweet: Tweet) -> str | None:
    whole = tweet.extended_tweet or tweet
    return whole.full_text or whole.text


def _quoted(rows: Rows, tweet: Tweet, entities: Entities, bare: bool) -> str | None:
    if tweet.quoted_status and (author := _author(rows, tweet.quoted_status)):
        return author
    if not (bare or tweet.quoted_status_id_str):
        return None
    linked = linked_tweets(" ".join(link.expanded_url or "" for link in entities.urls or ()))
    if bare:
        return next(reversed(linked.values()), None)
    if tweet.quoted_status_id_str not in linked:
        rows.skipped[UNKNOWN_QUOTES] += 1
    return linked.get(tweet.quoted_status_id_str or "")
