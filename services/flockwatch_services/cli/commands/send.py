"""`flockwatch send`."""

import zlib
from contextlib import closing
from functools import partial
from pathlib import Path

import click

from flockwatch.core.settings import Settings
from flockwatch.core.settings.bluesky import BlueskySettings
from flockwatch_services.cli.bluesky import bluesky_flag, check_bluesky_flags
from flockwatch_services.cli.options import with_inputs, with_settings
lazy from flockwatch.pipeline.inputs import Inputs
lazy from flockwatch.store.redis import RedisStore
lazy from flockwatch.store.sqlite import SqliteStore
lazy from flockwatch.store.tokens import with_tokens
lazy from flockwatch_services.bluesky.feed import feed_bluesky
lazy from flockwatch_services.cli.instance import with_api, with_running_instance
lazy from flockwatch_services.runtime.client import api_url
lazy from flockwatch_services.runtime.feeds import feed_demo, feed_files, read_ahead
lazy from flockwatch_services.runtime.lifecycle import retrying_in_thread, run_until_stopped
lazy from flockwatch_services.runtime.logs import start_logging
lazy from flockwatch_services.runtime.sinks import Sink, deployment_sink


@click.command("send")
@with_inputs(required=False)
@click.option("--stream", is_flag=True, help="As streamed events, which leave with the window.")
@click.option("--demo", is_flag=True, help="Send the demo's generated stream.")
@bluesky_flag
@with_settings("kafka", "url", "port", "data", BlueskySettings)
def command(inputs: Inputs, stream: bool, demo: bool, bluesky: bool, settings: Settings) -> None:
    """Feed a running deployment: through Kafka if --kafka is set, else through its API."""
    check_bluesky_flags(bluesky)
    if not (inputs.items or demo or bluesky) or (demo and bluesky):
        raise click.UsageError("Give files, or one of --demo and --bluesky.")
    if not settings.kafka:  # with --bluesky, --data is where the cursor is kept
        settings = with_running_instance(settings) if bluesky else with_api(settings)
    files_sent = False

    async def send() -> None:
        nonlocal files_sent
        chunks = (chunk for file in inputs.imports() for chunk in file.numbered_events())
        async with deployment_sink(settings) as sink:
            if stream and any(str(path) == "-" or path.is_fifo() for path in inputs.items):
                async for chunk in read_ahead(chunks):  # a pipe may never end
                    await sink(chunk.events)
            else:
                await feed_files(chunks, inputs.reports, lambda c: sink(c.events, not stream))
            files_sent = True
            if demo:
                await feed_demo(sink)
            if bluesky:
                await _send_bluesky(settings, sink)

    start_logging(settings, "send")
    run_until_stopped(send())
    if not files_sent:
        raise click.ClickException("stopped before the end; sending the files again is safe")


async def _send_bluesky(settings: Settings, sink: Sink) -> None:
    """Each destination has its own cursor, in a folder under --data."""
    if settings.redis and settings.bluesky_names:  # name look-ups ask the API, with its token
        with closing(RedisStore(settings.redis, settings.prefix)) as shared:
            settings = await retrying_in_thread(partial(with_tokens, settings, shared))
    destination = f"{settings.url or settings.kafka or api_url(settings)} {settings.prefix}"
    folder = Path(settings.data) / f"bluesky-{zlib.crc32(destination.encode()):08x}"
    with closing(SqliteStore(folder)) as store:
        await feed_bluesky(settings, store, sink)
