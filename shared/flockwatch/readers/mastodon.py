"""Mastodon's statuses. An account is `user@server`, because ids differ from server to server."""

import html
import re

import msgspec

from flockwatch.readers.rows import Rows

NETWORK = "mastodon"


class _Account(msgspec.Struct, gc=False):
    id: str | int | None = None
    acct: str | None = None
    url: str | None = None
    display_name: str | None = None
    note: str | None = None


class _Status(msgspec.Struct, gc=False):
    id: str | int | None = None
    uri: str | None = None
    created_at: str | None = None
    content: str | None = None
    account: _Account | None = None
    in_reply_to_account_id: str | int | None = None
    mentions: list[_Account] | None = None
    reblog: _Status | None = None
    # Mastodon wraps the quoted status in `quoted_status`; its forks give it directly.
    quote: _Status | None = None
    quoted_status: _Status | None = None


_decode_status = msgspec.json.Decoder(_Status).decode


def add_status(rows: Rows, text: bytes) -> None:
    """Add the events of one status."""
    status = _decode_status(text)
    author = _known(rows, status.account)
    id_ = status.uri or (None if status.id is None else str(status.id))
    if status.reblog and status.reblog.account:
        boosted = _known(rows, status.reblog.account)
        rows.retweet(author, boosted, status.created_at, id_, _plain(status.reblog.content))
        return
    mentions = {str(account.id): _address(account) for account in status.mentions or ()}
    replied_to = None
    if status.account and status.in_reply_to_account_id is not None:
        accounts = {**mentions, str(status.account.id): author}
        replied_to = accounts.get(str(status.in_reply_to_account_id))
        if replied_to is None:
            rows.skipped["links of replies that do not name the account they answer"] += 1
    quote = status.quote and (status.quote.quoted_status or status.quote)
    quoted = _known(rows, quote.account) if quote else None
    content = _plain(status.content)
    rows.post(author, status.created_at, id_, content, replied_to, quoted, mentions.values())


def _known(rows: Rows, account: _Account | None) -> str | None:
    """The account's address, once its profile is added."""
    if account is None:
        return None
    address = _address(account)
    rows.profile(address, address, account.display_name, bio=_plain(account.note))
    return address


def _address(account: _Account) -> str | None:
    """The server that answered leaves its own name off its accounts."""
    server = re.match(r"https?://([^/]+)", account.url or "")
    local = account.acct and "@" not in account.acct
    return f"{account.acct}@{server[1]}" if local and server else account.acct


def _plain(markup: str | None) -> str:
    lines = re.sub(r"</p>|<br ?/?>", "\n", markup or "")
    return html.unescape(re.sub(r"<[^<>]*>|&#\d{9,};?", "", lines)).strip()
