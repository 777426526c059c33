"""Tweets as table rows: twarc-csv, TAGS, NodeXL, and any table with an author and a text."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import msgspec
import polars as pl

from flockwatch.model.events.kinds import Kind
from flockwatch.readers.options import ReadOptions
from flockwatch.readers.records import UNREADABLE
from flockwatch.readers.rows import Rows
from flockwatch.readers.spellings import bare_id, with_plain_times
from flockwatch.readers.table import ERROR, LINE, MISSING, QUOTED_VALUE, InputTable, as_text, plain
from flockwatch.readers.twitter import v1, v2
from flockwatch.readers.twitter.references import linked_tweets, mentioned_handles, retweeted_handle
from flockwatch.readers.vocabulary import OTHER_COLUMNS, PROFILE_COLUMNS, TYPE_WORDS

# A row's cells by plain name, without the empty ones.
type _Row = Mapping[str, str]
_decode_users = msgspec.json.Decoder(list[v2.User | str]).decode
_decode_references = msgspec.json.Decoder(list[v2.Reference]).decode
_decode_entities = msgspec.json.Decoder(v1.Entities).decode
_REFERENCES = {"retweeted": "retweeteduserid", "replied_to": "", "quoted": "quoteduserid"}
_TWARC_LINKS = ("referencedtweets", "entitiesmentions", "inreplytouserid")
_HANDLES = ("screenname", "userscreenname", "authorusername", *PROFILE_COLUMNS["handle"], "author")
_AUTHOR_IDS = ("userid", "authorid")
_TEXTS = ("fulltext", "text", "tweettext", "tweet", "rawcontent", "content")
_TWEET_IDS = ("tweetid", "statusid", "idstr", "id")
_TIMES = ("createdat", "tweettime", "tweetcreated", "publishdate", "timestamp", "datetime", "date")


@dataclass(frozen=True)
class Sheet:
    """A tool's table: its name, whether some plain names are its header, and how a row is read."""

    name: str
    fits: Callable[[set[str]], bool]
    add_row: Callable[[Rows, _Row], None]

    def read(
        self, table: InputTable, options: ReadOptions, notes: list[str]
    ) -> Iterator[pl.DataFrame]:
        """The raw tables."""
        return with_plain_times(self._raws(table, notes), options.day_first, notes)

    def _raws(self, table: InputTable, notes: list[str]) -> Iterator[pl.DataFrame]:
        rows = Rows()
        cell = pl.col(table.names).str.strip_chars()
        for frame in table.frames:
            frame = frame.select(LINE, ERROR, *(as_text(frame[name]) for name in table.names))
            frame = frame.with_columns(pl.when(~cell.is_in(["", *MISSING])).then(bare_id(cell)))
            for row in frame.iter_rows(named=True):
                rows.line = row.pop(LINE)
                self._add(rows, {name: value for name, value in row.items() if value})
            yield rows.take()
        notes += rows.notes()

    def _add(self, rows: Rows, row: _Row) -> None:
        try:
            if ERROR in row:
                rows.reject(row[ERROR])
            else:
                self.add_row(rows, row)
        except UNREADABLE as error:
            rows.reject(f"a cell that should hold JSON does not: {error}")


def _add_twarc(rows: Rows, row: _Row) -> None:
    references = _decode_references(row.get("referencedtweets", "[]"))
    for type_, author in _REFERENCES.items():
        if id_ := row.get(f"referencedtweets{plain(type_)}id"):
            references.append(v2.Reference(type_, id_, author_id=row.get(author)))
    mentions = [
        v2.User(username=user.removeprefix("@")) if isinstance(user, str) else user
        for user in _decode_users(row.get("entitiesmentions", "[]"))
    ]
    fields = ("id", "username", "name", "location", "description")
    author_ = v2.User(*(row.get(f"author{field}") for field in fields))
    tweet = v2.Tweet(
        id=row.get("id"),
        text=row.get("text", "").replace("\\n", "\n"),
        created_at=row.get("createdat"),
        author=author_,
        in_reply_to_user_id=row.get("inreplytouserid"),
        referenced_tweets=references,
        entities=v2.Entities(mentions, msgspec.Raw(row.get("entitiesurls", ""))),
    )
    # Recent versions give mentions as bare handles, and the id of the account replied to.
    parent = row.get("inreplytousername", "").lower()
    rows.profile(tweet.in_reply_to_user_id, row.get("inreplytousername"))
    v2.add_tweet(rows, tweet, {parent: tweet.in_reply_to_user_id}, {})


