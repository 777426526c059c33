"""API v1.1: tweets, users, search pages and the stream's notices."""

import msgspec

from flockwatch.model.events.kinds import Kind
from flockwatch.readers.records import decoder
from flockwatch.readers.rows import Rows
from flockwatch.readers.twitter.references import (
    UNKNOWN_QUOTES,
    id_text,
    linked_tweets,
    retweeted_handle,
    shared_urls,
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
    url: str | None = None


class Entities(msgspec.Struct, gc=False):
    """The mentions and links in a text."""

    user_mentions: list[User] | None = None
    urls: list[Link] | None = None


class _Permalink(msgspec.Struct, gc=False):
    expanded: str | None = None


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
    retweeted_status_id_str: str | None = None
    quoted_status: Tweet | None = None
    quoted_status_id_str: str | None = None
    quoted_status_permalink: _Permalink | None = None
    in_reply_to_user_id_str: str | None = None
    in_reply_to_user_id: int | str | float | None = None
    in_reply_to_screen_name: str | None = None
    in_reply_to_status_id_str: str | None = None
    in_reply_to_status_id: int | str | float | None = None
    # Only the stream has it, and there a profile is as old as its tweet.
    timestamp_ms: int | str | None = None
    statuses: list[msgspec.Raw] | None = None
    delete: _Deleted | None = None
    limit: dict[str, msgspec.Raw] | None = None


_decode = decoder(Tweet)
_NO_ENTITIES = Entities()


def add_record(rows: Rows, text: bytes | msgspec.Raw) -> None:
    """Add the events of one record."""
    record = _decode(text)
    rows.collected = id_text(record.timestamp_ms)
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
    id_, time, entities = _id(tweet), tweet.created_at, _entities(tweet)
    mentions = {
        (user.screen_name or "").lower(): known(rows, user) for user in entities.user_mentions or ()
    }
    if original := tweet.retweeted_status:
        shown = original if _text(original) else tweet
        target, urls = _author(rows, original), _urls(shown, _quoted_id(shown))
        rows.retweet(author, target, time, id_, _text(shown), _id(original), urls)
    elif (bare or tweet.retweeted_status_id_str) and (handle := retweeted_handle(_text(tweet))):
        target = mentions.get(handle.lower(), handle)
        ref, urls = tweet.retweeted_status_id_str, _urls(tweet, None)
        rows.retweet(author, target, time, id_, _text(tweet), ref, urls)
    else:
        parent = User(
            tweet.in_reply_to_user_id_str, tweet.in_reply_to_user_id, tweet.in_reply_to_screen_name
        )
        replied_to = mentions.get((parent.screen_name or "@").lower()) or known(rows, parent)
        quoted, quote = _quoted(rows, tweet, bare)
        rows.post(
            author,
            time,
            id_,
            _text(tweet),
            replied_to,
            quoted,
            mentions.values(),
            id_text(tweet.in_reply_to_status_id_str) or id_text(tweet.in_reply_to_status_id),
            quote,
            _urls(tweet, quote),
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


def _id(tweet: Tweet) -> str | None:
    return tweet.id_str or id_text(tweet.id)


def _entities(tweet: Tweet) -> Entities:
    return (tweet.extended_tweet or tweet).entities or _NO_ENTITIES


def _urls(tweet: Tweet, quoted: str | None) -> list[str]:
    links = _entities(tweet).urls
    return shared_urls((link.expanded_url or link.url for link in links), quoted) if links else []


def _quoted_id(tweet: Tweet) -> str | None:
    return tweet.quoted_status_id_str or (_id(tweet.quoted_status) if tweet.quoted_status else None)


def _quoted(rows: Rows, tweet: Tweet, bare: bool) -> tuple[str | None, str | None]:
    """The author and the id of the tweet that is quoted."""
    id_ = _quoted_id(tweet)
    if tweet.quoted_status and (author := _author(rows, tweet.quoted_status)):
        return author, id_
    if not (bare or id_):
        return None, None
    links = [link.expanded_url for link in _entities(tweet).urls or ()]
    if tweet.quoted_status_permalink:
        links.append(tweet.quoted_status_permalink.expanded)
    linked = linked_tweets(" ".join(filter(None, links)))
    if bare:
        id_ = next(reversed(linked), None)
    elif id_ not in linked:
        rows.skipped[UNKNOWN_QUOTES] += 1
    return linked.get(id_ or ""), id_
