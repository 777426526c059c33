"""Bluesky's public API, which needs no key: profiles, followers and follows."""

import asyncio
import logging
import re
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial
from importlib.metadata import version
from typing import Literal

import httpx
import msgspec
from tenacity import stop_after_attempt

from flockwatch.core.errors import InputError, NotFoundError, UnavailableError
from flockwatch.core.settings import Settings
from flockwatch.model.events.kinds import Kind
from flockwatch.model.events.profile import Profile
from flockwatch.readers.atproto import PRIVATE_LABEL, PRIVATE_PROFILE, valid_handle
from flockwatch.readers.records import UNREADABLE
from flockwatch.readers.rows import Rows
from flockwatch_services.runtime.backoff import with_backoff

_log = logging.getLogger(__name__)
Relation = Literal["followers", "follows"]
type _Query = dict[str, str] | dict[str, list[str]]
PROFILES_AT_ONCE, _PAGE = 25, 100  # the most that the API's lexicons allow in one request
_ATTEMPTS, _FIRST_WAIT = 8, 0.25  # these ride out a failure of up to half a minute
_MAX_WAIT = 900.0  # a rough limit, so that a wrong header cannot stop the client for good
DID = r"did:[a-z]+:[a-zA-Z0-9._:%-]*[a-zA-Z0-9._-]"
_HANDLE = r"(?:[a-z0-9](?:[a-z0-9-]*[a-z0-9])?\.)+[a-z](?:[a-z0-9-]*[a-z0-9])?"


class Label(msgspec.Struct):
    """A label on an account. `neg` takes it back."""

    val: str
    neg: bool = False


class Actor(msgspec.Struct, rename="camel"):
    """An account as the API describes it."""

    did: str
    handle: str
    display_name: str | None = None
    description: str | None = None
    labels: list[Label] = []

    def add_to(self, rows: Rows, time: int) -> None:
        """Add its profile event. It lifts no label, since the API may be behind the stream."""
        public = Profile(name=self.display_name or "", bio=self.description or "")
        profile = PRIVATE_PROFILE if Label(PRIVATE_LABEL) in self.labels else public
        text = msgspec.structs.replace(profile, handle=valid_handle(self.handle)).as_text()
        rows.add(Kind.PROFILE, self.did, time=str(time), text=text)


class Answer(msgspec.Struct):
    """Each method fills its own fields. A list ends with the page that has no `cursor`."""

    subject: Actor | None = None
    profiles: list[Actor] = []
    followers: list[Actor] = []
    follows: list[Actor] = []
    cursor: str | None = None


def actor_of(text: str) -> str:
    """The DID or handle in what a user typed or pasted."""
    name = text.strip().removeprefix("https://bsky.app/profile/").removeprefix("@").rstrip("/")
    if re.fullmatch(DID, name):
        return name
    if re.fullmatch(_HANDLE, name.lower()):
        return name.lower()
    raise InputError(f"{text[:80]!r} is neither a handle, such as alice.bsky.social, nor a DID")


def http_address(address: str, flag: str) -> str:
    """An address from the settings, checked."""
    if not re.fullmatch(r"https?://(?:[\w.-]+|\[[\da-fA-F:]+\])(?::\d{1,5})?(?:/\S*)?", address):
        raise InputError(f"{flag}: '{address}' is no http:// or https:// address")
    return address.rstrip("/")


class _TransientError(Exception):
    """A request failed in a way that is worth another try."""


class PublicApi:
    """Spaces out its requests, and waits for as long as a 429 asks."""

    def __init__(self, client: httpx.AsyncClient, rate: float) -> None:
        self._client = client
        self._spacing = 1 / rate
        self._next = 0.0

    async def profiles(self, actors: Sequence[str]) -> list[Actor]:
        """The profiles of some DIDs or handles. Accounts that are gone are left out."""
        found: list[Actor] = []
        for start in range(0, len(actors), PROFILES_AT_ONCE):
            some = list(actors[start : start + PROFILES_AT_ONCE])
            found += (await self._get("app.bsky.actor.getProfiles", {"actors": some})).profiles
        return found

    async def page(self, relation: Relation, did: str, cursor: str | None) -> Answer:
        """One page of an account's followers or follows, newest first."""
        query = {"actor": did, "limit": str(_PAGE)} | ({"cursor": cursor} if cursor else {})
        answer = await self._get(f"app.bsky.graph.get{relation.title()}", query)
        return msgspec.structs.replace(answer, cursor=None) if answer.cursor == cursor else answer

    async def _get(self, method: str, query: _Query) -> Answer:
        try:
            return await with_backoff(
                partial(self._get_once, method, query),
                _TransientError,
                _FIRST_WAIT,
                _MAX_WAIT,
                self._report,
                stop=stop_after_attempt(_ATTEMPTS),
                sleep=self._hold_back,
            )
        except _TransientError as error:
            address = self._client.base_url
            raise UnavailableError(f"Bluesky's API at {address} fails: {error}") from error

    async def _get_once(self, method: str, query: _Query) -> Answer:
        await asyncio.sleep(self._next - time.monotonic())
        self._next = time.monotonic() + self._spacing
        try:
            response = await self._client.get(f"/xrpc/{method}", params=query)
            if response.is_success:
                return msgspec.json.decode(response.content, type=Answer)
            problem = _problem(response)
            await self._hold_back(_asked_wait(response))
        except (httpx.RequestError, *UNREADABLE) as error:
            problem = repr(error)
        raise _TransientError(problem)

    async def _hold_back(self, seconds: float) -> None:
        """Delay the next request, whichever that is."""
        self._next = max(self._next, time.monotonic() + seconds)

    def _report(self, error: BaseException, wait: float) -> None:
        wait = max(wait, self._next - time.monotonic())
        _log.warning("Bluesky's API: %s; waiting %.1f s", error, wait)


@asynccontextmanager
async def public_api(settings: Settings) -> AsyncIterator[PublicApi]:
    """A client for `settings.bluesky_api`."""
    async with httpx.AsyncClient(
        base_url=http_address(settings.bluesky_api, "--bluesky-api"),
        headers={"User-Agent": f"flockwatch/{version('flockwatch')}"},
        timeout=30,
    ) as client:
        yield PublicApi(client, settings.bluesky_rate)


def _problem(response: httpx.Response) -> str:
    """What went wrong, if it is worth another try."""
    problem = f"HTTP {response.status_code} {response.text[:200]!r}"
    if response.status_code == httpx.codes.BAD_REQUEST:  # its answer for an account that is gone
        raise NotFoundError(f"Bluesky's API: {problem}")
    if response.status_code != httpx.codes.TOO_MANY_REQUESTS and not response.is_server_error:
        raise UnavailableError(f"Bluesky's API refuses {response.url.path}: {problem}")
    return problem


def _asked_wait(response: httpx.Response) -> float:
    """Retry-After is in seconds; RateLimit-Reset is a Unix time, and on every answer."""
    after, reset = (response.headers.get(name, "") for name in ("retry-after", "ratelimit-reset"))
    if after.isdecimal():
        return min(float(after), _MAX_WAIT)
    if reset.isdecimal() and response.status_code == httpx.codes.TOO_MANY_REQUESTS:
        return min(float(reset) - time.time(), _MAX_WAIT)
    return 0
