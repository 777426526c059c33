"""How every function turns its arguments into a source."""

import inspect
import logging
import os
import warnings
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

from flockwatch.core.errors import InputError
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.model.snapshot.structure import communities_note
from flockwatch.pipeline.importing import ImportReport
from flockwatch.pipeline.inputs import Inputs
from flockwatch.pipeline.wording import KEYWORDS, errors_in
from flockwatch.queries.results import Results
from flockwatch.queries.source.source import Source
from flockwatch.readers.options import ReadOptions, check_nothing_to_read

type Folder = str | os.PathLike[str] | None

_log = logging.getLogger(__name__)
_PACKAGE = str(Path(__file__).parents[1])


def source_of(
    given: Any, data: Folder, url: str | None, snapshot: int | None, options: Mapping[str, Any]
) -> Source:
    """`options` holds reading options and settings. The command line passes a finished source."""
    if isinstance(given, Source):
        return given
    wording = dict(KEYWORDS)
    if "owner" in options:  # where `account` is the one that is asked about
        options = {"account" if name == "owner" else name: v for name, v in options.items()}
        wording["--account"] = "owner="
    readable = {option.name for option in fields(ReadOptions)}
    given_options = {name: options[name] for name in readable & options.keys()}
    attributes = given_options.pop("attributes", None)  # here it is an input, and not a switch
    reading = ReadOptions(**given_options)
    chosen = {name: value for name, value in options.items() if name not in readable}
    if attributes is not None and isinstance(given, Results):
        raise InputError("attributes= goes with files, tables or data=, not with a finished result")
    if attributes is None and (given is None or isinstance(given, Results)):
        with errors_in(wording):
            check_nothing_to_read(reading)
    else:
        given = Inputs(
            given, reading, on_report=_warn_of_rejections, wording=wording, attributes=attributes
        )
    source = Source(given, Path(data) if data else None, url or None, snapshot, chosen)
    source.settings  # noqa: B018 - a misspelt keyword is refused before any work
    return source


def warn_of_chance(snapshot: Snapshot, community: int | None) -> None:
    """Say so if an answer rests on a community that is no better than chance."""
    if community is not None and (note := communities_note(snapshot.info)):
        _log.warning("%s", note)


def warn(message: str) -> None:
    """Raise a warning at the user's own line."""
    warnings.warn(message, stacklevel=_depth_of_caller())


def _warn_of_rejections(report: ImportReport) -> None:
    if report.rejected:
        warn("\n".join(report.lines()))


def _depth_of_caller() -> int:
    files = [frame.filename for frame in inspect.stack(0)]
    return next((n for n, file in enumerate(files) if not file.startswith(_PACKAGE)), 1)
