"""`flockwatch events`."""

import sys

import click

from flockwatch_services.cli.options import with_inputs
lazy from flockwatch.model.events.jsonlines import encode_lines
lazy from flockwatch.pipeline.inputs import Inputs


@click.command("events")
@with_inputs()
def command(inputs: Inputs) -> None:
    """Print any supported file as JSON-lines events."""
    for current in inputs.imports():
        for rows in current.checked():
            if rows.events.height:
                sys.stdout.buffer.write(encode_lines(rows.events).str.join("\n").item().encode())
                sys.stdout.buffer.write(b"\n")
    sys.stdout.buffer.flush()
