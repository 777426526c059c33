"""A table's bytes as UTF-8 with line feeds."""

import codecs
from collections.abc import Iterable, Iterator

from flockwatch.errors import InputError

NOT_TEXT = "it is neither a known format nor text; save a table as UTF-8"
# What spreadsheets and shells write. Single-byte code pages cannot be told apart from a few names.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_SAMPLE_BYTES = 8 * 2**20


def encoding_of(head: bytes) -> str:
    """The encoding of a file that starts with `head`."""
    from charset_normalizer import from_bytes

    end = min(len(head), _SAMPLE_BYTES)
    while end and not head[end : end + 2].isascii():  # do not cut a character in two
        end -= 4
    # Scoring one character leaves it to the mark and to validity; scores misjudge emoji and ids.
    match = from_bytes(
        head[:end],
        steps=1,
        chunk_size=1,
        threshold=1e9,
        cp_isolation=_ENCODINGS,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise InputError(NOT_TEXT)
    return match.encoding


def as_utf8(blocks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    """The blocks in UTF-8, with each CR LF or lone CR made a line feed."""
    if encoding != "utf_8":
        blocks = (text.encode() for text in codecs.iterdecode(blocks, encoding, "replace"))
    after_return = False
    for block in blocks:
        fresh = block.removeprefix(b"\n") if after_return else block
        after_return = block.endswith(b"\r")
        yield fresh.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in fresh else fresh
