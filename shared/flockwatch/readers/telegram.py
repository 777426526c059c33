"""Telegram Desktop's `result.json`, of one chat or of all. An account is an id such as `user101`.

The records are a chat's messages and then the chat itself. A reply names only its parent's number,
so a first pass learns who wrote what.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from flockwatch.readers.records import decoded, decoder
from flockwatch.readers.rows import Rows

NETWORK = "telegram"
# What a report calls the things that are passed over.
NOTICES = "notices, such as who joined"
LOST_PARENTS = "links of replies whose parent is not in the file"
# What stands for the name of any account that is gone.
_DELETED = "Deleted Account"


class _Owner(msgspec.Struct, gc=False):
    user_id: int | str | None = None
    username: str | None = None
    bio: str | None = None


class _Record(msgspec.Struct, gc=False):
    """A message, a chat, or the export around the chats."""

    id: int | str | None = None
    type: str | None = None
    date: str | None = None
    date_unixtime: int | str | None = None
    from_name: str | None = msgspec.field(default=None, name="from")
    from_id: int | str | None = None
    # Null is an origin too: an account that is gone.
    forwarded_from: str | msgspec.UnsetType | None = msgspec.UNSET
    forwarded_from_id: int | str | None = None
    reply_to_message_id: int | str | None = None
    reply_to_peer_id: str | None = None
    text: Any = None
    rich_message: Any = None
    name: str | None = None
    messages: list[msgspec.Raw] | None = None
    personal_information: _Owner | None = None


_decode = decoder(_Record)


class _Chat:
    def __init__(self) -> None:
        self.id = "chat"
        # The author of each message by its number; None for a notice, such as the start of a topic.
        self.authors: dict[str, str | None] = {}


class Export:
    """Takes all the records, which `add_record` must then be given in the same order."""

    def __init__(self, texts: Iterable[bytes]) -> None:
        chats = [_Chat()]
        # The accounts that go by each display name.
        self._named: defaultdict[str | None, set[str]] = defaultdict(set)
        for record in decoded(_decode, texts):
            if record.messages is not None:
                chats[-1].id = str(record.id or len(chats))
                chats.append(_Chat())
                continue
            author = _peer(record.from_id)
            if record.type != "unsupported":
                chats[-1].authors[str(record.id)] = author
            if author:
                self._named[record.from_name].add(author)
        self._accounts = set[str]().union(*self._named.values())
        self._by_id = {chat.id: chat for chat in chats}
        self._later = iter(chats)
        self._chat = next(self._later)

    def add_record(self, rows: Rows, text: bytes) -> None:
        """Add the events of one record."""
        record = _decode(text)
        if record.messages is not None:
            self._chat = next(self._later)
            if (record.type or "").endswith("_channel") and record.id:
                # As a handle, the title joins the forwards in other files that give only it.
                rows.profile(self._account("channel", record.id), record.name, record.name)
        elif record.from_id or record.type == "message":
            self._add_message(rows, record)
        elif owner := record.personal_information:
            handle = (owner.username or "").removeprefix("@")
            rows.profile(self._account("user", owner.user_id), handle, bio=owner.bio)
        elif record.type:
            rows.skipped[NOTICES] += 1

    def _add_message(self, rows: Rows, message: _Record) -> None:
        author = _known(rows, message.from_id, message.from_name)
        id_ = f"{self._chat.id}/{message.id}"
        time = str(message.date_unixtime or message.date or "")
        if not message.date_unixtime:
            rows.assumed["times with no zone, taken as UTC"] += 1
        parts = list(_parts(message.rich_message or message.text))
        text = "".join(part["text"] for part in parts)
        urls = [_address(part) for part in parts]
        if message.forwarded_from is not msgspec.UNSET or message.forwarded_from_id:
            origin = self._origin(rows, message)
            if origin and origin != author:
                rows.retweet(author, origin, time, id_, text, urls=urls)
            else:
                rows.post(author, time, id_, text, urls=urls)
            return
        replied_to, parent = self._parent(rows, message)
        mentions = [self._mentioned(part) for part in parts]
        rows.post(author, time, id_, text, replied_to, None, mentions, parent, urls=urls)

    def _parent(self, rows: Rows, message: _Record) -> tuple[str | None, str | None]:
        """The author and the id of the message that is answered."""
        if message.reply_to_message_id is None:
            return None, None
        number, peer = str(message.reply_to_message_id), message.reply_to_peer_id
        chat = self._by_id.get("".join(filter(str.isdigit, peer))) if peer else self._chat
        if chat and number in chat.authors:
            return chat.authors[number], f"{chat.id}/{number}"
        rows.skipped[LOST_PARENTS] += 1
        return None, None

    def _origin(self, rows: Rows, message: _Record) -> str | None:
        """Older exports give only the display name of a forward's origin."""
        name = message.forwarded_from or _DELETED
        if message.forwarded_from_id:
            return _known(rows, message.forwarded_from_id, name)
        accounts = self._named.get(name) or {name}
        if name == _DELETED or len(accounts) > 1:
            rows.skipped["links of forwards whose origin is deleted or shares its name"] += 1
            return None
        rows.assumed["origins of forwards that are known only by a display name"] += 1
        return next(iter(accounts))

    def _mentioned(self, part: dict[str, Any]) -> str | None:
        if part.get("type") == "mention":
            return str(part["text"]).removeprefix("@")
        return self._account("user", part.get("user_id"))

    def _account(self, kind: str, number: int | str | None) -> str | None:
        """The account with a bare number. In early exports, messages too give only that."""
        return _peer(number) if not number or str(number) in self._accounts else f"{kind}{number}"


def _peer(id_: int | str | None) -> str | None:
    return None if id_ is None else str(id_)


def _known(rows: Rows, id_: int | str | None, name: str | None) -> str | None:
    account = _peer(id_)
    rows.profile(account, None, None if name == _DELETED else name)
    return account


def _parts(text: object) -> Iterator[dict[str, Any]]:
    """The pieces of a text, each with its own `text`, however they are nested."""
    if isinstance(text, str):
        yield {"text": text}
    elif isinstance(text, dict) and isinstance(text.get("text"), str):
        yield text
    elif isinstance(text, dict):
        yield {"text": " ", "href": text.get("href")}
        yield from _parts([value for value in text.values() if isinstance(value, dict | list)])
    elif isinstance(text, list):
        for part in text:
            yield from _parts(part)


def _address(part: dict[str, Any]) -> str | None:
    if part.get("type") == "link":
        return with_scheme(part["text"])
    return str(part["href"]) if "href" in part else None


def with_scheme(address: str) -> str:
    """Telegram also makes a link of an address that is typed without its scheme."""
    return address if "://" in address else f"https://{address}"
