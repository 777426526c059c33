"""NodeXL's sheet of edges, in which a row is one link of a tweet."""

from collections.abc import Iterator, Mapping, Sequence

import polars as pl

from flockwatch.model.events.kinds import Kind
from flockwatch.readers.options import ReadOptions
from flockwatch.readers.rows import Rows
from flockwatch.readers.spellings import bare_id, with_plain_times
from flockwatch.readers.table import ERROR, LINE, QUOTED_VALUE, InputTable, filled, plain
from flockwatch.readers.tables.cells import TWEET_LINK, addresses, column_ids
from flockwatch.readers.twitter.references import retweeted_handle
from flockwatch.readers.vocabulary import MENTIONS_IN_RETWEETS, TYPE_WORDS

FORMAT = "NodeXL"


def is_header(names: Sequence[str]) -> bool:
    """Whether some plain names are those of a sheet of tweets."""
    return {"vertex1", "vertex2", "relationship", "tweet"} <= set(names)


def read_sheet(table: InputTable, options: ReadOptions, notes: list[str]) -> Iterator[pl.DataFrame]:
    """The raw tables."""
    return with_plain_times(_raws(table, notes), options.day_first, notes)


def _raws(table: InputTable, notes: list[str]) -> Iterator[pl.DataFrame]:
    rows = Rows()
    for frame in table.frames:
        for link in _links(table, frame).iter_rows(named=True):
            rows.line = link[LINE]
            if link[ERROR]:
                rows.reject(link[ERROR])
            else:
                _add(rows, link, link["urls"])
        yield rows.take()
    notes += rows.notes()


def _links(table: InputTable, frame: pl.DataFrame) -> pl.DataFrame:
    def cell(*names: str) -> pl.Expr:
        return pl.coalesce(bare_id(filled(frame, table.first_of(name))) for name in names)

    return frame.select(
        LINE,
        ERROR,
        source=cell("vertex1"),
        target=cell("vertex2"),
        relation=cell("relationship").fill_null(""),
        text=cell("tweet"),
        time=cell("relationshipdateutc", "tweetdateutc"),
        # A spreadsheet rounds the id in its own cell, but not the one in the tweet's link.
        id=pl.coalesce(cell("twitterpagefortweet").str.extract(TWEET_LINK, 2), cell("importedid")),
        retweet=column_ids(frame, table.first_of("retweetid")),
        reply=column_ids(frame, table.first_of("inreplytotweetid")),
        quote=column_ids(frame, table.first_of("quotedstatusid")),
        urls=addresses(cell("urlsintweet").fill_null("")),
    )


def _add(rows: Rows, link: Mapping[str, str | None], urls: list[str]) -> None:
    """Old versions call a retweet a mention of each name in it."""
    source, target, text, time, id_ = (
        link[key] for key in ("source", "target", "text", "time", "id")
    )
    relation = link["relation"] or ""
    word = TYPE_WORDS.get(plain(relation))
    original = retweeted_handle(text)
    if word == Kind.RETWEET.word or (original and original.lower() == (target or "").lower()):
        rows.retweet(source, target, time, id_, text, link["retweet"], urls)
    elif original or plain(relation) in MENTIONS_IN_RETWEETS:
        rows.skipped["mentions inside retweets"] += 1
    elif word is None:
        rows.reject(f"relationship '{relation[:QUOTED_VALUE]}' is not known")
    elif (kind := Kind[word.upper()]) == Kind.FOLLOW:
        rows.add(kind, source, target, time)
    else:
        if kind == Kind.POST or (id_ and source):
            rows.post(source, time, id_, text, urls=urls)
        if kind != Kind.POST:
            rows.add(kind, source, target, time, id_, None if id_ else text, link.get(word))
