"""Bluesky's public API, which needs no key: profiles, followers and follows."""

import asyncio
import logging
import re
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Literal, TypeAlias

import httpx
import msgspec

from flockwatch.core.errors import InputError, NotFoundError, UnavailableError
from flockwatch.core.settings import Settings
from flockwatch.model.events.kinds import Kind
from flockwatch.model.events.profile import Profile
from flockwatch.model.events.times import now
from flockwatch.readers.jetstream import NO_HANDLE
from flockwatch.readers.records import UNREADABLE
from flockwatch.readers.rows import Rows

_log = logging.getLogger(__name__)
Relation: TypeAlias = Literal["followers", "follows"]
PROFILES_AT_ONCE = 25
_PAGE = 100
_ATTEMPTS = 8
_FIRST_WAIT, _LONGEST_WAIT = 0.25, 900.0
DID = r"did:[a-z]+:[a-zA-Z0-9._:%-]*[a-zA-Z0-9._-]"
_HANDLE = r"(?:[a-z0-9](?:[a-z0-9-]*[a-z0-9])?\.)+[a-z](?:[a-z0-9-]*[a-z0-9])?"


class Actor(msgspec.Struct, rename="camel"):
    """An account as the API describes it."""

    did: str
    handle: str
    display_name: str | None = None
    description: str | None = None

    def add_to(self, rows: Rows) -> None:
        """Add its profile event."""
        handle = None if self.handle == NO_HANDLE else self.handle
        profile = Profile(handle=handle, name=self.display_name, bio=self.description)
        rows.add(Kind.PROFILE, self.did, time=str(now()), text=profile.as_text())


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

    async def _get(self, method: str, query: dict[str, str] | dict[str, list[str]]) -> Answer:
        for attempt in range(_ATTEMPTS):
            await asyncio.sleep(self._next - time.monotonic())
            self._next = time.monotonic() + self._spacing
            wait = _FIRST_WAIT * 2**attempt
            try:
                response = await self._client.get(f"/xrpc/{method}", params=query)
                if response.is_success:
                    return msgspec.json.decode(response.content, type=Answer)
                problem = _problem(response)
                wait = max(wait, _asked_wait(response))
            except (httpx.RequestError, *UNREADABLE) as error:
                problem = repr(error)
            _log.warning("Bluesky's API: %s; waiting %.1f s", problem, wait)
            self._next = max(self._next, time.monotonic() + wait)
        raise UnavailableError(f"Bluesky's API at {self._client.base_url} fails: {problem}")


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
        return min(float(after), _LONGEST_WAIT)
    if reset.isdecimal() and response.status_code == httpx.codes.TOO_MANY_REQUESTS:
        return min(float(reset) - time.time(), _LONGEST_WAIT)
    return 0
