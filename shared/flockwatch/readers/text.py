"""A table's bytes as UTF-8 with line feeds."""

import codecs
import re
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
    if match is None or match.encoding == "cp1252":
        _refuse_damaged_utf8(head[:end])
    if match is None:
        raise InputError(NOT_TEXT)
    return match.encoding


def _refuse_damaged_utf8(sample: bytes) -> None:
    """One bad byte makes detectors give up UTF-8, which would garble every other row."""
    sound = sample.decode(errors="ignore")
    wide = len(sound) - len(sound.encode("ascii", "ignore"))
    if wide >= len(sample) - len(sound.encode()) > 0:
        before = re.split("[\udc80-\udcff]", sample.decode(errors="surrogateescape"), maxsplit=1)[0]
        line = before.count("\n") + 1
        raise InputError(
            f"line {line} is not UTF-8, unlike other text in the file; mend it, "
            "or drop all bad bytes with `iconv -c -f UTF-8 -t UTF-8`"
        )


def without_marks(lines: bytes) -> bytes:
    """Files joined with `cat` have a byte-order mark where each one starts."""
    mark = codecs.BOM_UTF8
    return lines.removeprefix(mark).replace(b"\n" + mark, b"\n") if mark[0] in lines else lines


def as_utf8(blocks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    """The blocks in UTF-8, with each CR LF or lone CR made a line feed."""
    if encoding != "utf_8":
        blocks = (text.encode() for text in codecs.iterdecode(blocks, encoding, "replace"))
    after_return = False
    for block in blocks:
        fresh = block.removeprefix(b"\n") if after_return else block
        after_return = block.endswith(b"\r")
        yield fresh.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in fresh else fresh
