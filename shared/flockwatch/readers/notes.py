"""Notes on what would surprise the user, whatever the format."""

from collections.abc import Iterable, Iterator

import polars as pl

from flockwatch.readers.options import ReadOptions
from flockwatch.readers.tables.producers import PRODUCERS
from flockwatch.readers.twitter import archive

_TIMELESS = (
    "some unfollows have no time, and the order of rows is not used: without times, "
    "a follow stands only if the file has it more often than its unfollow"
)
_EDGE_LISTS = ("edge list", "GEXF", "GraphML")
_POSTS = ("posts", *(producer.name for producer in PRODUCERS))
# How the names start of the formats that use an option.
_FORMATS_BY_OPTION = {
    "account": ("follow list", archive.FORMAT, *_POSTS),
    "reverse": ("follow list", *_EDGE_LISTS),
    "source_column": ("edge list", "attributes"),
    "target_column": ("edge list",),
    "author_column": _POSTS,
    "text_column": _POSTS,
    "time_column": (*_EDGE_LISTS, *_POSTS),
    "weight_column": _EDGE_LISTS,
}


def unused_options(format_: str, options: ReadOptions) -> list[str]:
    """A note for each option that was given and that means nothing to a format."""
    return [
        f"--{name.replace('_', '-')} is not used: the input is read as {format_}"
        for name, formats in _FORMATS_BY_OPTION.items()
        if getattr(options, name) and not format_.startswith(formats)
    ]


def noting_timeless_unfollows(
    raws: Iterable[pl.DataFrame], notes: list[str]
) -> Iterator[pl.DataFrame]:
    """The same tables, with a note if an unfollow in them has no time."""
    for raw in raws:
        if _TIMELESS not in notes:
            timeless = raw.filter(pl.col("time").is_null()) if "time" in raw.columns else raw
            words = timeless["type"].cast(pl.String).rle().struct["value"].unique()
            if (words.str.strip_chars().str.to_lowercase() == "unfollow").any():
                notes.append(_TIMELESS)
        yield raw
