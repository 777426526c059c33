"""A file's bytes in blocks: decompressed, cut at line ends, and within the limits."""

import codecs
import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, pairwise
from pathlib import Path
from typing import IO, TYPE_CHECKING
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray
from xopen import xopen

from flockwatch.core.errors import FlockwatchError, InputError, LimitError
from flockwatch.core.progress import Progress

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

# Rough limits on memory: the bytes that are read at a time, and the longest line or element.
BLOCK_BYTES = 16 * 2**20
MAX_RECORD_BYTES = 64 * 2**20
# A rough limit, far beyond the nesting of any real file.
MAX_DEPTH = 100
# Compressed data may grow this many times, once it has passed the size that is always allowed.
MAX_EXPANSION = 200
ALWAYS_ALLOWED_BYTES = 256 * 2**20


def file_blocks(path: Path, progress: Progress) -> Iterator[bytes]:
    """The content of a file or pipe, which may be compressed with gzip, bzip2, xz or Zstandard."""
    piped = str(path) == "-"
    with open(sys.stdin.fileno() if piped else path, "rb", closefd=not piped) as file:
        size = os.fstat(file.fileno()).st_size
        counter = _CountingReader(file)
        given = 0
        for block in _blocks(lambda: xopen(io.BufferedReader(counter), "rb", threads=0)):
            given += len(block)
            check_expansion(counter.count, given)
            progress(f"Reading {path.name}", counter.count, max(size, counter.count))
            yield block


def member_blocks(bundle: ZipFile, progress: Progress, name: str) -> Iterator[bytes]:
    """The content of one file in a zip file."""
    given = 0
    for block in _blocks(lambda: bundle.open(name)):
        given += len(block)
        progress(f"Reading {name}", given, bundle.getinfo(name).file_size)
        yield block


def _blocks(opener: Callable[[], IO[bytes]]) -> Iterator[bytes]:
    with library_errors("the file"), opener() as file:
        while block := file.read(BLOCK_BYTES):
            yield block


def peek(blocks: Iterable[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """The first block, and all of them, without a byte-order mark."""
    rest = iter(blocks)
    head = next(rest, b"").removeprefix(codecs.BOM_UTF8)
    return head, chain([head], rest)


def check_expansion(packed: int, unpacked: int) -> None:
    """Refuse a compression bomb."""
    if unpacked > max(ALWAYS_ALLOWED_BYTES, MAX_EXPANSION * packed):
        raise LimitError(
            f"it unpacks to more than {MAX_EXPANSION} times its size; "
            "if you trust it, unpack it first"
        )


def whole_lines(blocks: Iterable[bytes]) -> Iterator[tuple[int, bytes]]:
    """Blocks that end with a line feed, each with the number of its first line."""
    line, rest = 1, b""
    for block, following in pairwise(chain(filter(None, blocks), [b""])):
        if not following and not block.endswith(b"\n"):
            block += b"\n"
        end = block.rfind(b"\n") + 1
        check_record(line, len(rest) + (block.find(b"\n") if end else len(block)))
        if end:
            whole, rest = rest + memoryview(block)[:end], block[end:]
            yield line, whole
            line += count_lines(whole)
        else:
            rest += block


def at_most(blocks: Iterable[tuple[int, bytes]], lines: int) -> Iterator[tuple[int, bytes]]:
    """Cuts blocks further, since a line takes more memory once it is parsed, however short."""
    for line, block in blocks:
        if count_lines(block) <= lines:
            yield line, block
            continue
        starts = np.flatnonzero(_line_ends(block)[:-1])[lines - 1 :: lines] + 1
        for at, (start, end) in enumerate(pairwise([0, *starts.tolist(), len(block)])):
            yield line + at * lines, block[start:end]


def count_lines(block: bytes) -> int:
    """The number of line feeds; several times as fast as `bytes.count`."""
    return int(np.count_nonzero(_line_ends(block)))


def _line_ends(block: bytes) -> NDArray[np.bool_]:
    return np.equal(np.frombuffer(block, np.uint8), ord("\n"))


def check_record(line: int, size: int) -> None:
    """Refuse a line or record that would fill the memory."""
    if size > MAX_RECORD_BYTES:
        raise LimitError(f"line {line} starts a record of more than {MAX_RECORD_BYTES >> 20} MiB")


def check_depth(line: int, depth: int) -> None:
    """Refuse nesting that would fill the memory."""
    if depth > MAX_DEPTH:
        raise LimitError(f"line {line} is over {MAX_DEPTH} levels deep")


@contextmanager
def library_errors(what: str) -> Iterator[None]:
    """Parsers of binary formats share no error type, so whatever they raise means damage."""
    try:
        yield
    except FlockwatchError, MemoryError:
        raise
    except Exception as error:
        cause = str(error.__cause__ or error)[:200]
        raise InputError(f"{what} is damaged or cut short ({cause})") from error


class _CountingReader(io.RawIOBase):
    """Counts the bytes taken from a file, and hides its name so that content alone decides."""

    def __init__(self, file: io.BufferedReader) -> None:
        self._file = file
        self.count = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: WriteableBuffer) -> int:
        size = self._file.readinto(buffer)
        self.count += size
        return size
