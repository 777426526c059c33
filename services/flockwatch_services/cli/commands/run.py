"""`flockwatch run`."""

from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from flockwatch.settings import ANALYSIS_SETTINGS, Settings
from flockwatch.settings.bluesky import BlueskySettings
from flockwatch_services.cli.bluesky import bluesky_flag, check_bluesky_flags
from flockwatch_services.cli.options import with_settings, with_sources

if TYPE_CHECKING:
    from flockwatch.sources import Sources

_EMBEDDED = ("data", "host", "port", "window", "interval", "keep_snapshots")


@click.command("run")
@with_sources(required=False)
@bluesky_flag
@with_settings(*_EMBEDDED, BlueskySettings, *ANALYSIS_SETTINGS)
def command(sources: "Sources", bluesky: bool, settings: Settings) -> None:
    """Ingest, cluster and serve, all in this process."""
    check_bluesky_flags(bluesky)
    if bluesky:
        _embed_with_bluesky(settings, sources)
        return
    from flockwatch_services.cli.embed import embed

    embed(settings, Path(settings.data), sources)


def _embed_with_bluesky(settings: Settings, files: "Sources") -> None:
    from flockwatch.store.sqlite import SqliteStore
    from flockwatch_services.bluesky.feed import feed_bluesky
    from flockwatch_services.cli.terminal import log_to_terminal, say
    from flockwatch_services.embedded import run_embedded
    from flockwatch_services.http import address_of, listen
    from flockwatch_services.lifecycle import run_until_stopped

    log_to_terminal()
    with closing(SqliteStore(Path(settings.data))) as store, listen(settings) as listener:
        url = address_of(listener)
        say(f"flockwatch is at {url} (data in {settings.data}; Ctrl-C stops it)")
        feed = partial(feed_bluesky, settings, store, url)
        run_until_stopped(run_embedded(store, settings, listener, files, [feed]))
