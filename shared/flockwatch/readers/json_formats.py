"""Tells which tool wrote some JSON records from their members' names, and reads them."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

import msgspec
import polars as pl

from flockwatch.core.errors import InputError
from flockwatch.model.events.jsonlines import decode_lines
from flockwatch.readers import jetstream, mastodon
from flockwatch.readers.options import ReadOptions
from flockwatch.readers.records import UNREADABLE, Records, members, object_records
from flockwatch.readers.rows import AddRecord, record_tables
from flockwatch.readers.table import (
    ERROR,
    LINE,
    LISTED_COLUMNS,
    QUOTED_NAME,
    InputTable,
    column_names,
    plain,
    rows_at_once,
)
from flockwatch.readers.table_formats import is_header, read_rows
from flockwatch.readers.twitter import snscrape, v1, v2, zeeschuimer
from flockwatch.readers.vocabulary import OTHER_COLUMNS

# The records whose members decide the format: a round number, so that a few odd ones do not.
_RECORDS_TRIED = 50
# Cells pass through Python objects here, which are larger, so a tenth as many are taken at a time.
_OBJECT_COST = 10
_LISTS = ("events", "edges", "links")


@dataclass(frozen=True)
class _Format:
    name: str
    # A record is of this format if it has all the members in one of these groups.
    signs: str
    # None for our own events, which are decoded a batch at a time.
    add: AddRecord | None
    network: str | None = None

    def fits(self, names: Iterable[str]) -> bool:
        return any(set(group.split()).issubset(names) for group in self.signs.split(","))


_FORMATS = (
    _Format(
        "Jetstream",
        "did kind, did operation, $type payload",
        jetstream.add_frame,
        jetstream.NETWORK,
    ),
    _Format("Zeeschuimer", "source_platform data", zeeschuimer.add_record),
    _Format("snscrape", "user date content, user date rawContent", snscrape.add_record),
    _Format(
        "Mastodon statuses",
        "account content, account reblog",
        mastodon.add_status,
        mastodon.NETWORK,
    ),
    _Format("events (JSON)", "type source", None),
    _Format(
        "Twitter API v1.1",
        "id_str user, id_str created_at, id_str screen_name, id user text, id user full_text, "
        "statuses, delete",
        v1.add_record,
    ),
    _Format(
        "Twitter API v2",
        "data, __twarc, id text author_id, id text author, id text edit_history_tweet_ids",
        v2.add_record,
    ),
)


def read_json(
    batches: Iterator[Records], options: ReadOptions, notes: list[str], undirected: bool = False
) -> tuple[str, Iterator[pl.DataFrame]]:
    """The format's name and its raw tables."""
    first = next(
        (records for records in batches if any(map(bytes.strip, records.texts))), Records([], [])
    )
    batches = chain([first], batches)
    samples = list(islice(filter(None, map(members, first.texts)), _RECORDS_TRIED))
    format_ = _format_of(samples)
    if format_ and format_.add:
        return format_.name, record_tables(batches, format_.add, notes, format_.network)
    if format_ and not (undirected or _has_other_times(samples)):
        return format_.name, (_events(records, options) for records in batches)
    keys = list(dict.fromkeys(key for text in first.texts for key in members(text)))
    if is_header(options, column_names(keys)):
        table = InputTable("JSON", keys, _frames(batches, keys), undirected=undirected)
        return read_rows(table, options, notes)
    if len(samples) == 1 and (wrapped := [key for key in _LISTS if key in keys]):
        array = bytes(samples[0][wrapped[0]])
        above = first.lines[0] - 1 + first.texts[0].partition(array)[0].count(b"\n")
        undirected = bytes(samples[0].get("directed", b"")) == b"false"  # as NetworkX writes it
        return read_json(object_records([b"\n" * above + array]), options, notes, undirected)
    raise InputError(_why_unknown(first, keys))


def _format_of(samples: Sequence[Collection[str]]) -> _Format | None:
    """The known format that most records have."""
    votes = Counter(next((f for f in _FORMATS if f.fits(sample)), None) for sample in samples)
    return next((known for known, _ in votes.most_common() if known), None)


def _has_other_times(samples: Sequence[Collection[str]]) -> bool:
    """Events whose time has another name, such as `timestamp`, are the rows of an edge list."""
    names = {plain(key) for sample in samples for key in sample}
    return "target" in names and "time" not in names and not names.isdisjoint(OTHER_COLUMNS["time"])


def _events(records: Records, options: ReadOptions) -> pl.DataFrame:
    raw = decode_lines(records.texts, 0)
    raw = raw.with_columns(line=pl.Series(records.lines, dtype=pl.Int64).gather(raw["line"]))
    return raw.with_columns(pl.col("type").fill_null(options.type)) if options.type else raw


def _frames(batches: Iterable[Records], keys: list[str]) -> Iterator[pl.DataFrame]:
    records = (pair for batch in batches for pair in zip(batch.lines, batch.texts, strict=True))
    while part := list(islice(records, rows_at_once(len(keys)) // _OBJECT_COST)):
        yield _frame(part, keys)


def _frame(records: list[tuple[int, bytes]], keys: list[str]) -> pl.DataFrame:
    """Objects as rows of text."""
    rows = []
    for line, text in records:
        try:
            record = msgspec.json.decode(text, type=dict)
            rows.append((line, None, *(_cell(record.get(key)) for key in keys)))
        except UNREADABLE as error:
            if text.strip():
                rows.append((line, f"not a JSON object: {error}", *[None] * len(keys)))
    schema = {LINE: pl.Int64, **dict.fromkeys([ERROR, *column_names(keys)], pl.String)}
    return pl.DataFrame(rows, schema, orient="row")


def _cell(value: object) -> str | None:
    if isinstance(value, list):
        return "\n".join(map(str, value))
    return None if value is None else str(value)


def _why_unknown(first: Records, keys: list[str]) -> str:
    if keys:
        named = ", ".join(f"'{key[:QUOTED_NAME]}'" for key in keys[:LISTED_COLUMNS])
        return f"its records, with {named}, are of no known format; an event needs type and source"
    for line, text in zip(first.lines, first.texts, strict=True):
        try:
            msgspec.json.decode(text, type=dict)
        except UNREADABLE as error:
            if text.strip():
                return f"line {line} starts no JSON object: {error}"
    return "it has no records"
