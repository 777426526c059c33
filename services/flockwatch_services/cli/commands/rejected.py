"""`flockwatch rejected`."""

import click

from flockwatch.core.settings import Settings
from flockwatch_services.cli.options import with_settings


@click.command("rejected")
@click.option("--content", is_flag=True, help="Only the rejected lines, to mend and send again.")
@with_settings("data", "url")
def command(content: bool, settings: Settings) -> None:
    """Print the latest rejections of a running deployment as JSON lines, oldest first."""
    import asyncio
    import json

    from flockwatch_services.cli.instance import with_api

    for rejection in asyncio.run(_fetch(with_api(settings))):
        if not content:
            click.echo(json.dumps(rejection))
        elif rejection["content"]:
            click.echo(" ".join(rejection["content"].split("\n")).strip())


async def _fetch(settings: Settings) -> list[dict[str, str]]:
    from flockwatch_services.runtime.client import api_client

    items: list[dict[str, str]] = []
    async with api_client(settings) as api:
        while True:
            paging = {"offset": len(items), "limit": 1000}
            if not (page := (await api.get("/v1/events/rejected", params=paging)).json()["items"]):
                return items[::-1]
            items += page
