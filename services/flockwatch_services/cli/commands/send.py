"""`flockwatch send`."""

from typing import TYPE_CHECKING

import click

from flockwatch.settings import Settings
from flockwatch_services.cli.options import with_settings, with_sources

if TYPE_CHECKING:
    from flockwatch.sources import Sources


@click.command("send")
@with_sources(required=False)
@click.option("--demo", is_flag=True, help="Send the demo's generated stream.")
@with_settings("kafka", "url", "port")
def command(sources: "Sources", demo: bool, settings: Settings) -> None:
    """Feed a running deployment: through Kafka if --kafka is set, else through its API."""
    if not (sources.given or demo):
        raise click.UsageError("Give files or --demo.")
    from flockwatch_services.cli.terminal import log_to_terminal
    from flockwatch_services.feeds import feed_demo, read_ahead
    from flockwatch_services.lifecycle import run_until_stopped
    from flockwatch_services.sinks import deployment_sink

    files_sent = False

    async def send() -> None:
        nonlocal files_sent
        chunks = (events for file in sources.imports() for events in file.numbered_events())
        async with deployment_sink(settings) as sink:
            async for events in read_ahead(chunks):
                await sink(events, imported=True)
            files_sent = True
            if demo:
                await feed_demo(sink)

    log_to_terminal()
    run_until_stopped(send())
    if not files_sent:
        raise click.ClickException("stopped before the end; sending the files again is safe")
