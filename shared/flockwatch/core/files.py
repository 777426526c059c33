"""Files that appear whole or not at all.

Each is written as a draft in a hidden folder beside its target, and then renamed. If a writer is
killed, the next one to write there removes that folder.
"""

import errno
import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

_SCRATCH_PREFIX = ".flockwatch-scratch-"


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """A private, empty folder in `parent` or among the temporary files, removed at the end."""
    parent = parent or Path(tempfile.gettempdir())
    for other in parent.glob(f"{_SCRATCH_PREFIX}*"):
        with suppress(OSError), _lock_file(other) as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)  # fails while its owner lives
            shutil.rmtree(other)
    with ExitStack() as stack:
        while True:
            try:
                folder = Path(tempfile.mkdtemp(prefix=_SCRATCH_PREFIX, dir=parent))
            except OSError as error:
                raise OSError(error.errno, error.strerror, str(parent)) from error
            # Another writer may take it for abandoned and remove it before we have its lock.
            with suppress(FileNotFoundError):
                lock = stack.enter_context(_lock_file(folder))
                stack.callback(shutil.rmtree, folder, ignore_errors=True)
                with suppress(OSError):  # where there are no locks, nobody removes it either
                    fcntl.flock(lock, fcntl.LOCK_EX)
                (folder / "files").mkdir()
                break
        yield folder / "files"


@contextmanager
def draft_files(*paths: Path) -> Iterator[list[Path]]:
    """For each path, a new one to write. Without an error, they all then take their places.

    A symbolic link stays, and the file that it names is replaced. A replaced file's mode and owner
    are kept. A pipe or a device is sent the draft's bytes. Missing folders are made at the end.
    """
    targets = [None if _is_stream(path) else _writable_target(path) for path in paths]
    with ExitStack() as stack:
        drafts = [
            stack.enter_context(scratch_folder(target and _nearest_existing(target.parent)))
            / "draft"
            for target in targets
        ]
        yield drafts
        for path, target, draft in zip(paths, targets, drafts, strict=True):
            if target is None:
                with draft.open("rb") as content, path.open("ab") as stream:
                    shutil.copyfileobj(content, stream)
        _rename_all({target: d for target, d in zip(targets, drafts, strict=True) if target})


@contextmanager
def draft_folder(folder: Path, obsolete: Iterable[str] = ()) -> Iterator[Path]:
    """A folder whose files then enter `folder` together, as in `draft_files`.

    Other files there stay, except those that are named as `obsolete` and were not written.
    """
    with scratch_folder(_nearest_existing(folder)) as scratch:
        yield scratch
        names = sorted(file.name for file in scratch.iterdir())
        with draft_files(*map(folder.joinpath, names)) as drafts:
            for name, draft in zip(names, drafts, strict=True):
                shutil.move(scratch / name, draft)
    for name in set(obsolete).difference(names):
        (folder / name).unlink(missing_ok=True)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """One open draft, as in `draft_files`."""
    with draft_files(path) as (draft,), draft.open("wb") as file:
        yield file


def _lock_file(scratch: Path) -> IO[bytes]:
    if scratch.is_symlink():  # anyone may have put it among the temporary files
        raise NotADirectoryError(scratch)
    return (scratch / "lock").open("ab")


def _nearest_existing(folder: Path) -> Path:
    return next(filter(Path.exists, [folder.absolute(), *folder.absolute().parents]))


def _is_stream(path: Path) -> bool:
    """Whether it is a pipe, a device, or a descriptor's name such as /dev/stdout."""
    if not path.exists() or path.is_dir():
        return False
    descriptors = Path("/dev/fd").resolve()
    while path.is_symlink() and path.parent.resolve() != descriptors:
        path = path.parent / path.readlink()
    return path.parent.resolve() == descriptors or not path.is_file()


def _writable_target(path: Path) -> Path:
    target = Path(os.path.realpath(path))
    if target.is_dir():
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    return target


def _rename_all(drafts: dict[Path, Path]) -> None:
    """Put each draft in its target's place, on disk. If one fails, the others are undone."""
    for target, draft in drafts.items():
        _sync(draft)
        if target.exists():
            # A file system may lack modes or hard links, and only root may give a file away.
            with suppress(OSError):
                shutil.copymode(target, draft)
                os.chown(draft, target.stat().st_uid, target.stat().st_gid)
            with suppress(OSError):
                draft.with_name("old").hardlink_to(target)
    with ExitStack() as undo:
        for target, draft in drafts.items():
            for folder in reversed(target.parents):
                if not folder.exists():
                    folder.mkdir(exist_ok=True)
                    undo.callback(folder.rmdir)
            is_new, old = not target.exists(), draft.with_name("old")
            draft.replace(target)
            if is_new:
                undo.callback(target.unlink)
            elif old.exists():
                undo.callback(old.replace, target)
        undo.pop_all()
    for folder in {target.parent for target in drafts}:
        with suppress(OSError):  # not every file system syncs a folder
            _sync(folder)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
