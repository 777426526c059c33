"""`flockwatch events`."""

import sys
from typing import TYPE_CHECKING

import click

from flockwatch_services.cli.options import with_inputs

if TYPE_CHECKING:
    from flockwatch.pipeline.inputs import Inputs


@click.command("events")
@with_inputs()
def command(inputs: Inputs) -> None:
    """Print any supported file as JSON-lines events."""
    from flockwatch.model.events.jsonlines import encode_lines

    for current in inputs.imports():
        for rows in current.checked():
            if rows.events.height:
                sys.stdout.buffer.write(encode_lines(rows.events).str.join("\n").item().encode())
                sys.stdout.buffer.write(b"\n")
    sys.stdout.buffer.flush()
