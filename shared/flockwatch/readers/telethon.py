"""Messages of Telegram's own API, as Telethon's `to_dict` gives them.

Accounts and ids are those of the `telegram` module, so a message from both counts once.
"""

from collections.abc import Iterable

import msgspec

from flockwatch.readers.records import decoded, decoder
from flockwatch.readers.rows import Rows
from flockwatch.readers.telegram import LOST_PARENTS, NOTICES, with_scheme

_NOTICE_KINDS = ("MessageService", "MessageEmpty")


class _Peer(msgspec.Struct, gc=False):
    user_id: int | None = None
    chat_id: int | None = None
    channel_id: int | None = None


class _Forward(msgspec.Struct, gc=False):
    from_id: _Peer | int | None = None
    channel_id: int | None = None  # before 2020
    channel_post: int | None = None


class _Reply(msgspec.Struct, gc=False):
    reply_to_msg_id: int | None = None
    reply_to_peer_id: _Peer | None = None


class _Entity(msgspec.Struct, gc=False):
    kind: str = msgspec.field(name="_")
    offset: int
    length: int
    user_id: int | None = None
    url: str | None = None


class _Message(msgspec.Struct, gc=False):
    kind: str = msgspec.field(name="_")
    id: int
    date: str | int | float | None = None
    message: str | None = None
    peer_id: _Peer | None = None
    from_id: _Peer | int | None = None
    fwd_from: _Forward | None = None
    reply_to: _Reply | None = None
    entities: list[_Entity] | None = None
    # Before 2020, these stood for `peer_id` and `reply_to`.
    to_id: _Peer | None = None
    reply_to_msg_id: int | None = None

    @property
    def chat(self) -> _Peer | None:
        return self.peer_id or self.to_id

    @property
    def author(self) -> str | None:
        """A channel's own posts name no sender. A notice has no author."""
        return None if self.kind in _NOTICE_KINDS else _account(self.from_id or self.chat)


_decode = decoder(_Message)


class History:
    """Takes all the records once, since a reply names only its parent's number."""

    def __init__(self, texts: Iterable[bytes]) -> None:
        self._authors = {_id(m.chat, m.id): m.author for m in decoded(_decode, texts)}

    def add_record(self, rows: Rows, text: bytes) -> None:
        """Add the events of one message."""
        message = _decode(text)
        if message.kind in _NOTICE_KINDS:
            rows.skipped[NOTICES] += 1
            return
        post = str(message.date or ""), _id(message.chat, message.id), message.message
        mentions, urls = _named_in(message)
        if not (forward := message.fwd_from):
            replied_to, parent = self._parent(rows, message)
            rows.post(message.author, *post, replied_to, None, mentions, parent, urls=urls)
            return
        peer = forward.from_id if not forward.channel_id else _Peer(channel_id=forward.channel_id)
        if (origin := _account(peer)) and origin != message.author:
            ref = _id(peer, forward.channel_post) if forward.channel_post else None
            rows.retweet(message.author, origin, *post, ref, urls)
        else:
            if not origin:
                rows.skipped["links of forwards whose origin is hidden"] += 1
            rows.post(message.author, *post, urls=urls)

    def _parent(self, rows: Rows, message: _Message) -> tuple[str | None, str | None]:
        """The author and the id of the message that is answered."""
        reply = message.reply_to or _Reply(message.reply_to_msg_id)
        if reply.reply_to_msg_id is None:
            return None, None
        parent = _id(reply.reply_to_peer_id or message.chat, reply.reply_to_msg_id)
        if parent not in self._authors:
            rows.skipped[LOST_PARENTS] += 1
        return self._authors.get(parent), parent


def _account(peer: _Peer | int | None) -> str | None:
    if isinstance(peer, int):
        return f"user{peer}"
    numbers = msgspec.structs.asdict(peer or _Peer()).items()
    return next((f"{name.removesuffix('_id')}{number}" for name, number in numbers if number), None)


def _id(chat: _Peer | int | None, number: int) -> str:
    return f"{''.join(filter(str.isdigit, _account(chat) or ''))}/{number}"


def _named_in(message: _Message) -> tuple[list[str | None], list[str | None]]:
    """The accounts and the addresses. Telegram counts a place in the text in UTF-16 units."""
    units = (message.message or "").encode("utf-16-le")
    mentions: list[str | None] = []
    urls: list[str | None] = []
    for entity in message.entities or ():
        span = units[2 * entity.offset : 2 * (entity.offset + entity.length)]
        text = span.decode("utf-16-le", "ignore")
        match entity.kind:
            case "MessageEntityMention":
                mentions.append(text.removeprefix("@"))
            case "MessageEntityMentionName":
                mentions.append(_account(entity.user_id))
            case "MessageEntityUrl":
                urls.append(with_scheme(text))
            case "MessageEntityTextUrl":
                urls.append(entity.url)
    return mentions, urls
