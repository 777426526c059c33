"""`flockwatch rejected`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from flockwatch.core.settings import Settings
from flockwatch_services.cli.options import with_inputs, with_settings

if TYPE_CHECKING:
    from flockwatch.pipeline.inputs import Inputs
    from flockwatch.queries.source.address import Address

_PAGE = 1000  # the most that the API gives at once


@click.command("rejected")
@click.option("--content", is_flag=True, help="Only the rejected lines, to mend and send again.")
@with_settings("data", "url")
@with_inputs(required=False)
def command(inputs: "Inputs", content: bool, settings: Settings) -> None:
    """Print the rejected lines of some files, or the latest of a data folder or an instance."""
    import json

    newest_first = _rejections(inputs, settings)
    for rejection in reversed(newest_first):
        if not content:
            click.echo(json.dumps(rejection))
        elif rejection["content"]:
            click.echo(" ".join(rejection["content"].split("\n")).strip())


def _rejections(inputs: "Inputs", settings: Settings) -> list[dict[str, Any]]:
    """With no source, they are those of the instance that `send` would feed."""
    import msgspec

    from flockwatch.interface.arguments import check_nothing_to_read
    from flockwatch.queries.rejections import rejections_in_files, rejections_in_folder
    from flockwatch.queries.source.address import Address
    from flockwatch.queries.source.source import Source
    from flockwatch_services.cli.instance import with_running_instance

    data, url = map(click.get_current_context().params.get, ("data", "url"))
    if not inputs.given:
        check_nothing_to_read(inputs.options)
        if not (data or url):
            settings = with_running_instance(settings)
            if settings.url or settings.port or settings.data == Settings.data:
                return list(_from_api(Address.of(settings)))
            data = settings.data
    source = Source(inputs if inputs.given else None, data and Path(data), url)
    if address := source.instance():
        return list(_from_api(address))
    table = rejections_in_folder(source.data) if source.data else rejections_in_files(inputs)
    return [msgspec.to_builtins(line) for line in table.iter_rows(named=True)]


def _from_api(address: "Address") -> Iterator[dict[str, Any]]:
    from itertools import count

    from flockwatch.queries.source.client import connected

    with connected(address) as api:
        for offset in count(0, _PAGE):
            paging = {"offset": offset, "limit": _PAGE}
            if not (page := api.get("/v1/events/rejected", params=paging).json()["items"]):
                return
            yield from page
