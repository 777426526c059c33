"""ActivityPub, as in the `outbox.json` and `actor.json` of a Mastodon archive.

An account is `user@server`, as in Mastodon's API. An activity names it by a URL that need not spell
that, so a first pass learns the addresses from the mentions.
"""

import re
from collections.abc import Iterable
from typing import Any

import msgspec

from flockwatch.model.events.kinds import Kind
from flockwatch.readers.mastodon import links_in, plain_text
from flockwatch.readers.records import decoded, decoder
from flockwatch.readers.rows import Rows

_SERVER = re.compile(r"https?://([^/]+)")
# An actor's URL at the start of another: Mastodon, Pleroma, Lemmy, PeerTube and others.
_ACTOR = re.compile(r"https?://([^/]+)/(?:(?:ap/)?users?/|u/|accounts/|profile/|@)([^/#?]+)/?")
_PAGE = re.compile(r"https?://([^/]+)/@([^/@]+)/")
_AUDIENCE = re.compile(r"(?:Public|/followers/?)$")
_POSTS = ("Note", "Question", "Article", "Page", "Video", "Audio", "Image", "Event")


class _Object(msgspec.Struct, gc=False, rename="camel"):
    """An activity, its object, a tag or an actor."""

    id: str | None = None
    type: str | None = None
    actor: str | _Object | None = None
    object: str | _Object | None = None
    published: str | None = None
    to: str | list[str] | None = None
    cc: str | list[str] | None = None
    attributed_to: str | _Object | list[str | _Object] | None = None
    content: str | None = None
    in_reply_to: str | _Object | None = None
    quote: str | _Object | None = None
    quote_url: str | None = None
    quote_uri: str | None = None
    tag: _Object | list[_Object] | None = None
    url: Any = None
    href: str | None = None
    name: str | None = None
    preferred_username: str | None = None
    summary: str | None = None

    def mentions(self) -> list[_Object]:
        """Its tags that name an account."""
        return [tag for tag in _listed(self.tag) if tag.type == "Mention" and tag.href]


_decode = decoder(_Object)


class Outbox:
    """Takes all the records, which `add_record` is then given one by one."""

    def __init__(self, texts: Iterable[bytes]) -> None:
        self._addresses: dict[str, str] = {}
        for record in decoded(_decode, texts):
            post = record.object if isinstance(record.object, _Object) else record
            names = [(tag.href, tag.name) for tag in post.mentions()]
            for url, name in (*names, (record.id, record.preferred_username)):
                if url and name and (server := _server(url)):
                    user = name.removeprefix("@")
                    self._addresses[url] = user if "@" in user else f"{user}@{server}"
            # Since version 4.5 Mastodon numbers its actors, but a post's page still has the name.
            author = _url(post.attributed_to)
            if author and isinstance(post.url, str) and (page := _PAGE.match(post.url)):
                self._addresses.setdefault(author, f"{page[2]}@{page[1]}")

    def add_record(self, rows: Rows, text: bytes) -> None:
        """Add the events of one activity, post or actor."""
        record = _decode(text)
        actor = self._account(_url(record.actor))
        if record.preferred_username:
            account = self._account(record.id)
            rows.profile(account, account, record.name, bio=plain_text(record.summary))
        elif record.type == "Announce":
            self._add_boost(rows, actor, record)
        elif record.type == "Follow":
            target = self._account(_url(record.object))
            rows.add(Kind.FOLLOW, actor, target, record.published, record.id)
        elif record.type == "Create" and isinstance(post := record.object, _Object):
            self._add_post(rows, _url(record.actor), post, post.published or record.published)
        elif record.type in _POSTS:
            self._add_post(rows, _url(record.attributed_to), record, record.published)
        elif "Collection" not in (record.type or ""):
            rows.skipped["likes and other activities that are no event"] += 1

    def _add_boost(self, rows: Rows, actor: str | None, boost: _Object) -> None:
        """A boost is addressed to the post's author, beside the public and the followers."""
        post = boost.object if isinstance(boost.object, _Object) else _Object(boost.object)
        addressed = [u for u in _listed(boost.cc) + _listed(boost.to) if not _AUDIENCE.search(u)]
        author = _url(post.attributed_to) or _author_of(post.id, addressed)
        if not author and len(addressed) == 1:  # a bridge may keep actors and posts on two servers
            author = addressed[0]
        text, urls = plain_text(post.content), links_in(post.content)
        rows.retweet(actor, self._account(author), boost.published, boost.id, text, post.id, urls)

    def _add_post(self, rows: Rows, actor: str | None, post: _Object, time: str | None) -> None:
        mentioned = [tag.href or "" for tag in post.mentions()]
        parent, quote = _url(post.in_reply_to), _url(post.quote) or post.quote_url or post.quote_uri
        replied_to = _author_of(parent, mentioned or [actor or ""])
        quoted = _author_of(quote, [])
        if (parent and not replied_to) or (quote and not quoted):
            rows.skipped["links of replies and quotes that do not name the post's author"] += 1
        rows.post(
            self._account(actor),
            time,
            post.id,
            plain_text(post.content),
            self._account(replied_to),
            self._account(quoted),
            map(self._account, mentioned),
            parent,
            quote,
            links_in(post.content),
        )

    def _account(self, url: str | None) -> str | None:
        """The address of an actor, or its URL if nothing spells one."""
        if url is None or url in self._addresses:
            return url and self._addresses[url]
        actor = _ACTOR.fullmatch(url)
        return f"{actor[2]}@{actor[1]}" if actor else url


def _author_of(post: str | None, candidates: list[str]) -> str | None:
    """The actor that a post's URL starts with, or else the only candidate on its server."""
    if actor := _ACTOR.match(post or ""):
        url = actor[0].removesuffix("/")
        return next((c for c in candidates if c.removesuffix("/") == url), url)
    neighbours = {url for url in candidates if post and _server(url) == _server(post)}
    return neighbours.pop() if len(neighbours) == 1 else None


def _server(url: str) -> str | None:
    return match[1] if (match := _SERVER.match(url)) else None


def _url(link: str | _Object | list[str | _Object] | None) -> str | None:
    first = next(iter(link), None) if isinstance(link, list) else link
    return first.id if isinstance(first, _Object) else first


def _listed[T](values: T | list[T] | None) -> list[T]:
    """ActivityStreams writes a list of one as that one."""
    return values if isinstance(values, list) else [] if values is None else [values]
