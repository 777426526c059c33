"""API v2 as twarc2 and others save it: pages, stream records, and flattened tweets or users."""

import re
from collections.abc import Mapping

import msgspec

from flockwatch.model.events.kinds import Kind
from flockwatch.readers.rows import Rows
from flockwatch.readers.twitter.references import UNKNOWN_QUOTES, linked_tweets, retweeted_handle

_FOLLOW_LIST = re.compile(r"users\\?/(\d+)\\?/follow(ers|ing)\b")


class User(msgspec.Struct, gc=False):
    """A user, or a mention of one."""

    id: str | None = None
    username: str | None = None
    name: str | None = None
    location: str | None = None
    description: str | None = None


class Entities(msgspec.Struct, gc=False):
    """Links stay undecoded, as only a quote of a missing tweet needs them."""

    mentions: list[User] | None = None
    urls: msgspec.Raw = msgspec.Raw()


class Reference(msgspec.Struct, gc=False):
    """Another tweet: in full when flattened or in `includes`, else only its type and id."""

    type: str | None = None
    id: str | None = None
    text: str | None = None
    author_id: str | None = None
    author: User | None = None


class _Includes(msgspec.Struct, gc=False):
    users: list[User] = []
    tweets: list[Reference] = []


class Tweet(User):
    """A record of any kind: a tweet, a user, or a page of either in `data`."""

    text: str | None = None
    created_at: str | None = None
    author_id: str | None = None
    author: User | None = None
    in_reply_to_user_id: str | None = None
    referenced_tweets: list[Reference] | None = None
    entities: Entities | None = None
    note_tweet: Tweet | None = None
    data: list[Tweet] | Tweet | None = None
    includes: _Includes | None = None
    request: msgspec.Raw = msgspec.field(default=msgspec.Raw(), name="__twarc")


_decode = msgspec.json.Decoder(Tweet).decode
_NO_ENTITIES = Entities()


def add_record(rows: Rows, text: bytes) -> None:
    """Add the events of one record."""
    record = _decode(text)
    ids: dict[str | None, str | None] = {}
    included: dict[str | None, Reference] = {}
    if record.includes:
        ids = {(user.username or "").lower(): _known(rows, user) for user in record.includes.users}
        included = {tweet.id: tweet for tweet in record.includes.tweets}
    if record.data is None and record.id is None and record.text is None:
        rows.skipped["answers of the API that hold no data"] += 1
        return
    for item in record.data if isinstance(record.data, list) else [record.data or record]:
        if item.username:
            _add_user(rows, item, record.request)
        else:
            add_tweet(rows, item, ids, included)


def add_tweet(
    rows: Rows,
    tweet: Tweet,
    ids: Mapping[str | None, str | None],
    included: Mapping[str | None, Reference],
) -> None:
    """`ids` has accounts by lower-case handle, and `included` other tweets by id."""
    author = _author(rows, tweet)
    whole = tweet.note_tweet or tweet
    entities = whole.entities or tweet.entities or _NO_ENTITIES
    mentions = {}
    for user in entities.mentions or ():
        handle = (user.username or "").lower()
        mentions[handle] = ids.get(handle) or _known(rows, user)
    replied_to, quoted = tweet.in_reply_to_user_id, None
    for reference in tweet.referenced_tweets or ():
        other = included.get(reference.id, reference)
        target = _author(rows, other)
        if reference.type == "retweeted":
            if not target and (named := retweeted_handle(tweet.text)):
                target = mentions.get(named.lower(), named)
            rows.retweet(author, target, tweet.created_at, tweet.id, other.text or tweet.text)
            return
        if reference.type == "replied_to":
            replied_to = replied_to or target
        elif not (quoted := target or _linked_author(entities, reference)):
            rows.skipped[UNKNOWN_QUOTES] += 1
    rows.post(author, tweet.created_at, tweet.id, whole.text, replied_to, quoted, mentions.values())


def _add_user(rows: Rows, user: User, request: msgspec.Raw) -> None:
    """twarc2 notes the address it asked, which tells whose followers a page holds."""
    account = _known(rows, user)
    if asked := _FOLLOW_LIST.search(bytes(request).decode(errors="replace")):
        source, target = (account, asked[1]) if asked[2] == "ers" else (asked[1], account)
        rows.add(Kind.FOLLOW, source, target)


def _known(rows: Rows, user: User) -> str | None:
    rows.profile(user.id, user.username, user.name, user.location, user.description)
    return user.id or user.username


def _author(rows: Rows, tweet: Tweet | Reference) -> str | None:
    return (_known(rows, tweet.author) if tweet.author else None) or tweet.author_id


def _linked_author(entities: Entities, reference: Reference) -> str | None:
    return linked_tweets(bytes(entities.urls).decode()).get(reference.id or "")
