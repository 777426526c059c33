"""Text of any encoding as UTF-8 with line feeds."""

import codecs
import io
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

lazy from charset_normalizer import from_bytes

from flockwatch.core.errors import InputError
from flockwatch.readers.stream import count_lines

# What spreadsheets and shells write. Single-byte code pages cannot be told apart from a few names.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# The bytes that decide the encoding: a rough limit on time.
_SAMPLE_BYTES = 8 * 2**20


def as_utf8(head: bytes, blocks: Iterable[bytes], notes: list[str]) -> Iterator[bytes]:
    """The blocks, of which `head` is the first. A byte that does not decode is an error."""
    encoding = _encoding_of(head)
    if encoding != "utf_8":
        notes.append(
            f"it is not UTF-8: read as {encoding}; if letters look wrong, save it as UTF-8"
        )
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    line = 1
    try:
        for block, following in pairwise(chain(filter(None, blocks), [b""])):
            # Files joined with `cat` have a byte-order mark where each one starts.
            text = decoder.decode(block, final=not following).replace("\ufeff", "").encode()
            line += count_lines(text)
            yield text
    except UnicodeDecodeError as error:
        line += error.object[: error.start].decode(error.encoding).count("\n")
        raise InputError(f"line {line} is not text in {encoding}; save it as UTF-8") from error


def _encoding_of(head: bytes) -> str:
    end = min(len(head), _SAMPLE_BYTES)
    while end and not head[end : end + 2].isascii():  # do not cut a character in two
        end -= 4  # a whole number of code units in UTF-16 and UTF-32
    # Scoring one character leaves it to the mark and to validity; scores misjudge emoji and ids.
    match = from_bytes(
        head[:end],
        steps=1,
        chunk_size=1,
        threshold=1e9,
        cp_isolation=_ENCODINGS,
        preemptive_behaviour=False,
    ).best()
    if match is None or (match.encoding == "cp1252" and _is_mostly_utf8(head[:end])):
        return "utf_8"
    return match.encoding


def _is_mostly_utf8(sample: bytes) -> bool:
    """Then its few bad bytes are errors: read as Windows-1252, every other letter would be."""
    sound = sample.decode(errors="ignore")
    return (
        len(sound) - len(sound.encode("ascii", "ignore")) >= len(sample) - len(sound.encode()) > 0
    )
