"""The JSON in what Mastodon and Telegram export with their media: a folder, a zip or a tar file."""

import tarfile
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import PurePosixPath
from typing import IO

from flockwatch.core.errors import InputError
from flockwatch.readers.stream import BLOCK_BYTES, library_errors

# The files that hold events, in the order of reading. The first of each group must be there.
_PARTS = (("outbox.json", "actor.json"), ("result.json",))
_TAR_MARK, _TAR_MARK_AT = b"ustar", 257


def json_parts(paths: Iterable[str]) -> list[str]:
    """Those of some paths that hold events. Two exports in one bundle are an error."""
    named = [(PurePosixPath(path).name, path) for path in paths]
    for names in _PARTS:
        parts = [path for wanted in names for name, path in named if name == wanted]
        if (count := sum(name == names[0] for name, _ in named)) > 1:
            raise InputError(f"it holds {count} files called {names[0]}; give each by itself")
        if count:
            return parts
    return []


def is_tar(head: bytes) -> bool:
    """Whether a file starts as a tar file, which Mastodon's archive was before version 4.2."""
    return head.startswith((_TAR_MARK + b"\0", _TAR_MARK + b"  \0"), _TAR_MARK_AT)


def tar_blocks(file: IO[bytes]) -> Iterator[bytes]:
    """The content of the parts in a tar file."""
    file.seek(0)
    with library_errors("the tar file"), tarfile.open(fileobj=file, mode="r:") as bundle:
        files = {entry.name: entry for entry in bundle if entry.isfile() and not entry.issparse()}
        if not (parts := json_parts(files)):
            raise InputError("it is a tar file, but no Mastodon archive; unpack it")
        for name in parts:
            if content := bundle.extractfile(files[name]):
                yield from iter(partial(content.read, BLOCK_BYTES), b"")
