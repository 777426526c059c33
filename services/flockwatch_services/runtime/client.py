"""Calls to a running flockwatch's API."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import IO

import httpx

from flockwatch.core.errors import InputError, UnavailableError
from flockwatch.core.settings import Settings
from flockwatch.core.settings.deployment import API_PORT

_TIMEOUT_SECONDS = 120


def api_url(settings: Settings) -> str:
    """`url`, or else this machine."""
    return settings.url or f"http://127.0.0.1:{settings.port or API_PORT}"


@asynccontextmanager
async def api_client(settings: Settings, url: str = "") -> AsyncIterator[httpx.AsyncClient]:
    """A client that presents the token, and raises our errors for a refusal or no answer."""
    token = settings.token or settings.read_token
    async with httpx.AsyncClient(
        base_url=url or api_url(settings),
        headers={"Authorization": f"Bearer {token}"} if token else {},
        timeout=_TIMEOUT_SECONDS,
        event_hooks={"response": [_check]},
        transport=_Reachable(),
    ) as client:
        yield client


async def download(
    settings: Settings, path: str, file: IO[bytes], query: Mapping[str, str | int] | None = None
) -> None:
    """Write an answer to a file. The API may take long over it before it sends the first byte."""
    timeout = httpx.Timeout(_TIMEOUT_SECONDS, read=None)
    try:
        async with (
            api_client(settings) as api,
            api.stream("GET", path, params=query, timeout=timeout) as answer,
        ):
            async for block in answer.aiter_bytes():
                file.write(block)
    except (httpx.RequestError, httpx.InvalidURL) as error:
        raise UnavailableError(f"cannot download from {api_url(settings)}: {error!r}") from error


class _Reachable(httpx.AsyncHTTPTransport):
    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        try:
            return await super().handle_async_request(request)
        except httpx.TransportError as error:
            address = request.url.netloc.decode()
            raise UnavailableError(f"no flockwatch answers at {address}: {error!r}") from error


async def _check(answer: httpx.Response) -> None:
    if not answer.is_success:
        await answer.aread()
        refusal = UnavailableError if answer.status_code in (429, 503) else InputError
        ours = answer.headers.get("content-type") == "application/json"
        detail = answer.json().get("detail") if ours else answer.text[:500]
        hint = "; give it in FLOCKWATCH_TOKEN" if answer.status_code == 401 else ""
        raise refusal(f"the API answered {answer.status_code}: {detail}{hint}")
