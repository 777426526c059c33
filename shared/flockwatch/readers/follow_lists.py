"""Lists of the accounts that one account follows: Mastodon's export, or one name a line."""

from collections.abc import Iterator, Sequence

import polars as pl

from flockwatch.core.errors import InputError
from flockwatch.model.events.kinds import Kind
from flockwatch.readers import mastodon
from flockwatch.readers.options import ReadOptions
from flockwatch.readers.table import ERROR, LINE, InputTable, as_text, plain
from flockwatch.readers.vocabulary import EITHER_END, SOURCES, TARGETS, stem

_ADDRESS = "accountaddress"


def is_follow_header(names: Sequence[str]) -> bool:
    """Whether some plain names are the header of Mastodon's export."""
    return _ADDRESS in names


def read_follows(
    table: InputTable, options: ReadOptions, notes: list[str]
) -> Iterator[pl.DataFrame]:
    """A follow from `options.account` to each row's account, or back with `options.reverse`."""
    column = table.first_of(_ADDRESS) or table.names[0]
    sample = table.values(column)
    federated = column == _ADDRESS or sample.str.contains(r"^@?[\w.-]+@[\w.-]+$").mean() == 1
    if not options.account:
        example = "you@example.social" if federated else "NAME"
        raise InputError(f"a follow list does not name its owner; pass --account {example}")
    title = stem(plain(sample[0])) if table.header is None and len(sample) else ""
    titled = title in (*EITHER_END, *SOURCES, *TARGETS, "id", "followers")
    inward = options.reverse or title in ("follower", "followers")
    ends = ("target", "source") if inward else ("source", "target")
    notes.append(f"each listed account is taken as the {ends[1]} of a follow (see --reverse)")
    first_line = table.sample[LINE][0] + titled
    return (
        frame.select(
            pl.lit(options.account).alias(ends[0]),
            as_text(frame[column]).alias(ends[1]),
            line=LINE,
            error=ERROR,
            type=pl.lit(Kind.FOLLOW.word),
            network=pl.lit(mastodon.NETWORK if federated else None, pl.String),
        ).filter(pl.col("line") >= first_line)
        for frame in table.frames
    )
