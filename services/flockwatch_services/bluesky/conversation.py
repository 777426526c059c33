"""Narrows the stream to one conversation.

A repost, a follow or a delete has no text to filter by, so the posts that passed and the accounts
that took part are remembered, and those events are judged by what they refer to.
"""

from collections.abc import Sequence

import polars as pl
import pyarrow as pa

from flockwatch.model.events.kinds import Kind
from flockwatch.readers.atproto import PRIVATE_PROFILE
from flockwatch.store.store import Store
from flockwatch_services.bluesky.filters import Filters
from flockwatch_services.bluesky.frames import subject_of
from flockwatch_services.bluesky.memory import Memory

MAX_POSTS = 5_000_000  # a rough limit on those remembered; their keys take 40 MB in the store
_KIND = pl.col("kind")
_PRIVATE_TEXT = PRIVATE_PROFILE.as_text()
_IS_PRIVATE = (_KIND == Kind.PROFILE) & (pl.col("text") == _PRIVATE_TEXT)


class Conversation:
    """`dids` are the listed accounts, with their handles resolved."""

    def __init__(self, filters: Filters, dids: Sequence[str], store: Store) -> None:
        self._content_passes = filters.content_test()
        self._by_content = bool(filters.languages or filters.keywords)
        self._listed = pl.Series(dids, dtype=pl.String)
        self._posts = Memory(store, "bluesky:posts", MAX_POSTS)
        self._accounts = Memory(store, "bluesky:accounts")
        self._accounts.add(self._listed)
        self._inactive = Memory(store, "bluesky:inactive")  # at any time
        self._private = Memory(store, "bluesky:private")  # before they took part

    def keep(self, events: pl.DataFrame, frames: Sequence[bytes]) -> pl.DataFrame:
        """Those of the frames' validated events that belong."""
        listed = pl.any_horizontal(pl.col("source", "target").is_in(self._listed.implode()))
        marked = events.with_columns(listed=listed.fill_null(False).any().over("line"))
        spoken = events["line"].is_in(self._spoken_lines(marked, frames).implode())
        followed = marked.select((_KIND == Kind.FOLLOW) & pl.col("listed")).to_series()
        taking_part = _accounts_in(events.filter(spoken | followed))
        newcomers = taking_part.filter(~self._accounts.holds(taking_part["source"]))
        self._accounts.add(newcomers["source"])
        knows_source, knows_target = (
            pl.lit(self._accounts.holds(events[end])) for end in ("source", "target")
        )
        self._inactive.add(events.filter(_KIND == Kind.DEACTIVATE)["source"])
        self._private.add(events.filter(_IS_PRIVATE & ~knows_source)["source"])
        kept = events.filter(
            pl.lit(spoken | followed)
            # Any account may yet be mentioned, or be in a file, so none of these can be spared.
            | _KIND.is_in([Kind.DEACTIVATE, Kind.PURGE])
            | ((_KIND == Kind.ACTIVATE) & pl.lit(self._inactive.holds(events["source"])))
            | (_KIND.is_in([Kind.PROFILE, Kind.DELETE, Kind.ACTIVATE]) & knows_source)
            | ((_KIND == Kind.FOLLOW) & knows_source & knows_target)
        )
        return pl.concat([self._private_profiles(newcomers), kept], how="diagonal")

    def save(self) -> None:
        """Call it before the cursor is saved."""
        for memory in self._posts, self._accounts, self._inactive, self._private:
            memory.save()

    def _private_profiles(self, newcomers: pl.DataFrame) -> pl.DataFrame:
        """Sent only now, because a profile would have made its account part of the graph."""
        return newcomers.filter(self._private.holds(newcomers["source"])).with_columns(
            kind=pl.lit(Kind.PROFILE.value, pl.UInt8), text=pl.lit(_PRIVATE_TEXT)
        )

    def _spoken_lines(self, events: pl.DataFrame, frames: Sequence[bytes]) -> pl.Series:
        """The frames of posts that pass, and of the reposts, quotes and replies of such posts."""
        records = events.filter(_KIND.is_in([Kind.POST, Kind.RETWEET]))
        subjects = [subject_of(frames[line - 1]) for line in records["line"]]
        records = records.with_columns(
            langs=_lists([subject.langs for subject in subjects]),
            tags=_lists([subject.tags for subject in subjects]),
            about=_lists([subject.posts() for subject in subjects]),
        )
        passes = pl.col("listed") if len(self._listed) else pl.lit(True)
        if self._by_content:
            passes &= (_KIND == Kind.POST) & self._content_passes
        passed = records.filter(passes)
        posts = passed.filter(_KIND == Kind.POST).select(pl.format("at://{}/{}", "source", "id"))
        self._posts.add(posts.to_series())
        references = records.select("line", "about").explode("about")
        referring = references["line"].filter(self._posts.holds(references["about"]))
        return pl.concat([passed["line"], referring])


def _accounts_in(events: pl.DataFrame) -> pl.DataFrame:
    """Each source and target as a `source`, with the columns that an event about it needs."""
    ends = [
        events.select("line", "time", "network", "weight", source=end)
        for end in ("source", "target")
    ]
    return pl.concat(ends).drop_nulls("source").unique("source", keep="first", maintain_order=True)


def _lists(values: Sequence[list[str] | None]) -> pl.Series:
    """Through Arrow, which builds lists many times faster than Polars does."""
    return pl.Series(pa.array(values, pa.list_(pa.string())))
