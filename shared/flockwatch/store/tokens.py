"""The API's tokens."""

import ipaddress
import secrets
from dataclasses import replace

from flockwatch.core.errors import InputError
from flockwatch.core.settings import Settings
from flockwatch.model.format.blocks import pack
from flockwatch.store.lists import unpack_all
from flockwatch.store.store import Store

LIST = "tokens"
_MIN_LENGTH = 16  # a rough limit; so many random letters and digits hold 95 bits
_RANDOM_BYTES = 24  # 192 bits, which print as 32 characters


def with_tokens(settings: Settings, store: Store) -> Settings:
    """Off loopback the API needs tokens: those that are not set are generated once, and kept."""
    for given in settings.token, settings.read_token:
        if given and len(given) < _MIN_LENGTH:
            raise InputError(f"a token needs at least {_MIN_LENGTH} characters")
    if settings.token and settings.token == settings.read_token:
        raise InputError("the read token must differ from the token that may write")
    if not (settings.token or settings.read_token) and _is_loopback(settings.host):
        return settings
    while not (tail := store.read(LIST)).blocks:
        fresh = {name: secrets.token_urlsafe(_RANDOM_BYTES) for name in ("token", "read_token")}
        store.replace(LIST, [pack({}, fresh)], tail.cursor)  # only one worker's takes effect
        store.flush()
    kept = unpack_all(LIST, tail.blocks)[0].meta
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
