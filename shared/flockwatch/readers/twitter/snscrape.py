"""The JSON lines of snscrape, and of twscrape, which kept its field names."""

import msgspec

from flockwatch.readers.records import decoder
from flockwatch.readers.rows import Rows
from flockwatch.readers.twitter.references import id_text, shared_urls


class _User(msgspec.Struct, gc=False, rename="camel"):
    id: int | str | float | None = None
    username: str | None = None
    displayname: str | None = None
    location: str | None = None
    raw_description: str | None = None


class _Link(msgspec.Struct, gc=False):
    url: str | None = None


class _Tweet(msgspec.Struct, gc=False, rename="camel"):
    id: int | str | float | None = None
    date: str | None = None
    content: str | None = None
    raw_content: str | None = None
    user: _User | None = None
    in_reply_to_user: _User | None = None
    mentioned_users: list[_User] | None = None
    retweeted_tweet: _Tweet | None = None
    quoted_tweet: _Tweet | None = None
    in_reply_to_tweet_id: int | str | float | None = None
    links: list[_Link] | None = None
    outlinks: list[str] | str | None = None  # what earlier versions had in place of `links`


_decode = decoder(_Tweet)


def add_record(rows: Rows, text: bytes) -> None:
    """Add the events of one tweet."""
    tweet = _decode(text)
    author, id_ = _known(rows, tweet.user), id_text(tweet.id)
    shown = tweet.retweeted_tweet or tweet
    content = shown.raw_content or shown.content
    quote = id_text(shown.quoted_tweet.id) if shown.quoted_tweet else None
    outlinks = shown.outlinks.split() if isinstance(shown.outlinks, str) else shown.outlinks
    urls = shared_urls(outlinks or [link.url for link in shown.links or ()], quote)
    if tweet.retweeted_tweet:
        target = _known(rows, shown.user)
        rows.retweet(author, target, tweet.date, id_, content, id_text(shown.id), urls)
        return
    rows.post(
        author,
        tweet.date,
        id_,
        content,
        replied_to=_known(rows, tweet.in_reply_to_user),
        quoted=_known(rows, tweet.quoted_tweet.user) if tweet.quoted_tweet else None,
        mentions=[_known(rows, user) for user in tweet.mentioned_users or ()],
        reply_ref=id_text(tweet.in_reply_to_tweet_id),
        quote_ref=quote,
        urls=urls,
    )


def _known(rows: Rows, user: _User | None) -> str | None:
    if user is None:
        return None
    account = id_text(user.id) or user.username
    rows.profile(account, user.username, user.displayname, user.location, user.raw_description)
    return account
