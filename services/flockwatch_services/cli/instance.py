"""How a command that feeds or saves an instance finds it."""

from dataclasses import replace
from pathlib import Path

from flockwatch.core.errors import UnavailableError
from flockwatch.core.settings import Settings
from flockwatch.queries.source.address import instance_on


def with_running_instance(settings: Settings) -> Settings:
    """With the `url` and tokens of the instance on `data`, unless another is named or none runs."""
    if settings.url or settings.port or not (found := instance_on(Path(settings.data))):
        return settings
    return replace(settings, url=found.url, token=found.token, read_token=found.read_token)


def with_api(settings: Settings) -> Settings:
    """For a command that needs an API. A folder that is named never stands for another instance."""
    found = with_running_instance(settings)
    if not (found.url or found.port) and settings.data != Settings.data:
        raise UnavailableError(f"no flockwatch is running on {settings.data}")
    return found
