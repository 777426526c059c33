"""Tells a file's container from its first bytes, and puts the file's name on every error."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO
from zipfile import ZipFile

import polars as pl

from flockwatch.core.errors import InputError, LimitError
from flockwatch.core.progress import Progress, silent
from flockwatch.readers.bundles import is_tar, json_parts, tar_blocks
from flockwatch.readers.frames import frame_table, parquet_table
from flockwatch.readers.json_formats import read_json
from flockwatch.readers.notes import noting_timeless_unfollows, unused_options
from flockwatch.readers.opened import Column, OpenedInput, UnreadableError
from flockwatch.readers.options import ReadOptions
from flockwatch.readers.records import is_json
from flockwatch.readers.refusals import refuse_binary, refuse_other_formats
from flockwatch.readers.stream import (
    check_expansion,
    file_blocks,
    library_errors,
    member_blocks,
    peek,
)
from flockwatch.readers.table import InputTable
from flockwatch.readers.table_formats import is_header, read_rows
from flockwatch.readers.tables.edges import NO_EDGES
from flockwatch.readers.text import as_utf8, is_single_byte
from flockwatch.readers.text_tables import text_table
from flockwatch.readers.twitter import archive
from flockwatch.readers.xml_graphs import is_xml, read_xml
lazy from flockwatch.readers.workbooks import workbook_table

type _Opened = tuple[str, Iterator[pl.DataFrame]]
_ZIP = b"PK\x03\x04"
_PARQUET = b"PAR1\x15"


def open_path(path: Path, options: ReadOptions, progress: Progress) -> OpenedInput:
    """See `read_file`."""
    opening = _Opening("standard input" if str(path) == "-" else str(path), options, progress)
    with opening.guard():
        return opening.source(opening.path(path))


def open_frame(frame: pl.DataFrame, options: ReadOptions) -> OpenedInput:
    """See `read_table`."""
    opening = _Opening("the table", options)
    with opening.guard():
        return opening.source(opening.table(frame_table(frame)))


@dataclass
class _Opening:
    """One input, on its way from bytes to a reader, and the files that are open for it."""

    name: str
    options: ReadOptions
    progress: Progress = silent
    notes: list[str] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    files: ExitStack = field(default_factory=ExitStack)

    @contextmanager
    def guard(self) -> Iterator[None]:
        try:
            yield
        except (InputError, LimitError, OSError) as error:
            self.files.close()
            message = f"{self.name}: {getattr(error, 'strerror', None) or error}"
            if isinstance(error, LimitError):
                raise LimitError(message) from error
            raise UnreadableError(message, self.columns) from error

    def source(self, opened: _Opened) -> OpenedInput:
        def tables() -> Iterator[pl.DataFrame]:
            with self.files, self.guard():
                filled: Iterator[pl.DataFrame] = (table for table in opened[1] if table.height)
                filled = noting_timeless_unfollows(filled, self.notes)
                if (first := next(filled, None)) is not None:
                    yield from chain([first], filled)
                elif NO_EDGES not in self.notes:
                    raise InputError("; ".join([f"{opened[0]} with no events", *self.notes]))

        if self.options.attributes and not opened[0].startswith("attributes"):
            raise InputError(f"--attributes takes a table, and this is {opened[0]}")
        self.notes += unused_options(opened[0], self.options)
        return OpenedInput(self.name, opened[0], self.notes, tables(), self.columns)

    def path(self, path: Path) -> _Opened:
        if path.is_dir():
            scripts = chain(path.glob("*.js"), path.glob("data/*.js"))
            if parts := archive.archive_parts(script.as_posix() for script in scripts):
                return self._archive_files([Path(part) for part in parts])
            if parts := json_parts(file.as_posix() for file in path.glob("*.json")):
                files = (file_blocks(Path(part), self.progress) for part in parts)
                return self._blocks(chain.from_iterable(files))
            raise InputError(
                "it is a folder, but no Twitter archive and no export of Mastodon or Telegram; "
                "name the files in it, or give a data folder with --data"
            )
        if path.is_file():
            file = self.files.enter_context(path.open("rb"))
            if (start := file.peek()).startswith((_ZIP, _PARQUET)):
                return self._seekable(file, start)
            owner = path.with_name("account.js")
            if archive.ASSIGNMENT.match(start) and owner.is_file():
                return self._archive_files([owner, path])
        return self._blocks(file_blocks(path, self.progress))

    def table(self, table: InputTable) -> _Opened:
        return read_rows(table, self.options, self.notes, self.columns)

    def _blocks(self, content: Iterator[bytes], zipped: bool = False) -> _Opened:
        head, blocks = peek(content)
        refuse_other_formats(head)
        if zipped and head.startswith(_ZIP):
            raise LimitError("it is a zip file within a zip file; unpack it first")
        if head.startswith((_ZIP, _PARQUET)) or is_tar(head):
            copy = self.files.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
            copy.writelines(blocks)
            return self._seekable(copy, head)
        # JSON is parsed as it is, unless no letter of it is UTF-8.
        is_plain_json = is_json(head) and not is_single_byte(head)
        if not (archive.ASSIGNMENT.match(head) or is_xml(head) or is_plain_json):
            head, blocks = peek(as_utf8(head, blocks, self.notes))
            refuse_binary(head)
            refuse_other_formats(head)
        return self._text(head, blocks)

    def _text(self, head: bytes, blocks: Iterator[bytes]) -> _Opened:
        if not head or head.isspace():
            raise InputError("it is empty")
        if archive.ASSIGNMENT.match(head):
            return self._archive({Path(self.name).name: lambda: blocks})
        if is_xml(head):
            return read_xml(head, blocks, self.options, self.notes)
        if is_json(head):
            return read_json(head, blocks, self.options, self.notes)
        # Attributes may have any titles, so no row is known to be their header.
        known = (lambda _: False) if self.options.attributes else partial(is_header, self.options)
        return self.table(text_table(blocks, known, list_expected=bool(self.options.account)))

    def _seekable(self, file: IO[bytes], start: bytes) -> _Opened:
        if start.startswith(_PARQUET):
            return self.table(parquet_table(file))
        if is_tar(start):
            return self._text(*peek(tar_blocks(file)))
        with library_errors("the zip file"):
            bundle = ZipFile(file)
        entries = bundle.infolist()
        check_expansion(sum(e.compress_size for e in entries), sum(e.file_size for e in entries))
        names = [e.filename for e in entries if not (e.filename[-1:] == "/" or _hidden(e.filename))]
        if "[Content_Types].xml" in names:
            return self.table(workbook_table(file, self.options, self.notes))
        members = partial(member_blocks, bundle, self.progress)
        if parts := {name: partial(members, name) for name in archive.archive_parts(names)}:
            return self._archive(parts)
        if not (wanted := names if len(names) == 1 else json_parts(names)):
            raise InputError(
                f"it is a zip of {len(names)} files, but no Twitter archive "
                "and no export of Mastodon or Telegram; unpack it"
            )
        return self._blocks(chain.from_iterable(map(members, wanted)), zipped=True)

    def _archive_files(self, paths: list[Path]) -> _Opened:
        return self._archive({p.name: partial(file_blocks, p, self.progress) for p in paths})

    def _archive(self, parts: archive.Parts) -> _Opened:
        return archive.FORMAT, archive.read_archive(parts, self.options.account, self.notes)


def _hidden(name: str) -> bool:
    """What a desktop adds to a zip file."""
    return name.startswith("__MACOSX/") or name.rpartition("/")[2].startswith(".")
