"""The `flockwatch` command. Each module in `commands` defines one `command`."""

import importlib
import os
import pkgutil
import sys
from typing import Any

import click

from flockwatch.core.errors import FlockwatchError
from flockwatch_services.cli import commands
from flockwatch_services.runtime.garbage import collect_seldom

# Polars reads this when it is imported. Otherwise its allocator keeps freed pages until its next
# call, and they count as resident. Only Linux has the thread that returns them.
if sys.platform == "linux":
    os.environ.setdefault(
        "_RJEM_MALLOC_CONF", "background_thread:true,dirty_decay_ms:100,muzzy_decay_ms:0"
    )


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # as in `flockwatch events FILE | head`
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except (FlockwatchError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="flockwatch")
def main() -> None:
    """Live communities, influence clusters and rankings from a social network's events."""
    collect_seldom()
