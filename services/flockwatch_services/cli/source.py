"""The options with which every command that asks a question names its source."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from flockwatch.core.capacity import limited_to
from flockwatch.core.settings import Settings, variable_name
from flockwatch.readers.options import check_nothing_to_read
from flockwatch_services.cli.options import (
    FOLDER,
    Command,
    named_outputs,
    setting_flags,
    setting_names,
    with_inputs,
)
from flockwatch_services.cli.outputs import refuse_overwriting
lazy from flockwatch.pipeline.inputs import Inputs
lazy from flockwatch.queries.source.source import Source
lazy from flockwatch_services.cli.terminal import say

_DATA = (
    "Answer from this data folder, in use or not, with its community ids.  "
    f"[without FILE or --url: {variable_name('data')}, else {Settings.data}]"
)
_URL = (
    f"Answer from the instance at this address.  [without FILE or --data: {variable_name('url')}]"
)


def with_source(*settings: str | type) -> Callable[[Command], Command]:
    """Add FILE... with the reading options, --data, --url, --snapshot and some settings, and pass
    them all as `source`.
    """
    names = setting_names(*settings)

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def run(
            inputs: Inputs, data: Path | None, url: str | None, snapshot: int | None, **given: Any
        ) -> None:
            chosen = {name: given.pop(name) for name in names}
            loaded = Settings.load(**chosen)
            if not inputs.items:
                check_nothing_to_read(inputs.options)
                if not (data or url):
                    data, url = _usual_source(loaded)
            files = inputs if inputs.items else None
            source = Source(files, data, url, snapshot, chosen, inputs.progress)
            refuse_overwriting(named_outputs(), source.paths)
            with limited_to(loaded.memory):
                command(source=source, **given)

        setting_flags(names)(run)
        click.option("--snapshot", type=int, help="A retained snapshot, not the latest.")(run)
        click.option("--url", help=_URL)(run)
        click.option("--data", type=FOLDER, help=_DATA)(run)
        return with_inputs(required=False)(run)

    return decorate


def _usual_source(settings: Settings) -> tuple[Path | None, str | None]:
    """Whoever forgot to name a file must see that the answer is not about it."""
    if settings.url:
        say(f"No FILE is given, so the answer is from {variable_name('url')}.")
        return None, settings.url
    if not Path(settings.data).is_dir():
        raise click.UsageError("Give FILE, --data or --url.")
    say(f"No FILE is given, so the answer is from the data folder {settings.data}.")
    return Path(settings.data), None
