"""`flockwatch rejected`."""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import click
lazy import msgspec

from flockwatch.core.settings import Settings
from flockwatch.readers.options import ReadOptions, check_nothing_to_read
from flockwatch_services.cli.options import with_files, with_settings
lazy from flockwatch.pipeline.inputs import Inputs
lazy from flockwatch.queries.rejections import rejections_in_files, rejections_in_folder
lazy from flockwatch.queries.source.address import Address
lazy from flockwatch.queries.source.client import connected
lazy from flockwatch_services.cli.instance import with_running_instance

_PAGE = 1000  # the most that the API gives at once


@click.command("rejected")
@click.option("--content", is_flag=True, help="Only the rejected lines, to mend and send again.")
@with_settings("data", "url")
@with_files
def command(
    files: tuple[Path, ...], reading: ReadOptions, content: bool, settings: Settings
) -> None:
    """Print the rejected lines of some files, or the latest of a data folder or an instance."""
    flags = click.get_current_context().params
    if sum(map(bool, [files, flags["data"], flags["url"]])) > 1:
        raise click.ClickException("give only one of FILE, --data and --url")
    if not files:
        check_nothing_to_read(reading)
    settings = with_running_instance(replace(settings, url=None) if flags["data"] else settings)
    named_folder = flags["data"] or settings.data != Settings.data
    if files or (named_folder and not (settings.url or settings.port)):
        newest_first = _read(files, reading, Path(settings.data))
    else:
        newest_first = list(_from_api(settings))
    for rejection in reversed(newest_first):
        if not content:
            click.echo(json.dumps(rejection))
        elif rejection["content"]:
            click.echo(" ".join(rejection["content"].split("\n")).strip())


def _read(files: tuple[Path, ...], reading: ReadOptions, data: Path) -> list[dict[str, Any]]:
    table = rejections_in_files(Inputs(files, reading)) if files else rejections_in_folder(data)
    return [msgspec.to_builtins(line) for line in table.iter_rows(named=True)]


def _from_api(settings: Settings) -> Iterator[dict[str, Any]]:
    with connected(Address.of(settings)) as api:
        for offset in count(0, _PAGE):
            paging = {"offset": offset, "limit": _PAGE}
            if not (page := api.get("/v1/events/rejected", params=paging).json()["items"]):
                return
            yield from page
