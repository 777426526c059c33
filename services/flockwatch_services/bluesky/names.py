"""Looks up the handles and names of the accounts that a deployment shows."""

import asyncio
import logging
import time
from typing import NoReturn

import httpx
import msgspec

from flockwatch.core.errors import FlockwatchError
from flockwatch.model.events.times import DAY_SECONDS
from flockwatch.model.events.validate import validate
from flockwatch.readers.jetstream import NETWORK
from flockwatch.readers.rows import Rows
from flockwatch_services.bluesky.public_api import PROFILES_AT_ONCE, PublicApi
from flockwatch_services.runtime.backoff import with_backoff
from flockwatch_services.runtime.sinks import Sink

_log = logging.getLogger(__name__)
# These are rough limits.
_ASK_AGAIN_SECONDS = DAY_SECONDS  # an account that is gone seldom comes back within a day
_SENT_AT_ONCE = 10 * PROFILES_AT_ONCE  # so that the first names show while the rest are asked for
_MAX_WAIT = 60.0  # so that names return within a minute of the API
_FAILURES = FlockwatchError, httpx.HTTPError, msgspec.DecodeError


class _Unnamed(msgspec.Struct):
    accounts: list[str]


class Names:
    """The deployment is the cache of what was found; this remembers what was lately asked."""

    def __init__(
        self, bluesky: PublicApi, deployment: httpx.AsyncClient, sink: Sink, leading: int
    ) -> None:
        self._bluesky, self._deployment, self._sink = bluesky, deployment, sink
        self._leading = leading
        self._asked: dict[str, float] = {}

    async def follow(self, seconds: float) -> NoReturn:
        """Look for accounts without a handle so often. A failure never stops the stream."""

        async def name_the_unnamed() -> None:
            await self._look_up(await self._unnamed())

        def report(error: BaseException, wait: float) -> None:
            _log.warning("cannot look up names: %s", error)

        while True:
            await asyncio.sleep(seconds)
            await with_backoff(name_the_unnamed, _FAILURES, 2 * seconds, _MAX_WAIT, report)

    async def _unnamed(self) -> list[str]:
        query = {"leading": self._leading}
        answer = await self._deployment.get("/v1/bluesky/unnamed", params=query)
        return msgspec.json.decode(answer.content, type=_Unnamed).accounts

    async def _look_up(self, dids: list[str]) -> None:
        lately = time.monotonic() - _ASK_AGAIN_SECONDS
        self._asked = {did: asked for did, asked in self._asked.items() if asked > lately}
        wanted = [did for did in dids if did not in self._asked]
        for start in range(0, len(wanted), _SENT_AT_ONCE):
            some, rows = wanted[start : start + _SENT_AT_ONCE], Rows(NETWORK)
            for actor in await self._bluesky.profiles(some):
                actor.add_to(rows)
            if (events := validate(rows.take()).events).height:
                await self._sink(events)
            self._asked |= dict.fromkeys(some, time.monotonic())
