"""`flockwatch run`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from flockwatch.settings import ANALYSIS_SETTINGS, Settings
from flockwatch_services.cli.options import with_settings, with_sources

if TYPE_CHECKING:
    from flockwatch.sources import Sources


@click.command("run")
@with_sources(required=False)
@with_settings("data", "host", "port", "window", "interval", "keep_snapshots", *ANALYSIS_SETTINGS)
def command(sources: "Sources", settings: Settings) -> None:
    """Ingest, cluster and serve, all in this process."""
    from flockwatch_services.cli.embed import embed

    embed(settings, Path(settings.data), sources)
