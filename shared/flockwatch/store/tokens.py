"""The API's tokens."""

import ipaddress
import secrets
from dataclasses import replace

from flockwatch.core.errors import InputError
from flockwatch.core.settings import Settings
from flockwatch.model.format.blocks import pack, unpack
from flockwatch.store.store import Store

_LIST = "tokens"
_SHORTEST = 16


def with_tokens(settings: Settings, store: Store) -> Settings:
    """Off loopback the API needs tokens: those that are not set are generated once, and kept."""
    for given in settings.token, settings.read_token:
        if given and len(given) < _SHORTEST:
            raise InputError(f"a token needs at least {_SHORTEST} characters")
    if settings.token and settings.token == settings.read_token:
        raise InputError("the read token must differ from the token that may write")
    if not (settings.token or settings.read_token) and _is_loopback(settings.host):
        return settings
    while not (tail := store.read(_LIST)).blocks:
        fresh = {name: secrets.token_urlsafe(24) for name in ("token", "read_token")}
        store.replace(_LIST, [pack({}, fresh)], tail.cursor)  # only one worker's takes effect
        store.flush()
    kept = unpack(tail.blocks[0])[1]
    return replace(
        settings,
        token=settings.token or kept["token"],
        read_token=settings.read_token or kept["read_token"],
    )


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
