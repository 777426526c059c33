"""The one reader of tables of posts.

It passes over the rows twice, as an account's id or a post's parent may stand further down.
"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from flockwatch.core.files import scratch_folder
from flockwatch.model.events.kinds import Kind
from flockwatch.readers.options import ReadOptions
from flockwatch.readers.spellings import with_plain_times
from flockwatch.readers.tables.contents import Contents
from flockwatch.readers.tables.post_roles import PostColumns
from flockwatch.readers.tables.post_rows import Drafter

_TYPE, _TARGET = pl.col("type"), pl.col("target")
_UNKNOWN = {
    Kind.RETWEET.word: "retweets that do not say whose post they repeat give only their text",
    Kind.REPLY.word: "passed over links of replies whose parent is not in the file",
    Kind.QUOTE.word: "passed over links of quotes whose author is not in the file",
}


def read_posts(
    contents: Contents, columns: PostColumns, options: ReadOptions, notes: list[str]
) -> Iterator[pl.DataFrame]:
    """The raw tables. With no column of authors, the posts are those of `options.account`."""
    if columns.authors() and options.account:
        notes.append("--account is not used: the table says who wrote each post")
    drafter = Drafter(contents, columns, None if columns.authors() else options.account)
    if drafter.network and "network" not in columns.roles:
        notes.append(f"its accounts are on the network {drafter.network}")
    drafts = map(drafter.draft, contents.table.frames)
    return with_plain_times(_settled(drafts, notes), options.day_first, notes)


def _settled(drafts: Iterator[pl.DataFrame], notes: list[str]) -> Iterator[pl.DataFrame]:
    unknown: Counter[str] = Counter()
    with scratch_folder() as folder:
        paths: list[Path] = []
        for draft in drafts:
            paths.append(folder / str(len(paths)))
            draft.write_ipc(paths[-1], compression="lz4")
        whole = pl.scan_ipc(paths, glob=False)
        accounts, authors = _accounts(whole), _authors(whole)
        for path in paths:
            events = _with_accounts(pl.read_ipc(path.read_bytes()), accounts, authors)
            lost = _TYPE.is_in(list(_UNKNOWN)) & _TARGET.is_null()
            unknown.update(events.filter(lost)["type"])
            events = events.with_columns(
                type=pl.when(lost, Kind.RETWEET.word == _TYPE).then(pl.lit("post")).otherwise(_TYPE)
            )
            kept = _without_repeats(events.filter(~lost.fill_null(False)))
            yield kept.sort("row", maintain_order=True).drop(
                "row", "guess", "source_id", "target_id"
            )
    notes += [f"{_UNKNOWN[type_]}: {count:,}" for type_, count in unknown.items()]


def _accounts(drafts: pl.LazyFrame) -> pl.DataFrame:
    """The account for each lower-case handle: its one id, or else the author's own spelling."""
    ids = pl.col("source_id").drop_nulls()
    return (
        drafts.filter(Kind.PROFILE.word == _TYPE, pl.col("source").is_not_null())
        .group_by("network", handle=pl.col("source").str.to_lowercase())
        .agg(ids=ids.n_unique(), account=pl.coalesce(ids.first(), pl.col("source").first()))
        .filter(pl.col("ids") <= 1)
        .drop("ids")
        .collect()
    )


def _authors(drafts: pl.LazyFrame) -> pl.DataFrame:
    """The author of each post that a link gives only by its id."""
    unnamed = drafts.filter(pl.coalesce("target_id", "target").is_null()).select("ref").drop_nulls()
    posts = drafts.filter(_TYPE.is_in([Kind.POST.word, Kind.RETWEET.word]))
    return (
        posts.select(ref="id", parent_id="source_id", parent="source")
        .join(unnamed.unique(), "ref", "semi", maintain_order="left")
        .unique("ref", keep="first", maintain_order=True)
        .collect()
    )


def _with_accounts(
    draft: pl.DataFrame, accounts: pl.DataFrame, authors: pl.DataFrame
) -> pl.DataFrame:
    """`source` and `target` as accounts: the id that the row gives, or the one for its handle."""
    unnamed = pl.coalesce("target_id", "target").is_null()
    guessed = pl.when(pl.col("parent_id").is_null()).then("guess")
    events = (
        draft.join(authors, "ref", "left", maintain_order="left")
        .with_columns(
            target_id=pl.when(unnamed).then("parent_id").otherwise("target_id"),
            target=pl.when(unnamed).then(pl.coalesce("parent", guessed)).otherwise("target"),
        )
        .drop("parent", "parent_id")
    )
    # If a reply gives only an id, the handle that its text starts with is that account's.
    others = pl.col("target_id").ne_missing(pl.col("source_id"))
    events = events.with_columns(guess=pl.when(_TARGET.is_null(), others).then("guess"))
    for end in ("source", "target", "guess"):
        given = [] if end == "guess" else [f"{end}_id"]
        events = (
            events.with_columns(handle=pl.col(end).str.to_lowercase())
            .join(accounts, ["network", "handle"], "left", nulls_equal=True, maintain_order="left")
            .with_columns(pl.coalesce(*given, "account", end).alias(end))
            .drop("handle", "account")
        )
    return events


def _without_repeats(events: pl.DataFrame) -> pl.DataFrame:
    """An account is mentioned once in a post, and not at all in a reply to it."""
    key = _TARGET.str.to_lowercase().alias("key")
    replies = events.filter(Kind.REPLY.word == _TYPE)
    answered = pl.concat(
        [replies.select("row", key), replies.select("row", key=pl.col("guess").str.to_lowercase())]
    )
    is_mention = _TYPE.eq_missing(Kind.MENTION.word)
    mentions = (
        events.filter(is_mention)
        .with_columns(key)
        .unique(["row", "key"], keep="first", maintain_order=True)
        .join(answered, ["row", "key"], "anti", maintain_order="left")
    )
    return pl.concat([events.filter(~is_mention), mentions.drop("key")])
