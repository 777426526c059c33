"""The options that `run` and `send` share for Bluesky."""

from dataclasses import fields

import click

from flockwatch.core.settings.bluesky import BlueskySettings

bluesky_flag = click.option("--bluesky", is_flag=True, help="Follow Bluesky's live stream.")


def check_bluesky_flags(bluesky: bool) -> None:
    """A filter without --bluesky would silently do nothing."""
    context = click.get_current_context()
    for setting in fields(BlueskySettings):
        if context.params.get(setting.name) is not None and not bluesky:
            raise click.UsageError(f"--{setting.name.replace('_', '-')} needs --bluesky.")
