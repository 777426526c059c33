"""The Bluesky feed: frames become events, and the cursor follows once they are durable."""

import asyncio
import logging
from collections.abc import Sequence
from functools import partial
from typing import NoReturn

import polars as pl
from msgspec.structs import replace

from flockwatch.core.errors import NotFoundError
from flockwatch.core.settings import Settings
from flockwatch.core.text.terms import terms
from flockwatch.model.events.kinds import POSTED, Kind
from flockwatch.model.events.times import DAY, now
from flockwatch.model.events.validate import Checked, validate
from flockwatch.model.events.window import ENDLESS_DAYS
from flockwatch.readers.atproto import NETWORK
from flockwatch.readers.jetstream import frames_table
from flockwatch.readers.rows import Rows
from flockwatch.store.store import Store
from flockwatch.store.window import StoredWindow
from flockwatch_services.bluesky.conversation import Conversation
from flockwatch_services.bluesky.cursor import Cursor, credible_time
from flockwatch_services.bluesky.filters import Filters
from flockwatch_services.bluesky.frames import envelope_of
from flockwatch_services.bluesky.health import Health
from flockwatch_services.bluesky.names import Names
from flockwatch_services.bluesky.public_api import PublicApi, http_address, public_api
from flockwatch_services.bluesky.stream import Chunk, Stream
from flockwatch_services.runtime.client import api_client, api_url
from flockwatch_services.runtime.lifecycle import retrying, retrying_in_thread, together
from flockwatch_services.runtime.sinks import Sink

_log = logging.getLogger(__name__)
_NAMES_SECONDS = 2.0  # names soon follow a snapshot, and each look asks only our own API


async def feed_bluesky(settings: Settings, store: Store, sink: Sink) -> None:
    """Follow Bluesky until cancelled. `store` keeps the cursor."""
    filters = Filters.of(settings)
    health = Health(store)
    saved = Cursor.saved_in(store)
    stream = Stream(settings, saved, health)
    rows, window = Rows(NETWORK), StoredWindow(store)
    rows.announced = saved.resync if saved else ""
    chunks: asyncio.Queue[Chunk] = asyncio.Queue(1)

    async def deliver(conversation: Conversation | None) -> NoReturn:
        while True:
            chunk = await chunks.get()
            days = settings.window or (await retrying_in_thread(window.current)).days
            checked = await asyncio.to_thread(events_of, chunk.frames, conversation, rows, days)
            if checked.events.height:
                await retrying(partial(sink, checked.events))
            if conversation:
                await retrying_in_thread(conversation.save)
            cursor = replace(chunk.cursor, resync=rows.announced)
            await retrying_in_thread(partial(cursor.save, store))
            if settings.bluesky_names:
                names.hear(checked.events, cursor.time)
            rejected = checked.rejected["error"].to_list()
            await health.count(len(chunk.frames), len(checked.events), rejected, cursor.time)

    url = http_address(settings.bluesky_names_for or api_url(settings), "the API's address")
    async with public_api(settings) as bluesky, api_client(settings, url) as deployment:
        names = Names(bluesky, deployment, sink, settings.bluesky_names)
        dids = await retrying(partial(_dids_of, filters.accounts, bluesky))
        await together(
            stream.read(chunks.put),
            deliver(Conversation(filters, dids, store) if filters else None),
            *([names.follow(_NAMES_SECONDS)] if settings.bluesky_names else []),
        )


def events_of(
    frames: Sequence[bytes],
    conversation: Conversation | None = None,
    rows: Rows | None = None,
    window_days: float = ENDLESS_DAYS,
) -> Checked:
    """The events to send. A post's text gives way to its terms, in alphabetical order."""
    checked = validate(frames_table(frames, rows))
    events = _without_expired(checked.events, frames, window_days * DAY)
    events = conversation.keep(events, frames) if conversation else events
    is_post = pl.col("kind") == Kind.POST
    bag = terms(pl.when(is_post).then("text")).list.sort().list.join(" ")
    events = events.with_columns(text=pl.when(is_post).then(bag).otherwise("text"))
    return Checked(events, checked.rejected)


def _without_expired(events: pl.DataFrame, frames: Sequence[bytes], window: float) -> pl.DataFrame:
    """Without the records that were already older than the window when Jetstream saw them.

    A store would take a narrow stream's old records for its present, and a filter their authors
    for part of the conversation.
    """
    old = events.filter(pl.col("kind").is_in(POSTED), pl.col("time") < now() - window)
    expired = [
        line
        for line, made in old["line", "time"].iter_rows()
        if made < credible_time(envelope_of(frames[line - 1])) - window
    ]
    return events.filter(~pl.col("line").is_in(expired)) if expired else events


async def _dids_of(accounts: list[str], bluesky: PublicApi) -> list[str]:
    handles = [account for account in accounts if not account.startswith("did:")]
    found = {actor.handle.lower(): actor.did for actor in await bluesky.profiles(handles)}
    dids = [account for account in accounts if account.startswith("did:")] + list(found.values())
    if unknown := [handle for handle in handles if handle not in found]:
        problem = f"Bluesky knows no account {', '.join(unknown[:10])}"
        if not dids:
            raise NotFoundError(problem)
        _log.warning("%s; watching the other %d", problem, len(dids))
    return dids
