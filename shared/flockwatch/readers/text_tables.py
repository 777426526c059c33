"""Text with a row on each line as an `InputTable`: delimited cells, or NetworkX's dictionaries."""

from collections.abc import Iterator
from itertools import chain

from flockwatch.readers.delimited import delimited_table
from flockwatch.readers.dictionaries import dictionary_table, has_dictionaries
from flockwatch.readers.stream import whole_lines
from flockwatch.readers.table import InputTable, IsHeader


def text_table(
    blocks: Iterator[bytes], is_header: IsHeader, list_expected: bool = False
) -> InputTable:
    """`blocks` are UTF-8. No text at all is read as one blank line."""
    rest = whole_lines(blocks)
    line, head = next(rest, (1, b"\n"))
    lines = chain([(line, head)], rest)
    if has_dictionaries(head):
        return dictionary_table(head, lines)
    return delimited_table(head, lines, is_header, list_expected)
