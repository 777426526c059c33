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
