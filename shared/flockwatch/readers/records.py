"""Splits JSON into its records: one a line, or the outermost objects of any other layout."""

import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

import msgspec

from flockwatch.readers.stream import check_record

# Everything up to the next brace that is not in a string. No JSON string holds a line end.
NEXT_BRACE = re.compile(rb'(?:[^"{}]++|"(?:[^"\\\n]++|\\.)*+["\n])*+([{}])', re.DOTALL)
_NOT_BETWEEN_RECORDS = re.compile(rb"[^\s\[\],;]")
# An object or an array, perhaps below a comment or a Markdown fence.
_START = re.compile(rb'(?:\s|(?:#|//|```).*\n)*+(?:\{\s*["}]|\[[\s\[]*[{\]"])')
# The first lines in which a whole record is looked for: a round number that passes over a preamble.
_LINES_TRIED = 50
# A rough limit on memory.
_RECORDS_AT_ONCE = 200_000
UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


@dataclass(frozen=True)
class Records:
    """JSON texts, each with the line on which it starts. Some may be blank or broken."""

    lines: Sequence[int]
    texts: Sequence[bytes]


def is_json(head: bytes) -> bool:
    """Whether a file starts as JSON, or has an object on one of its first lines."""
    return bool(_START.match(head)) or _has_object_lines(head)


def records_of(head: bytes, blocks: Iterable[bytes]) -> Iterator[Records]:
    """The records of `blocks`, the first of which is `head`."""
    if not re.match(rb"\s*(?:\[|\{\s*\n)", head) and _has_object_lines(head):
        return _line_records(blocks)
    return object_records(blocks)


def object_records(blocks: Iterable[bytes]) -> Iterator[Records]:
    """The objects that are inside no other. Whatever else stands between them is a record too."""
    line, rest = 1, b""
    for block in blocks:
        check_record(line, len(rest))
        text = rest + block
        lines, texts, done = [], [], 0
        for start, end in _spans(text):
            line += text.count(b"\n", done, start)
            lines.append(line)
            texts.append(text[start:end])
            line += texts[-1].count(b"\n")
            done = end
            if len(texts) == _RECORDS_AT_ONCE:
                yield Records(lines, texts)
                lines, texts = [], []
        rest = text[done:]
        yield Records(lines, texts)
    if stray := _NOT_BETWEEN_RECORDS.search(rest):
        yield Records([line + rest.count(b"\n", 0, stray.start())], [rest[stray.start() :]])


def _spans(text: bytes) -> Iterator[tuple[int, int]]:
    at = start = depth = 0
    while brace := NEXT_BRACE.match(text, at):
        before, at = at, brace.end()
        if depth == 0:
            start = at - 1
            if stray := _NOT_BETWEEN_RECORDS.search(text, before, start):
                yield stray.start(), start
        depth += 1 if brace[1] == b"{" else -1
        if depth <= 0:
            depth = 0
            yield start, at


def _line_records(blocks: Iterable[bytes]) -> Iterator[Records]:
    """Tweets are long, so each is copied only once: straight out of its block."""
    line, rest = 1, b""
    for block in blocks:
        unread = io.BytesIO(block)
        while texts := list(islice(unread, _RECORDS_AT_ONCE)):
            check_record(line, len(rest) + len(texts[0]))
            texts[0] = rest + texts[0]
            rest = b"" if texts[-1].endswith(b"\n") else texts.pop()
            yield Records(range(line, line + len(texts)), texts)
            line += len(texts)
    yield Records([line], [rest])


def _has_object_lines(head: bytes) -> bool:
    return any(map(members, islice(io.BytesIO(head), _LINES_TRIED)))


def decoder[T](type_: type[T]) -> Callable[[bytes | msgspec.Raw], T]:
    """Decodes a record as its API sent it, or else as R, pandas or MongoDB wrote it again."""
    decode = msgspec.json.Decoder(type_).decode

    def decode_or_mend(text: bytes | msgspec.Raw) -> T:
        try:
            return decode(text)
        except msgspec.DecodeError:
            with suppress(ValueError):
                mended = json.loads(str(text, "utf-8"), object_hook=_mended, parse_constant=_null)
                return decode(json.dumps(mended, ensure_ascii=False).encode(errors="replace"))
            raise

    return decode_or_mend


def _null(_constant: str) -> None:
    """Python writes a missing number as `NaN`."""


def _mended(record: dict[str, Any]) -> object:
    """R writes a null as `{}`, MongoDB wraps numbers and dates, and Tweepy makes ids numbers."""
    if len(record) == 1 and (wrapped := record.keys() & {"$numberLong", "$date"}):
        return str(record[wrapped.pop()])
    return {
        name: str(value) if type(value) is int and name.rpartition("_")[2] == "id" else value
        for name, value in record.items()
        if value not in (None, {})
    }


def decoded[S, T](decode: Callable[[S], T], texts: Iterable[S]) -> Iterator[T]:
    """Those of some records that can be read."""
    for text in texts:
        with suppress(*UNREADABLE):
            yield decode(text)


_decode_members = decoder(dict[str, msgspec.Raw])


def members(text: bytes | msgspec.Raw) -> dict[str, msgspec.Raw]:
    """The members of a JSON object; none if the text is anything else."""
    try:
        return _decode_members(text)
    except UNREADABLE:
        return {}
