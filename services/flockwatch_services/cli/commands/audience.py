"""`flockwatch audience`."""

import asyncio
from pathlib import Path

import click

from flockwatch.core.settings import Settings
from flockwatch_services.cli.options import with_settings
lazy from flockwatch_services.bluesky.audience import AudienceLoader, Load, Request
lazy from flockwatch_services.bluesky.public_api import actor_of, public_api
lazy from flockwatch_services.cli.terminal import Terminal, say
lazy from flockwatch_services.runtime.logs import start_logging

_COUNT = click.IntRange(min=1)


@click.command("audience", context_settings={"show_default": True})
@click.argument("handle")
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), required=True, help="File of events."
)
@click.option(
    "--sample", type=click.IntRange(1, 100_000), default=500, help="Followers to load, at random."
)
@click.option("--scan", type=_COUNT, default=50_000, help="Newest followers to draw them from.")
@click.option("--follows", type=_COUNT, default=1000, help="Newest follows to load of each.")
@click.option("--ego", is_flag=True, help="Also load as many of those whom the account follows.")
@with_settings("bluesky_api", "bluesky_rate")
def command(
    handle: str, out: Path, sample: int, scan: int, follows: int, ego: bool, settings: Settings
) -> None:
    """Load a Bluesky account's followers and whom they follow. Run it again to resume."""
    request = Request(actor_of(handle), sample, scan, follows, ego)

    async def load_audience() -> Load:
        with Terminal() as terminal:
            async with public_api(settings) as bluesky:
                return await AudienceLoader(bluesky, out, terminal.progress).run(request)

    start_logging(settings, "audience")
    load = asyncio.run(load_audience())
    among = f"the newest {load.scanned:,}" if load.cursor else f"all {load.scanned:,}"
    say(
        f"{len(load.followers):,} of {among} followers; {load.follows:,} follows; "
        f"{load.gone:,} accounts were gone: events are in {out}"
    )
    say(f"Next: flockwatch segments {out} --followers-of {request.actor} --out segments")
