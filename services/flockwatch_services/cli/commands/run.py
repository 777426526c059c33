"""`flockwatch run`."""

from functools import partial
from pathlib import Path

import click

from flockwatch.core.settings import ANALYSIS_SETTINGS, Settings
from flockwatch.core.settings.bluesky import BlueskySettings
from flockwatch_services.cli.bluesky import bluesky_flag, check_bluesky_flags
from flockwatch_services.cli.options import with_inputs, with_settings
lazy from flockwatch.pipeline.inputs import Inputs
lazy from flockwatch.store.store import Store
lazy from flockwatch_services.bluesky.feed import feed_bluesky
lazy from flockwatch_services.cli.wiring.embed import embed
lazy from flockwatch_services.cli.wiring.embedded import Feed

_EMBEDDED = ("data", "host", "port", "window", "interval", "keep_snapshots")


@click.command("run")
@with_inputs(required=False)
@bluesky_flag
@with_settings(*_EMBEDDED, BlueskySettings, *ANALYSIS_SETTINGS)
def command(inputs: Inputs, bluesky: bool, settings: Settings) -> None:
    """Ingest, cluster and serve, all in this process."""
    check_bluesky_flags(bluesky)
    embed(settings, Path(settings.data), inputs, _bluesky_feed if bluesky else lambda *_: [])


def _bluesky_feed(settings: Settings, store: Store) -> list[Feed]:
    return [partial(feed_bluesky, settings, store)]
