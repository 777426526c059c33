"""API v2 as twarc2 and others save it: pages, stream records, and flattened tweets or users.

X now says `post` for `tweet` in the names of fields, and either is read. academictwitteR saves a
page's `data` and its `includes` as two files.
"""

import re
from collections.abc import Mapping

import msgspec

from flockwatch.model.events.kinds import Kind
from flockwatch.readers.records import decoder
from flockwatch.readers.rows import Rows
from flockwatch.readers.twitter.references import (
    UNKNOWN_QUOTES,
    linked_tweets,
    retweeted_handle,
    shared_urls,
)
from flockwatch.readers.twitter.v1 import Link

_FOLLOW_LIST = re.compile(r"users/(\d+)/follow(ers|ing)\b")


class User(msgspec.Struct, gc=False):
    """A user, or a mention of one."""

    id: str | None = None
    username: str | None = None
    name: str | None = None
    location: str | None = None
    description: str | None = None


class Entities(msgspec.Struct, gc=False):
    """The mentions and links in a text."""

    mentions: list[User] | None = None
    urls: list[Link] | None = None


class Reference(msgspec.Struct, gc=False):
    """Another tweet: in full when flattened or in `includes`, else only its type and id."""

    type: str | None = None
    id: str | None = None
    text: str | None = None
    author_id: str | None = None
    author: User | None = None
    entities: Entities | None = None
    note_tweet: Reference | None = None
    note_post: Reference | None = None
    referenced_tweets: list[Reference] | None = None
    referenced_posts: list[Reference] | None = None


class _Includes(msgspec.Struct, gc=False):
    users: list[User] = []
    tweets: list[Reference] = []
    posts: list[Reference] = []


class _Request(msgspec.Struct, gc=False):
    url: str | None = None
    retrieved_at: str | None = None


class Tweet(User):
    """A record of any kind: a tweet, a user, or a page of either in `data`."""

    text: str | None = None
    created_at: str | None = None
    author_id: str | None = None
    author: User | None = None
    in_reply_to_user_id: str | None = None
    referenced_tweets: list[Reference] | None = None
    referenced_posts: list[Reference] | None = None
    entities: Entities | None = None
    note_tweet: Reference | None = None
    note_post: Reference | None = None
    data: list[Tweet] | Tweet | None = None
    includes: _Includes | None = None
    request: _Request | None = msgspec.field(default=None, name="__twarc")


_decode = decoder(Tweet)
_decode_includes = decoder(_Includes)
_NO_ENTITIES = Entities()


def add_record(rows: Rows, text: bytes) -> None:
    """Add the events of one record."""
    record = _decode(text)
    rows.collected = record.request.retrieved_at if record.request else None
    ids: dict[str | None, str | None] = {}
    included: dict[str | None, Reference] = {}
    if includes := record.includes:
        ids = {(user.username or "").lower(): _known(rows, user) for user in includes.users}
        included = {tweet.id: tweet for tweet in includes.tweets or includes.posts}
    if record.data is None and record.id is None and record.text is None:
        rows.skipped["answers of the API that hold no data"] += 1
        return
    for item in record.data if isinstance(record.data, list) else [record.data or record]:
        if item.username and item.text is None:
            _add_user(rows, item, record.request)
        else:
            _add_tweet(rows, item, ids, included)


def add_includes(rows: Rows, text: bytes) -> None:
    """Add the profiles of an `includes` that stands by itself."""
    includes = _decode_includes(text)
    for user in includes.users:
        _known(rows, user)
    if tweets := includes.tweets or includes.posts:
        rows.skipped["tweets that are only included for others to refer to"] += len(tweets)


def _add_tweet(
    rows: Rows,
    tweet: Tweet,
    ids: Mapping[str | None, str | None],
    included: Mapping[str | None, Reference],
) -> None:
    """`ids` has accounts by lower-case handle, and `included` other tweets by id."""
    author = _author(rows, tweet)
    text, entities = _content(tweet)
    mentions = {}
    for user in entities.mentions or ():
        handle = (user.username or "").lower()
        mentions[handle] = ids.get(handle) or _known(rows, user)
    time, id_ = tweet.created_at, tweet.id
    replied_to, quoted, parent, quote = tweet.in_reply_to_user_id, None, None, None
    for reference in tweet.referenced_tweets or tweet.referenced_posts or ():
        other = included.get(reference.id, reference)
        target = _author(rows, other)
        if reference.type in ("retweeted", "reposted"):
            if not target and (named := retweeted_handle(tweet.text)):
                target = mentions.get(named.lower(), named)
            if other.text:
                text, entities = _content(other)
            urls = shared_urls(_links(entities), _quoted_id(other))
            rows.retweet(author, target, time, id_, text, reference.id, urls)
            return
        if reference.type == "replied_to":
            replied_to, parent = replied_to or target, reference.id
            if not replied_to:
                rows.skipped["links of replies that do not name the account they answer"] += 1
        else:
            quote = reference.id
            quoted = target or linked_tweets(" ".join(_links(entities))).get(quote or "")
            if not quoted:
                rows.skipped[UNKNOWN_QUOTES] += 1
    urls = shared_urls(_links(entities), quote)
    rows.post(author, time, id_, text, replied_to, quoted, mentions.values(), parent, quote, urls)


def _content(tweet: Tweet | Reference) -> tuple[str | None, Entities]:
    """A long tweet has its whole text in a note."""
    whole = tweet.note_tweet or tweet.note_post or tweet
    return whole.text or tweet.text, whole.entities or tweet.entities or _NO_ENTITIES


def _quoted_id(tweet: Reference) -> str | None:
    references = tweet.referenced_tweets or tweet.referenced_posts or ()
    return next((other.id for other in references if other.type == "quoted"), None)


def _links(entities: Entities) -> list[str]:
    return [link.expanded_url or link.url or "" for link in entities.urls or ()]


def _add_user(rows: Rows, user: User, request: _Request | None) -> None:
    """twarc2 notes the address it asked, which tells whose followers a page holds."""
    account = _known(rows, user)
    if request and (asked := _FOLLOW_LIST.search(request.url or "")):
        source, target = (account, asked[1]) if asked[2] == "ers" else (asked[1], account)
        rows.add(Kind.FOLLOW, source, target)


def _known(rows: Rows, user: User) -> str | None:
    rows.profile(user.id, user.username, user.name, user.location, user.description)
    return user.id or user.username


def _author(rows: Rows, tweet: Tweet | Reference) -> str | None:
    return (_known(rows, tweet.author) if tweet.author else None) or tweet.author_id
