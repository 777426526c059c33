"""Where a running instance is, and how it is found from its data folder."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

import msgspec
import psutil

from flockwatch.core.settings import Settings
from flockwatch.core.settings.deployment import API_PORT

_FILE_NAME = "instance.json"


class Address(msgspec.Struct, frozen=True):
    """An API, and the tokens that open it."""

    url: str
    token: str | None
    read_token: str | None
    process: int = 0  # of the instance, if it has announced itself

    @classmethod
    def of(cls, settings: Settings, url: str = "") -> Self:
        """The `url`, or else that of the settings, or else this machine's."""
        url = url or settings.url or f"http://127.0.0.1:{settings.port or API_PORT}"
        return cls(url, settings.token, settings.read_token)


@contextmanager
def announced(data: Path, url: str, settings: Settings) -> Iterator[None]:
    """Leave the address and the tokens in the data folder, for its owner alone, while running."""
    file = data / _FILE_NAME
    file.touch(0o600)
    address = Address(url, settings.token, settings.read_token, os.getpid())
    file.write_bytes(msgspec.json.encode(address))
    try:
        yield
    finally:
        file.unlink(missing_ok=True)


def instance_on(data: Path) -> Address | None:
    """The instance that is running on a data folder, if one is."""
    with suppress(OSError, msgspec.DecodeError):
        address = msgspec.json.decode((data / _FILE_NAME).read_bytes(), type=Address)
        if psutil.pid_exists(address.process):
            return address
    return None
