"""Starts embedded mode for the commands that use it."""

import logging
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from flockwatch.core.paging import paging_to
from flockwatch.core.settings import Settings
from flockwatch.model.events.kinds import Kind
from flockwatch.pipeline.inputs import Inputs
from flockwatch.pipeline.offline import wipe_if_erasing
from flockwatch.queries.source.address import announced
from flockwatch.store.sqlite import SqliteStore
from flockwatch.store.store import Store
from flockwatch.store.tokens import with_tokens
from flockwatch_services.cli.wiring.embedded import Feed, run_embedded
from flockwatch_services.runtime.http import address_of, listen
from flockwatch_services.runtime.lifecycle import run_until_stopped
from flockwatch_services.runtime.logs import start_logging

_log = logging.getLogger(__name__)


def embed(
    settings: Settings,
    data: Path,
    files: Inputs,
    feeds: Callable[[Settings, Store], Sequence[Feed]],
) -> None:
    """Serve until interrupted. `feeds` gets the settings with this instance's `url` and tokens."""
    start_logging(settings, "embedded")
    with paging_to(data), closing(SqliteStore(data)) as store, listen(settings) as listener:
        url = address_of(listener)
        settings = replace(with_tokens(settings, store), url=url)
        _log.info("flockwatch is at %s (data in %s; Ctrl-C stops it)", url, data)
        if settings.token:
            _log.info("it needs a token; for a link, run: flockwatch token --link --data %s", data)
        with announced(data, url, settings):
            run_until_stopped(
                run_embedded(store, settings, listener, files, feeds(settings, store))
            )
        wipe_if_erasing(store, [Kind.ERASE])  # the other orders are too common to wait for
