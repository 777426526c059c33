"""Calls to a running instance's API. A refusal, or no answer, raises one of our errors."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import IO, Any

import httpx

from flockwatch.core.errors import FlockwatchError, InputError, NotFoundError, UnavailableError
from flockwatch.queries.source.address import Address

# Twice as long as the API itself waits for events to become durable.
_TIMEOUT_SECONDS = 120
_REFUSALS = {404: NotFoundError, 429: UnavailableError, 503: UnavailableError}


def client_options(address: Address) -> dict[str, Any]:
    """For a blocking or an asynchronous client of httpx."""
    if "?" in address.url or not address.url.lower().startswith(("http://", "https://")):
        raise InputError("url must be an instance's address alone, such as http://127.0.0.1:8000")
    token = address.token or address.read_token
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return {"base_url": address.url, "headers": headers, "timeout": _TIMEOUT_SECONDS}


def refusal_in(answer: httpx.Response) -> FlockwatchError:
    """The error that an unsuccessful answer stands for. Its body must have been read."""
    ours = answer.headers.get("content-type") == "application/json"
    detail = answer.json().get("detail") if ours else answer.text[:500]
    hint = "; give it in FLOCKWATCH_TOKEN" if answer.status_code == 401 else ""
    if detail == "Not Found":  # no such route
        hint = "; the URL must end before /v1, and the instance must be of this release"
    kind = _REFUSALS.get(answer.status_code, InputError)
    return kind(f"the API answered {answer.status_code}: {detail}{hint}")


@contextmanager
def reaching(url: str) -> Iterator[None]:
    """Report a connection that fails."""
    try:
        yield
    except (httpx.RequestError, httpx.InvalidURL) as error:
        place = url.rpartition("@")[2].rpartition("://")[2]  # without any password
        cause = str(error) or type(error).__name__
        raise UnavailableError(f"no flockwatch answers at {place}: {cause}") from error


@contextmanager
def connected(address: Address) -> Iterator[httpx.Client]:
    """A blocking client, which also works inside a notebook's event loop."""

    def check(answer: httpx.Response) -> None:
        if not answer.is_success:
            answer.read()
            raise refusal_in(answer)

    # With a transport of its own, it sends the token to no proxy that the environment names.
    hooks, direct = {"response": [check]}, httpx.HTTPTransport()
    with (
        reaching(address.url),
        httpx.Client(**client_options(address), event_hooks=hooks, transport=direct) as client,
    ):
        yield client


def download(
    address: Address, path: str, file: IO[bytes], query: Mapping[str, Any] | None = None
) -> Mapping[str, str]:
    """Write an answer to a file, and return its headers. The first byte may be long in coming."""
    given = {name: value for name, value in (query or {}).items() if value is not None}
    timeout = httpx.Timeout(_TIMEOUT_SECONDS, read=None)
    with connected(address) as api, api.stream("GET", path, params=given, timeout=timeout) as body:
        file.writelines(body.iter_bytes())
        return body.headers
