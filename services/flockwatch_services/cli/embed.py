"""Starts embedded mode for the commands that use it."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from flockwatch.settings import Settings
from flockwatch.sources import Sources
from flockwatch.store.sqlite import SqliteStore
from flockwatch_services.cli.terminal import log_to_terminal, say
from flockwatch_services.embedded import Feed, run_embedded
from flockwatch_services.http import address_of, listen
from flockwatch_services.lifecycle import run_until_stopped


def embed(settings: Settings, data: Path, files: Sources, feeds: Sequence[Feed] = ()) -> None:
    """Serve until interrupted."""
    log_to_terminal()
    with closing(SqliteStore(data)) as store, listen(settings) as listener:
        say(f"flockwatch is at {address_of(listener)} (data in {data}; Ctrl-C stops it)")
        run_until_stopped(run_embedded(store, settings, listener, files, feeds))
