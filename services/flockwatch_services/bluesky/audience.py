"""Loads a sample of an account's followers, and whom they follow, into a file of events."""

import heapq
import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import IO

import msgspec
import polars as pl

from flockwatch.core.errors import InputError, NotFoundError
from flockwatch.core.files import draft_files, replacing
from flockwatch.core.progress import Progress, silent
from flockwatch.model.events.accounts import key_of
from flockwatch.model.events.jsonlines import encode_lines
from flockwatch.model.events.kinds import Kind
from flockwatch.model.events.times import now
from flockwatch.model.events.validate import validate
from flockwatch.readers.atproto import NETWORK
from flockwatch.readers.rows import Rows
from flockwatch_services.bluesky.public_api import Actor, PublicApi


class Request(msgspec.Struct, frozen=True):
    """What to load."""

    actor: str
    sample: int  # followers whose follows are loaded
    scan: int  # newest followers from which they are drawn
    follows: int  # newest follows of each
    ego: bool  # also load the follows of those whom the account follows


class Load(msgspec.Struct):
    """How far a request has come."""

    request: Request
    did: str
    scanned: int = 0
    cursor: str | None = None  # left over if the account has more followers than were scanned
    scan_ended: bool = False
    followers: list[str] = []
    followed: list[str] | None = None
    done: int = 0  # of `accounts`
    gone: int = 0
    follows: int = 0
    size: int = 0  # bytes of the file that all this accounts for

    @property
    def accounts(self) -> list[str]:
        """Those whose follows are loaded."""
        return list(dict.fromkeys([*self.followers, *(self.followed or [])]))


class AudienceLoader:
    """Writes `FILE.part` and `FILE.progress` until it is done, so it can be stopped at any time."""

    def __init__(self, bluesky: PublicApi, out: Path, progress: Progress = silent) -> None:
        self._bluesky, self._out, self._progress = bluesky, out, progress
        self._part = out.with_name(f"{out.name}.part")
        self._checkpoint = out.with_name(f"{out.name}.progress")
        self._rows = Rows(NETWORK)
        self._described: set[str] = set()

    async def run(self, request: Request) -> Load:
        """Start, or go on where an earlier run stopped."""
        load = self._resumed(request) or Load(request, await self._did_of(request.actor))
        self._out.parent.mkdir(parents=True, exist_ok=True)
        with self._part.open("ab") as file:
            file.truncate(load.size)
            await self._sample_followers(load, file)
            if load.followed is None:
                followed = await self._add_follows(load.did, load)
                load.followed = _sample(followed, request.sample) if request.ego else []
                self._commit(load, file)
            await self._load_accounts(load, file)
        with draft_files(self._out) as (draft,):
            shutil.copyfile(self._part, draft)
        self._part.unlink()
        self._checkpoint.unlink()
        return load

    def _resumed(self, request: Request) -> Load | None:
        if not (self._checkpoint.exists() and self._part.exists()):
            return None
        with suppress(msgspec.DecodeError):
            load = msgspec.json.decode(self._checkpoint.read_bytes(), type=Load)
            if load.request == request and load.size <= self._part.stat().st_size:
                return load
        raise InputError(f"{self._checkpoint} is from another load: delete it to start again")

    async def _did_of(self, actor: str) -> str:
        if not (found := await self._bluesky.profiles([actor])):
            raise NotFoundError(f"Bluesky knows no account {actor}")
        return found[0].did

    async def _sample_followers(self, load: Load, file: IO[bytes]) -> None:
        while not load.scan_ended:
            page = await self._bluesky.page("followers", load.did, load.cursor)
            dids = [actor.did for actor in page.followers]
            load.followers = _sample(load.followers + dids, load.request.sample)
            load.scanned, load.cursor = load.scanned + len(dids), page.cursor
            load.scan_ended = not page.cursor or load.scanned >= load.request.scan
            self._commit(load, file)
            self._progress("Listing followers", load.scanned, 0)
        self._progress("Listing followers", 1, 1)

    async def _load_accounts(self, load: Load, file: IO[bytes]) -> None:
        accounts, followers = load.accounts, set(load.followers)
        for did in accounts[load.done :]:
            try:
                followed = await self._add_follows(did, load)
                if did in followers and load.did not in followed:  # it is not among the newest
                    self._add_follow(did, load.did, load)
            except NotFoundError:
                load.gone += 1
            load.done += 1
            self._commit(load, file)
            self._progress("Loading follows", load.done, len(accounts))

    async def _add_follows(self, did: str, load: Load) -> list[str]:
        followed: list[Actor] = []
        cursor = None
        while True:
            page = await self._bluesky.page("follows", did, cursor)
            followed += page.follows[: load.request.follows - len(followed)]
            if not (cursor := page.cursor) or len(followed) == load.request.follows:
                break
        for actor in filter(None, [page.subject, *followed]):
            if actor.did not in self._described:
                self._described.add(actor.did)
                actor.add_to(self._rows, now())
        for actor in followed:
            self._add_follow(did, actor.did, load)
        return [actor.did for actor in followed]

    def _add_follow(self, source: str, target: str, load: Load) -> None:
        self._rows.add(Kind.FOLLOW, source, target)
        load.follows += 1

    def _commit(self, load: Load, file: IO[bytes]) -> None:
        """The events reach the disk before the checkpoint that counts them."""
        if (raw := self._rows.take()).height:
            lines: pl.Series = encode_lines(validate(raw).events) + "\n"
            load.size += file.write(lines.str.join().item().encode())
            file.flush()
            os.fsync(file.fileno())
        with replacing(self._checkpoint) as checkpoint:
            checkpoint.write(msgspec.json.encode(load))


def _sample(dids: list[str], size: int) -> list[str]:
    """Those with the lowest keys: a uniform sample that does not depend on paging or restarts."""
    return heapq.nsmallest(size, set(dids), key=key_of)
