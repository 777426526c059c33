"""`flockwatch demo`."""

from dataclasses import replace
from pathlib import Path

import click

from flockwatch.core.files import scratch_folder
from flockwatch.core.settings import Settings
from flockwatch_services.cli.options import FOLDER, with_settings
lazy from flockwatch.pipeline.inputs import Inputs
lazy from flockwatch_services.cli.wiring.embed import embed
lazy from flockwatch_services.runtime.feeds import DEMO_INTERVAL, feed_demo


@click.command("demo")
@click.option("--data", type=FOLDER, help="Keep the state here.")
@with_settings("host", "port")
def command(data: Path | None, settings: Settings) -> None:
    """Run on a generated stream whose communities grow, merge and split."""
    settings = replace(settings, interval=min(settings.interval, DEMO_INTERVAL))
    with scratch_folder() as scratch:
        embed(settings, data or scratch, Inputs([]), lambda *_: [feed_demo])
