"""Splits a JSON document whose records stand in lists inside it, without holding it whole."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import batched

from flockwatch.readers.records import NEXT_BRACE, Records
from flockwatch.readers.stream import check_depth, check_record

# A rough limit on memory.
_RECORDS_AT_ONCE = 50_000


@dataclass
class _Open:
    """An object whose end is still to come."""

    line: int
    start: int  # in the text that is kept
    has_list: bool = False


def listed_records(blocks: Iterable[bytes], name: str) -> Iterator[Records]:
    """The objects in each list called `name`, each time followed by the object that has the list.

    That one comes with its list empty. What remains of an outermost object is a record too.
    """
    for batch in batched(listed(blocks, name), _RECORDS_AT_ONCE, strict=False):
        yield Records(*zip(*batch, strict=True))


def listed(blocks: Iterable[bytes], name: str) -> Iterator[tuple[int, bytes]]:
    """The same records one by one, each after its line."""
    opens_list = re.compile(rb'"%b"\s*+:\s*+\[\s*+$' % re.escape(name.encode())).search
    around: list[_Open] = []
    line, rest, kept, in_list = 1, b"", bytearray(), False
    for block in blocks:
        check_record(line, len(rest) + len(kept))
        text, done = rest + block, 0
        while brace := NEXT_BRACE.match(text, done):
            start, end = brace.span(1)
            gap = text[done:start]
            here = line + gap.count(b"\n")
            goes_on = in_list and b"]" not in gap
            if brace[1] == b"{" and around and (goes_on or opens_list(gap)):
                if not (end := _end_of_object(text, end)):
                    break
                kept += b"" if goes_on else gap
                around[-1].has_list = in_list = True
                yield here, text[start:end]
            else:
                in_list = False
                kept += text[done:end] if around else brace[1]
                if brace[1] == b"{":
                    around.append(_Open(here, len(kept) - 1))
                    check_depth(here, len(around))
                else:
                    closed = around.pop() if around else _Open(here, 0)
                    if closed.has_list or not around:
                        yield closed.line, bytes(kept[closed.start :])
                        kept[closed.start :] = b"{}" if around else b""
            line, done = here + text.count(b"\n", start, end), end
        rest = text[done:]
    if around:
        yield line, bytes(kept) + rest


def _end_of_object(text: bytes, at: int) -> int:
    """Where the object that is open at `at` ends, or 0 if the text ends first."""
    depth = 1
    while depth and (brace := NEXT_BRACE.match(text, at)):
        at = brace.end()
        depth += 1 if brace[1] == b"{" else -1
    return 0 if depth else at
