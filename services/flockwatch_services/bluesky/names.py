"""Looks up the handles and names of the accounts that a deployment shows."""

import asyncio
import logging
import time
from functools import partial
from itertools import takewhile
from typing import NoReturn

import httpx
import msgspec
import polars as pl

from flockwatch.core.errors import FlockwatchError
from flockwatch.model.events.kinds import Kind
from flockwatch.model.events.profile import Profile
from flockwatch.model.events.times import DAY_SECONDS, now
from flockwatch.model.events.validate import validate
from flockwatch.readers.atproto import NETWORK
from flockwatch.readers.rows import Rows
from flockwatch_services.bluesky.public_api import PROFILES_AT_ONCE, PublicApi
from flockwatch_services.runtime.backoff import with_backoff
from flockwatch_services.runtime.lifecycle import retrying
from flockwatch_services.runtime.sinks import Sink

_log = logging.getLogger(__name__)
# These are rough limits.
_ASK_AGAIN_SECONDS = DAY_SECONDS  # an account that is gone seldom comes back within a day
_SENT_AT_ONCE = 10 * PROFILES_AT_ONCE  # so that the first names show while the rest are asked for
_MAX_WAIT = 60.0  # so that names return within a minute of the API
_SETTLE_SECONDS = 600  # by then Bluesky's API knows of a change that Jetstream told
_CHANGED = (pl.col("kind") == Kind.ACTIVATE) | (
    (pl.col("kind") == Kind.PROFILE) & (pl.col("text") == Profile(handle="").as_text())
)
_FAILURES = FlockwatchError, httpx.HTTPError, msgspec.DecodeError


class _Unnamed(msgspec.Struct):
    accounts: list[str]


class Names:
    """The deployment is the cache of what was found; this remembers what was lately asked.

    A change of identity clears the handle there, so no restart or failure can bring it back.
    """

    def __init__(
        self, bluesky: PublicApi, deployment: httpx.AsyncClient, sink: Sink, leading: int
    ) -> None:
        self._bluesky, self._deployment, self._sink = bluesky, deployment, sink
        self._leading = leading
        self._asked: dict[str, float] = {}
        self._changed: dict[str, float] = {}  # the oldest first
        self._doubted: set[str] = set()
        self._reached = 0

    def hear(self, events: pl.DataFrame, reached: int) -> None:
        """Note the stream's durable events up to a time. An account that changed is asked anew."""
        self._reached = reached
        for did in events.filter(_CHANGED)["source"]:
            self._asked.pop(did, None)
            self._changed.pop(did, None)
            self._changed[did] = time.monotonic()

    async def follow(self, seconds: float) -> NoReturn:
        """Look for accounts without a handle so often. A failure never stops the stream."""

        async def name_the_unnamed() -> None:
            await self._look_up(self._due() + await self._unnamed())

        def report(error: BaseException, wait: float) -> None:
            _log.warning("cannot look up names: %s", error)

        while True:
            await asyncio.sleep(seconds)
            await with_backoff(name_the_unnamed, _FAILURES, 2 * seconds, _MAX_WAIT, report)

    async def _unnamed(self) -> list[str]:
        query = {"leading": self._leading}
        answer = await self._deployment.get("/v1/bluesky/unnamed", params=query)
        return msgspec.json.decode(answer.content, type=_Unnamed).accounts

    def _due(self) -> list[str]:
        """Those that were looked up so soon after a change that the API may not have known it."""
        self._asked = _since(self._asked, _ASK_AGAIN_SECONDS)
        settled = time.monotonic() - _SETTLE_SECONDS
        for did in list(takewhile(lambda did: self._changed[did] <= settled, self._changed)):
            del self._changed[did]
            if self._asked.pop(did, None) is not None:
                self._doubted.add(did)
        return sorted(self._doubted)

    async def _look_up(self, dids: list[str]) -> None:
        wanted = [did for did in dict.fromkeys(dids) if did not in self._asked]
        for start in range(0, len(wanted), _SENT_AT_ONCE):
            some, rows = wanted[start : start + _SENT_AT_ONCE], Rows(NETWORK)
            # By the stream's clock, an answer follows each change that was heard, and no other.
            began, event_time = time.monotonic(), self._reached + 1 if self._reached else now()
            for actor in await self._bluesky.profiles(some):
                actor.add_to(rows, event_time)
            if (events := validate(rows.take()).events).height:
                await retrying(partial(self._sink, events))
            self._asked |= {did: began for did in some if self._changed.get(did, began) <= began}
            self._doubted.difference_update(some)


def _since(moments: dict[str, float], seconds_ago: float) -> dict[str, float]:
    start = time.monotonic() - seconds_ago
    return {did: moment for did, moment in moments.items() if moment > start}