def _add_tags(rows: Rows, row: _Row) -> None:
    text = row.get("text")
    tweet = v1.Tweet(
        id_str=_tweet_id(row.get("idstr"), row.get("statusurl")),
        created_at=row.get("createdat") or row.get("time"),
        text=text,
        user=v1.User(
            _whole(row.get("fromuseridstr")),
            screen_name=row.get("fromuser"),
            location=row.get("userlocation"),
        ),
        entities=_decode_entities(row["entitiesstr"]) if "entitiesstr" in row else _entities(text),
        in_reply_to_user_id_str=_whole(row.get("inreplytouseridstr")),
        in_reply_to_screen_name=row.get("inreplytoscreenname"),
    )
    v1.add_tweet(rows, tweet, bare=True)


def _add_nodexl(rows: Rows, row: _Row) -> None:
    """A row is one link of a tweet. Old versions call a retweet a mention of each name in it."""
    source, target, text = row.get("vertex1"), row.get("vertex2"), row.get("tweet")
    time = row.get("relationshipdateutc") or row.get("tweetdateutc")
    id_ = _tweet_id(row.get("importedid"), row.get("twitterpagefortweet"))
    relation = plain(row.get("relationship", ""))
    word = TYPE_WORDS.get("mention" if relation.startswith("mentionsin") else relation)
    original = retweeted_handle(text)
    if word is None:
        rows.reject(f"relationship '{row.get('relationship', '')[:QUOTED_VALUE]}' is not known")
    elif word == Kind.RETWEET.word or (original and original.lower() == (target or "").lower()):
        rows.retweet(source, target, time, id_, text)
    elif original or relation == "mentionsinretweet":
        rows.skipped["mentions inside retweets"] += 1
    elif (kind := Kind[word.upper()]) == Kind.FOLLOW:
        rows.add(kind, source, target, time)
    else:
        if kind == Kind.POST or (id_ and source):
            rows.add(Kind.POST, source, None, time, id_, text)
        if kind != Kind.POST:
            rows.add(kind, source, target, time, id_, None if id_ else text)


def _add_post(rows: Rows, row: _Row) -> None:
    """Only the text tells whom a post retweets, quotes or mentions."""

    def first(*names: str) -> str | None:
        return next((row[name] for name in names if name in row), None)

    author = v1.User(
        _whole(first(*_AUTHOR_IDS)),
        screen_name=first(*_HANDLES, *_AUTHOR_IDS),
        name=first("name", "displayname"),
        location=first("userlocation", "location"),
        description=first("userdescription", "description", "bio"),
    )
    if (author.screen_name or "").startswith("{"):
        rows.reject("the author is an object; write an id or a handle")
        return
    text, time, id_ = first(*_TEXTS), first(*_TIMES, "time"), _whole(first(*_TWEET_IDS))
    tweet = v1.Tweet(id_, created_at=time, text=text, user=author, entities=_entities(text))
    v1.add_tweet(rows, tweet, bare=True)


def _entities(text: str | None) -> v1.Entities:
    mentions = [v1.User(screen_name=name) for name in mentioned_handles(text)]
    return v1.Entities(mentions, [v1.Link(text)])


def _tweet_id(given: str | None, link: str | None) -> str | None:
    """A spreadsheet rounds the id in its own cell, but not the one in the tweet's link."""
    return next(iter(linked_tweets(link)), given)


def _whole(id_: str | None) -> str | None:
    """None for a rounded id, so that the handle beside it is used."""
    return id_ if re.fullmatch(r"\d+", id_ or "") else None


def _is_twarc(names: set[str]) -> bool:
    linked = any(name.startswith(_TWARC_LINKS) for name in names)
    return linked and {"id", "authorid", "text", "createdat"} <= names


def _holds_posts(names: set[str]) -> bool:
    """A table with networks or interests holds profiles, whatever else it has."""
    has = names.intersection
    about_people = has(OTHER_COLUMNS["network"] + PROFILE_COLUMNS["interests"])
    return bool(has(_HANDLES + _AUTHOR_IDS) and has(_TEXTS) and not about_people)


SHEETS = (
    Sheet("twarc-csv", _is_twarc, _add_twarc),
    Sheet("TAGS", {"idstr", "fromuser", "text"}.issubset, _add_tags),
    Sheet("NodeXL", {"vertex1", "vertex2", "relationship", "tweet"}.issubset, _add_nodexl),
    Sheet("twint", {"conversationid", "username", "tweet", "replyto"}.issubset, _add_post),
)
POSTS = Sheet("posts", _holds_posts, _add_post)
