"""Rewrites delimited text so that a fast, strict parser finds one row for each line."""

import re
from collections.abc import Iterable, Iterator

# A quote that is still open after this many bytes is taken for a stray one: a rough limit.
MAX_ROW_BYTES = 2**20
_QUOTED = rb'"(?:[^"]++|"")*+"'


class QuoteRepair:
    """A row with a stray quote becomes a blank line and an error.

    A row that spans lines is followed by blank ones, so later rows keep their line numbers.
    """

    def __init__(self, separator: str, width: int) -> None:
        self._separator = separator.encode()
        self._width = width
        mark = re.escape(self._separator)
        strict = rb'(?:"(?:[^"\n]++|"")*+"|[^"\n%b]*+)' % mark
        self._strict_lines = re.compile(rb"(?:%b(?:%b%b)*+\n)*+" % (strict, mark, strict))
        # People also type spaces around a quoted cell, and quotes inside an unquoted one.
        pad = b"" if separator == " " else b" *+"
        cell = rb'(?:%b(%b)%b|(?!%b")([^\n%b]*+))' % (pad, _QUOTED, pad, pad, mark)
        self._cell = re.compile(rb"%b(%b|\n)" % (cell, mark))

    def repair(
        self, blocks: Iterable[tuple[int, bytes]]
    ) -> Iterator[tuple[int, bytes, dict[int, str]]]:
        """Each block with its first line's number and the errors by line."""
        line, rest = 1, b""
        for start, block in blocks:
            line = start - rest.count(b"\n")
            errors: dict[int, str] = {}
            repaired, rest = self._repair(rest + block, line, errors, last=False)
            yield line, repaired, errors
            line = start + block.count(b"\n") - rest.count(b"\n") if rest else line
        if rest:
            errors = {}
            repaired, _ = self._repair(rest, line, errors, last=True)
            yield line, repaired, errors

    def _repair(
        self, block: bytes, line: int, errors: dict[int, str], last: bool
    ) -> tuple[bytes, bytes]:
        """The repaired text, and the end of the block if a row there may go on in the next."""
        pieces, at = [], 0
        while (quote := block.find(b'"', at)) >= 0:
            strict = self._strict_lines.match(block, max(at, block.rfind(b"\n", at, quote) + 1))
            start = strict.end() if strict else at
            pieces.append(block[at:start])
            line += block.count(b"\n", at, start)
            at = start
            if at == len(block):
                break
            row, end = self._row(block, at)
            if row is None:
                if not last and len(block) - at < MAX_ROW_BYTES:
                    return b"".join(pieces), block[at:]
                errors[line] = "a quote is not closed, or text follows a closing quote"
            lines = block.count(b"\n", at, end)
            pieces.append((row or b"") + b"\n" * lines)
            line, at = line + lines, end
        return b"".join([*pieces, block[at:]]), b""

    def _row(self, block: bytes, start: int) -> tuple[bytes | None, int]:
        """The row at `start` with every cell quoted, or None, and where the next one starts."""
        line_end = block.index(b"\n", start) + 1
        cells: list[bytes] = []
        at = start
        while cell := self._cell.match(block, at, start + MAX_ROW_BYTES):
            cells.append(cell[1] or b'"%b"' % cell[2].replace(b'"', b'""'))
            at = cell.end()
            # A second stray quote further down closes the first, but seldom into a whole row.
            if at > line_end and len(cells) > self._width:
                break
            if cell[3] == b"\n":
                if at > line_end and len(cells) < self._width:
                    break
                return self._separator.join(cells), at
        return None, line_end
