"""The options that commands share."""

import functools
from collections.abc import Callable
from dataclasses import Field, fields
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import click

from flockwatch.core.capacity import limited_to
from flockwatch.core.settings import Settings, variable_name
from flockwatch.model.events.kinds import TARGETED
from flockwatch.readers.options import ReadOptions
from flockwatch_services.cli.outputs import refuse_overwriting
lazy from flockwatch.pipeline.inputs import Inputs
lazy from flockwatch_services.cli.terminal import Terminal

type Command = Callable[..., None]
type Paths = tuple[Path, ...]

FOLDER = click.Path(file_okay=False, path_type=Path)
_INPUT = click.Path(exists=True, allow_dash=True, path_type=Path)
_ATTRIBUTES = "A table of your own columns about accounts. It may be given several times."

_READ_OPTIONS = {
    "type": "What the rows of an edge list are, if it does not say: "
    + ", ".join(kind.word for kind in TARGETED)
    + ".",
    "account": "Whose follow list this is, if it does not say.",
    "source_column": "The column of the account that acts.",
    "target_column": "The column of the account that is acted on.",
    "author_column": "The column of the account that wrote a post.",
    "text_column": "The column of a post's text.",
    "time_column": "The column of times.",
    "weight_column": "The column of weights.",
}


def with_settings(*wanted: str | type) -> Callable[[Command], Command]:
    """Add a flag for each named setting, or each of a group, and pass them all as `settings`."""
    names = setting_names(*wanted)

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def run(**given: Any) -> None:
            settings = Settings.load(**{name: given.pop(name) for name in names})
            with limited_to(settings.memory):
                command(settings=settings, **given)

        return setting_flags(names)(run)

    return decorate


def setting_names(*wanted: str | type) -> list[str]:
    """The settings that are named, and those of the groups."""
    groups = (
        [each] if isinstance(each, str) else [f.name for f in fields(each)] for each in wanted
    )
    return [name for group in groups for name in group]


def setting_flags(names: list[str]) -> Callable[[Command], Command]:
    """Add a flag for each setting. One that is not given is passed as None."""
    by_name = {setting.name: setting for setting in fields(Settings)}

    def decorate(command: Command) -> Command:
        for name in reversed(names):
            _flag(by_name[name])(command)
        return command

    return decorate


def with_inputs(required: bool = True) -> Callable[[Command], Command]:
    """Add FILE... and the options for reading it, and pass them as `inputs`."""

    def decorate(command: Command) -> Command:
        @with_files
        @click.option("--attributes", type=_INPUT, multiple=True, help=_ATTRIBUTES)
        @functools.wraps(command)
        def run(files: Paths, attributes: Paths, reading: ReadOptions, **given: Any) -> None:
            if required and not (files or attributes):
                raise click.UsageError("Give FILE or --attributes.")
            refuse_overwriting(named_outputs(), files + attributes)
            with Terminal() as terminal:
                told = terminal.progress, terminal.report
                command(inputs=Inputs(files, reading, *told, attributes=attributes), **given)

        return run

    return decorate


def with_files(command: Command) -> Command:
    """As `with_inputs`, but pass `files` and `reading`, which takes no slow import."""

    @functools.wraps(command)
    def run(**given: Any) -> None:
        names = (*_READ_OPTIONS, "reverse", "day_first")
        command(reading=ReadOptions(**{name: given.pop(name) for name in names}), **given)

    click.option("--day-first/--month-first", default=None, help="How to read 01/02/2026.")(run)
    click.option("--reverse", is_flag=True, help="Swap source and target in an edge list.")(run)
    for name, meaning in reversed(_READ_OPTIONS.items()):
        click.option(_dashed(name), help=meaning)(run)
    return click.argument("files", nargs=-1, type=_INPUT, metavar="[FILE...]")(run)


def named_outputs() -> list[Path]:
    """The paths that options name, and that need not exist yet."""
    context = click.get_current_context()
    return [
        context.params[option.name]
        for option in context.command.params
        if isinstance(option.type, click.Path) and not option.type.exists
        if option.name and context.params[option.name]
    ]


def _flag(setting: Field[Any]) -> Callable[[Command], Command]:
    default = "" if setting.default in (None, "") else f"default: {setting.default}; "
    meaning = f"{setting.metadata['meaning']}  [{default}{variable_name(setting.name)}]"
    flag = _dashed(setting.name)
    if setting.type is bool:
        return click.option(f"{flag}/--no-{flag[2:]}", default=None, help=meaning)
    kinds = get_args(setting.type) or (setting.type,)
    kind = click.Choice(kinds) if get_origin(setting.type) is Literal else kinds[0]
    return click.option(flag, type=kind, help=meaning)


def _dashed(name: str) -> str:
    return "--" + name.replace("_", "-")
