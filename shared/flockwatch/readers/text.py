"""Text of any encoding as UTF-8 with line feeds."""

import codecs
import io
import json
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

_AS_WINDOWS = "flockwatch.windows"
_NOT_UTF8 = (
    "it is not all UTF-8: from a byte that does not fit, the rest of a line is read as cp1252; "
    "if letters look wrong, save it as UTF-8"
)


def _rest_of_line(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    end = error.object.find(b"\n", error.start) + 1 or len(error.object)
    return error.object[error.start : end].decode("cp1252", "replace"), end


codecs.register_error(_AS_WINDOWS, _rest_of_line)


def is_single_byte(head: bytes) -> bool:
    """Whether there are letters beyond ASCII, and none of them is UTF-8."""
    return not head.isascii() and head.decode(errors="ignore").isascii()


def as_utf8(head: bytes, blocks: Iterable[bytes], notes: list[str]) -> Iterator[bytes]:
    """The blocks, of which `head` is the first. No byte changes how another line is read."""
    encoding = json.detect_encoding(head)
    errors = _AS_WINDOWS if encoding == "utf-8" else "replace"
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    growth = 0
    for block, following in pairwise(chain(filter(None, blocks), [b""])):
        # Plain ASCII needs no decoding, which would take a tenth of the time for an edge list.
        unfinished = decoder.getstate()[0] or line_ends.getstate()[1]
        if encoding == "utf-8" and not unfinished and block.isascii() and b"\r" not in block:
            yield block
            continue
        text = decoder.decode(block, final=not following)
        growth += len(text.encode()) - len(block)
        # Files joined with `cat` have a byte-order mark where each one starts.
        yield line_ends.decode(text, final=not following).replace("\ufeff", "").encode()
    if growth:
        notes.append(_NOT_UTF8 if encoding == "utf-8" else f"it is read as {encoding}")
