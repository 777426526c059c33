"""Mastodon's API. An account is `user@server` and a post its URI: ids differ between servers."""

import html
import re

import msgspec

from flockwatch.readers.records import decoder
from flockwatch.readers.rows import Rows

NETWORK = "mastodon"
_LINK = re.compile(r"<a\s([^<>]*)>(?:<span>)?([@#]?)")
_HREF = re.compile(r"""\bhref=(["'])(.*?)\1""")
_BREAK, _TAG = re.compile(r"</p>|<br ?/?>"), re.compile(r"<[^<>]*>")


class _Account(msgspec.Struct, gc=False):
    id: str | int | None = None
    acct: str | None = None
    url: str | None = None
    display_name: str | None = None
    note: str | None = None


class _Status(_Account):
    """A status, or an account if it has an `acct`."""

    uri: str | None = None
    created_at: str | None = None
    content: str | None = None
    account: _Account | None = None
    in_reply_to_account_id: str | int | None = None
    in_reply_to_id: str | int | None = None
    mentions: list[_Account] | None = None
    reblog: _Status | None = None
    # Mastodon wraps the quoted status in `quoted_status`; its forks give it directly.
    quote: _Status | None = None
    quoted_status: _Status | None = None


_decode_status = decoder(_Status)


def add_status(rows: Rows, text: bytes) -> None:
    """Add the events of one status or account."""
    status = _decode_status(text)
    if status.acct:
        _known(rows, status)
        return
    author, time, id_ = _known(rows, status.account), status.created_at, _id(status)
    if (post := status.reblog) and post.account:
        content, urls = plain_text(post.content), links_in(post.content)
        rows.retweet(author, _known(rows, post.account), time, id_, content, _id(post), urls)
        return
    mentions = {str(account.id): _address(account) for account in status.mentions or ()}
    replied_to = None
    if status.account and status.in_reply_to_account_id is not None:
        accounts = {**mentions, str(status.account.id): author}
        replied_to = accounts.get(str(status.in_reply_to_account_id))
        if replied_to is None:
            rows.skipped["links of replies that do not name the account they answer"] += 1
    quote = status.quote and (status.quote.quoted_status or status.quote)
    rows.post(
        author,
        time,
        id_,
        plain_text(status.content),
        replied_to,
        _known(rows, quote.account) if quote else None,
        mentions.values(),
        str(status.in_reply_to_id or "") or None,  # the API gives no URI for a parent
        _id(quote) if quote else None,
        links_in(status.content),
    )


def _id(status: _Status) -> str | None:
    return status.uri or (None if status.id is None else str(status.id))


def _known(rows: Rows, account: _Account | None) -> str | None:
    """The account's address, once its profile is added."""
    if account is None:
        return None
    address = _address(account)
    rows.profile(address, address, account.display_name, bio=plain_text(account.note))
    return address


def _address(account: _Account) -> str | None:
    """The server that answered leaves its own name off its accounts."""
    server = re.match(r"https?://([^/]+)", account.url or "")
    local = account.acct and "@" not in account.acct
    return f"{account.acct}@{server[1]}" if local and server else account.acct


def links_in(markup: str | None) -> list[str]:
    """The addresses that a post's HTML shares: no mention, hashtag or `RE:` of a quote."""
    return [
        _unescaped(href[2])
        for link in _LINK.finditer(markup or "")
        if not (link[2] or link.string.endswith("RE: ", 0, link.start()))
        and (href := _HREF.search(link[1]))
    ]


def plain_text(markup: str | None) -> str:
    """The text of a post's or a bio's HTML."""
    return _unescaped(_TAG.sub("", _BREAK.sub("\n", markup or ""))).strip()


def _unescaped(text: str) -> str:
    """`html.unescape` fails on a number of thousands of digits."""
    return html.unescape(re.sub(r"&#\d{9,};?", "", text)) if "&" in text else text
