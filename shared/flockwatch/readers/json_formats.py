"""Finds the records in a JSON file, and hands them to the reader of their format."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice, tee

import polars as pl

from flockwatch.core.errors import InputError
from flockwatch.model.events.jsonlines import decode_lines
from flockwatch.readers.documents import listed, listed_records
from flockwatch.readers.json_signs import FORMATS, RECORDS_TRIED, Format, format_of
from flockwatch.readers.node_link import with_nodes
from flockwatch.readers.options import ReadOptions
from flockwatch.readers.records import (
    UNREADABLE,
    Records,
    decoder,
    members,
    object_records,
    records_of,
)
from flockwatch.readers.rows import record_tables
from flockwatch.readers.spellings import with_plain_times
from flockwatch.readers.table import (
    ERROR,
    LINE,
    LISTED_COLUMNS,
    MAX_COLUMNS,
    QUOTED_NAME,
    InputTable,
    column_names,
    plain,
    rows_at_once,
)
from flockwatch.readers.table_formats import is_header, read_rows
from flockwatch.readers.vocabulary import OTHER_COLUMNS

type _Opened = tuple[str, Iterator[pl.DataFrame]]
# Cells pass through Python objects here, which are larger, so a tenth as many are taken at a time.
_OBJECT_COST = 10
_LINK_LISTS = ("events", "edges", "links")
_ROW_LISTS = (
    *("tweets", "posts", "comments", "messages"),
    *("data", "rows", "results", "records", "items", "users"),
)
_decode_object = decoder(dict[str, object])
_OBJECTS = re.compile(rb"\[\s*\{")


def read_json(
    head: bytes, blocks: Iterable[bytes], options: ReadOptions, notes: list[str]
) -> _Opened:
    """The format's name and its raw tables. `head` is the first of the blocks."""
    for format_ in FORMATS:
        if (name := format_.list_name) and f'"{name}"'.encode() in head:
            texts = (text for _, text in listed([head], name))
            if format_of(texts) is format_:
                return _read_known(format_, listed_records(blocks, name), options, notes)
    return _read_records(records_of(head, blocks), options, notes)


def _read_records(
    batches: Iterator[Records],
    options: ReadOptions,
    notes: list[str],
    unwrapped: bool = False,
    undirected: bool = False,
) -> _Opened:
    first = next(
        (records for records in batches if any(map(bytes.strip, records.texts))), Records([], [])
    )
    batches = chain([first], batches)
    samples = list(islice(filter(None, map(members, first.texts)), RECORDS_TRIED))
    as_table = options.attributes or options.author_column or options.text_column
    format_ = None if as_table else format_of(first.texts)
    if format_ and (format_.add or format_.survey):
        return _read_known(format_, batches, options, notes)
    if format_ and not (undirected or _has_other_times(samples)):
        return format_.name, (_events(records, options) for records in batches)
    if len(samples) == 1 and not unwrapped:
        batches, ahead = tee(batches)
        lone = list(islice((record for record in _numbered(ahead) if record[1].strip()), 2))
        del ahead
        if len(lone) == 1 and (opened := _read_lists(*lone[0], options, notes)):
            return opened
    keys = list(dict.fromkeys(key for text in first.texts for key in members(text)))
    if is_header(options, column_names(keys)):
        table = InputTable("JSON", keys, _frames(batches, keys), undirected=undirected)
        return read_rows(table, options, notes)
    raise InputError(_why_unknown(first, keys))


def _read_known(
    format_: Format, batches: Iterable[Records], options: ReadOptions, notes: list[str]
) -> _Opened:
    def raws(batches: Iterable[Records]) -> Iterator[pl.DataFrame]:
        if format_.add:
            yield from record_tables(batches, format_.add, notes, format_.network)
        elif format_.survey:
            held = list(batches)
            surveyed = format_.survey(text for _, text in _numbered(held))
            yield from record_tables(held, surveyed.add_record, notes, format_.network)

    return format_.name, with_plain_times(raws(batches), options.day_first, notes)


def _read_lists(line: int, text: bytes, options: ReadOptions, notes: list[str]) -> _Opened | None:
    """Reads what a lone object wraps: a graph's links and nodes, or lists of records."""
    wrapper = members(text)
    lists = {
        name: _objects_in(bytes(value), line, text)
        for name, value in islice(wrapper.items(), MAX_COLUMNS)
        if _OBJECTS.match(value)
    }
    if links := next((name for name in _LINK_LISTS if name in lists), None):
        undirected = bytes(wrapper.get("directed", b"")) == b"false"  # as NetworkX writes it
        name, raws = _read_records(
            iter([lists[links]]), options, notes, unwrapped=True, undirected=undirected
        )
        return name, with_nodes(raws, lists["nodes"], lists[links]) if "nodes" in lists else raws
    formats = {name: found.name for name in lists if (found := format_of(lists[name].texts))}
    names = [name for name in formats if formats[name] == next(iter(formats.values()))]
    if not (names := names or [name for name in _ROW_LISTS if name in lists][:1]):
        if lists:  # taken for a row, the object would be one event, and its lists lost
            raise InputError(f"the records in its {_quoted(list(lists))} are of no known format")
        return None
    notes.append(f"the records are those in {_quoted(names)}; what is beside them is not read")
    return _read_records((lists[name] for name in names), options, notes, unwrapped=True)


def _objects_in(array: bytes, line: int, text: bytes) -> Records:
    """The records of an array in a text that starts on `line`."""
    above = line - 1 + text.count(b"\n", 0, text.find(array))
    batches = list(object_records([array]))
    lines = [above + line for records in batches for line in records.lines]
    return Records(lines, [text for records in batches for text in records.texts])


def _has_other_times(samples: Sequence[Collection[str]]) -> bool:
    """Events whose time has another name, such as `timestamp`, are the rows of an edge list."""
    names = {plain(key) for sample in samples for key in sample}
    return "target" in names and "time" not in names and not names.isdisjoint(OTHER_COLUMNS["time"])


def _events(records: Records, options: ReadOptions) -> pl.DataFrame:
    raw = decode_lines(records.texts, 0)
    raw = raw.with_columns(line=pl.Series(records.lines, dtype=pl.Int64).gather(raw["line"]))
    return raw.with_columns(pl.col("type").fill_null(options.type)) if options.type else raw


def _numbered(batches: Iterable[Records]) -> Iterator[tuple[int, bytes]]:
    return (pair for batch in batches for pair in zip(batch.lines, batch.texts, strict=True))


def _frames(batches: Iterable[Records], keys: list[str]) -> Iterator[pl.DataFrame]:
    records = _numbered(batches)
    while part := list(islice(records, rows_at_once(len(keys)) // _OBJECT_COST)):
        yield _frame(part, keys)


def _frame(records: list[tuple[int, bytes]], keys: list[str]) -> pl.DataFrame:
    """Objects as rows of text."""
    rows = []
    for line, text in records:
        try:
            record = _decode_object(text)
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


def _quoted(names: Sequence[str]) -> str:
    return ", ".join(f"'{name[:QUOTED_NAME]}'" for name in names[:LISTED_COLUMNS])


def _why_unknown(first: Records, keys: list[str]) -> str:
    if keys:
        named = _quoted(keys)
        return f"its records, with {named}, are of no known format; an event needs type and source"
    for line, text in zip(first.lines, first.texts, strict=True):
        try:
            _decode_object(text)
        except UNREADABLE as error:
            if text.strip():
                return f"line {line} starts no JSON object: {error}"
    return "it has no records"
