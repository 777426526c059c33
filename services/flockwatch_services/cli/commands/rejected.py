"""`flockwatch rejected`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from flockwatch.core.settings import Settings
from flockwatch_services.cli.options import with_settings

_PAGE = 1000  # the most that the API gives at once


@click.command("rejected")
@click.option("--content", is_flag=True, help="Only the rejected lines, to mend and send again.")
@with_settings("data", "url")
def command(content: bool, settings: Settings) -> None:
    """Print the latest rejections of a data folder or an instance as JSON lines, oldest first."""
    import json

    from flockwatch_services.cli.instance import with_running_instance

    settings = with_running_instance(settings)
    named_folder = settings.data != Settings.data or click.get_current_context().params["data"]
    stopped = named_folder and not (settings.url or settings.port)
    newest_first = _in_folder(Path(settings.data)) if stopped else list(_from_api(settings))
    for rejection in reversed(newest_first):
        if not content:
            click.echo(json.dumps(rejection))
        elif rejection["content"]:
            click.echo(" ".join(rejection["content"].split("\n")).strip())


def _in_folder(data: Path) -> list[dict[str, Any]]:
    from contextlib import closing

    import msgspec

    from flockwatch.queries.rejections import readable_rejections
    from flockwatch.store.erased import ErasedSet
    from flockwatch.store.rejections import RejectionLog
    from flockwatch.store.sqlite import SqliteStore

    with closing(SqliteStore.existing(data)) as store:
        latest = RejectionLog(store).current().latest
        table = readable_rejections(latest.reverse(), ErasedSet(store).current())
    return [msgspec.to_builtins(line) for line in table.iter_rows(named=True)]


def _from_api(settings: Settings) -> Iterator[dict[str, Any]]:
    from itertools import count

    from flockwatch.queries.source.address import Address
    from flockwatch.queries.source.client import connected

    with connected(Address.of(settings)) as api:
        for offset in count(0, _PAGE):
            paging = {"offset": offset, "limit": _PAGE}
            if not (page := api.get("/v1/events/rejected", params=paging).json()["items"]):
                return
            yield from page
