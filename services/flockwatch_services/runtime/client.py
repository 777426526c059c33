"""Calls from a stage or a feed to a running flockwatch's API."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import httpx

from flockwatch.core.settings import Settings
from flockwatch.queries.source.address import Address
from flockwatch.queries.source.client import client_options, reaching, refusal_in


def api_url(settings: Settings) -> str:
    """`url`, or else this machine."""
    return Address.of(settings).url


@asynccontextmanager
async def api_client(settings: Settings, url: str = "") -> AsyncIterator[httpx.AsyncClient]:
    """Each call raises our errors for a refusal or no answer, so that it can be tried again."""
    options = client_options(Address.of(settings, url))
    hooks = {"response": [_check]}
    async with httpx.AsyncClient(**options, event_hooks=hooks, transport=_Reachable()) as client:
        yield client


class _Reachable(httpx.AsyncHTTPTransport):
    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        with reaching(request.url.netloc.decode()):
            return await super().handle_async_request(request)


async def _check(answer: httpx.Response) -> None:
    if not answer.is_success:
        await answer.aread()
        raise refusal_in(answer)
