"""How a command finds the instance that is running on a data folder."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import msgspec
import psutil

from flockwatch.core.errors import UnavailableError
from flockwatch.core.settings import Settings

_FILE_NAME = "instance.json"


class _Instance(msgspec.Struct):
    process: int
    url: str
    token: str | None
    read_token: str | None


@contextmanager
def announced(data: Path, url: str, settings: Settings) -> Iterator[None]:
    """Leave the address and the tokens in the data folder, for its owner alone, while running."""
    file = data / _FILE_NAME
    file.touch(0o600)
    file.write_bytes(
        msgspec.json.encode(_Instance(os.getpid(), url, settings.token, settings.read_token))
    )
    try:
        yield
    finally:
        file.unlink(missing_ok=True)


def with_running_instance(settings: Settings) -> Settings:
    """With the `url` and tokens of the instance on `data`, unless another is named or none runs."""
    if not (settings.url or settings.port):
        with suppress(OSError, msgspec.DecodeError):
            found = msgspec.json.decode(
                (Path(settings.data) / _FILE_NAME).read_bytes(), type=_Instance
            )
            if psutil.pid_exists(found.process):
                return replace(
                    settings, url=found.url, token=found.token, read_token=found.read_token
                )
    return settings


def with_api(settings: Settings) -> Settings:
    """For a command that needs an API. A folder that is named never stands for another instance."""
    found = with_running_instance(settings)
    if not (found.url or found.port) and settings.data != Settings.data:
        raise UnavailableError(f"no flockwatch is running on {settings.data}")
    return found
