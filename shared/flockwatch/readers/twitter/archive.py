"""The personal archive: scripts such as `tweets.js`, each a JSON array behind an assignment."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from pathlib import PurePosixPath

import msgspec
import polars as pl

from flockwatch.core.errors import InputError
from flockwatch.model.events.kinds import Kind
from flockwatch.readers.records import object_records
from flockwatch.readers.rows import Rows, record_tables
from flockwatch.readers.twitter import v1

FORMAT = "Twitter archive"
# What opens each script, by its name.
type Parts = Mapping[str, Callable[[], Iterator[bytes]]]
ASSIGNMENT = re.compile(rb"\s*window\.YTD\.\w+\.part\d+\s*=")
# In the order of reading: the first two name the owner of the rest.
_PARTS = ("account", "profile", "tweets?", "following", "follower")


class _Account(msgspec.Struct, rename="camel"):
    account_id: str | None = None
    username: str | None = None
    account_display_name: str | None = None


class _Description(msgspec.Struct):
    bio: str | None = None
    location: str | None = None


class _Profile(msgspec.Struct):
    description: _Description


class _Entry(v1.Tweet):
    """Archives from before 2020 have a tweet's fields at the top."""

    tweet: v1.Tweet | None = None
    account: _Account | None = None
    profile: _Profile | None = None
    following: _Account | None = None
    follower: _Account | None = None


_decode = msgspec.json.Decoder(_Entry).decode


def archive_parts(paths: Iterable[str]) -> list[str]:
    """Those of some paths that hold events, in the order of reading."""
    names = {path: PurePosixPath(path).name for path in sorted(paths)}
    patterns = [re.compile(rf"{part}(-part\d+)?\.js") for part in _PARTS]
    return [path for wanted in patterns for path, name in names.items() if wanted.fullmatch(name)]


def read_archive(parts: Parts, account: str | None, notes: list[str]) -> Iterator[pl.DataFrame]:
    """`account` is the owner, if no script names it."""
    owner = _Owner(account)
    for name, blocks in parts.items():
        rest = blocks()
        start, _, array = next(rest, b"").partition(b"=")
        batches = object_records(chain([b"\n" * start.count(b"\n") + array], rest))
        for raw in record_tables(batches, owner.add_entry, notes):
            yield raw.with_columns(error=pl.lit(f"{name}: ") + pl.col("error"))
    if account and owner.user.id_str:
        notes.append("--account is not used: the archive names its owner")


class _Owner:
    def __init__(self, handle: str | None) -> None:
        self.user = v1.User(screen_name=handle and handle.removeprefix("@"))

    def add_entry(self, rows: Rows, text: bytes) -> None:
        entry, user = _decode(text), self.user
        if entry.account:
            user.id_str, user.screen_name = entry.account.account_id, entry.account.username
            user.name = entry.account.account_display_name
        elif entry.profile:
            user.description = entry.profile.description.bio
            user.location = entry.profile.description.location
        owner = v1.known(rows, user)
        if not owner:
            raise InputError("account.js is missing; give the whole archive, or pass --account")
        if entry.following:
            rows.add(Kind.FOLLOW, owner, entry.following.account_id)
        elif entry.follower:
            rows.add(Kind.FOLLOW, entry.follower.account_id, owner)
        elif (tweet := entry.tweet or entry).full_text is not None:
            tweet.user = user
            v1.add_tweet(rows, tweet, bare=True)
        elif not (entry.account or entry.profile):
            rows.reject("neither a tweet nor a follow")
