"""`flockwatch serve`."""

import logging

import click

from flockwatch.core.settings import ANALYSIS_SETTINGS, Settings
from flockwatch.core.settings.deployment import API_PORT
from flockwatch_services.cli.options import with_settings
lazy from flockwatch_services.cli.wiring.deployed import run_service
lazy from flockwatch_services.runtime.http import address_of, listen
lazy from flockwatch_services.runtime.lifecycle import run_until_stopped
lazy from flockwatch_services.runtime.logs import start_logging


@click.command("serve")
@click.argument("service", type=click.Choice(["gateway", "dedup", "matrix", "recluster", "api"]))
@with_settings("kafka", "redis", "host", "port", "window", "interval", *ANALYSIS_SETTINGS)
def command(service: str, settings: Settings) -> None:
    """Run one service of a deployment, on Kafka and Redis."""
    start_logging(settings, service)
    with listen(settings, API_PORT if service == "api" else 0) as listener:
        logging.getLogger(__name__).info("%s is at %s", service, address_of(listener))
        run_until_stopped(run_service(service, settings, listener))
