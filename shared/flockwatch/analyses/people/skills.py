"""What a person writes, as cleaned text."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from flockwatch.core.arrays import Keys
from flockwatch.core.capacity import check_room
from flockwatch.core.errors import InputError
from flockwatch.core.keys import text_key
from flockwatch.core.paging import set_aside, size_of, slices
from flockwatch.core.text.terms import EDITION, terms

# Rough limits on the work for one account: characters, terms and sampled posts.
_MAX_TEXT_LENGTH = 200_000
_MAX_TERMS = 20_000
_MAX_POSTS = 200
_CLEANING_COPIES = 3  # of the sampled posts: joined by account, joined to the bio, and cleaned
# A shorter skill, such as `css` or `aws`, is matched without an optional plural s.
_MIN_PLURAL_LENGTH = 5
WRITTEN = ("interests", "bio", "posts")


def cleaned(text: pl.Expr) -> pl.Expr:
    """The terms of each text, separated by spaces. A hashtag counts as its word."""
    found = terms(text.str.head(_MAX_TEXT_LENGTH)).list.head(_MAX_TERMS)
    return found.list.eval(pl.element().str.strip_prefix("#")).list.join(" ").fill_null("")


def writing_digests(profiles: pl.DataFrame, texts: pl.DataFrame) -> Keys:
    """For each of `profiles`, a digest of WRITTEN and of the `texts` of its `row`."""
    own = pl.concat_str(WRITTEN, separator="\0", ignore_nulls=True)
    digests: Keys = profiles.select(text_key(own)).to_series().to_numpy(writable=True)
    for posts in _posts_of(profiles, texts):
        np.add.at(digests, posts["line"].to_numpy(), posts["key"].to_numpy())
    return digests + np.uint64(EDITION)


def skills_of(profiles: pl.DataFrame, texts: pl.DataFrame) -> pl.Series:
    """The cleaned text of each of `profiles`, with an even sample of the `texts` of its `row`."""
    counts = texts["row"].filter(texts["row"].is_in(profiles["row"].implode())).value_counts()
    sampled = pl.concat(
        set_aside(
            posts.join(counts, "row")
            .filter(pl.col("key") % pl.col("count") < _MAX_POSTS)
            .select("line", "text")
            for posts in _posts_of(profiles, texts)
        )
    )
    check_room(_CLEANING_COPIES * size_of(sampled), "reading what people wrote")
    together = sampled.group_by("line").agg(pl.col("text").sort().str.join("\n"))
    written = profiles.select(WRITTEN).with_row_index("line")
    written = written.join(together, "line", "left", maintain_order="left")
    text = pl.concat_str(*WRITTEN, "text", separator="\n", ignore_nulls=True)
    return pl.concat(
        part.lazy().select(skills=cleaned(pl.col("text"))).collect(engine="streaming")
        for part in slices(written.select(text=text), "text")
    ).to_series()


def _posts_of(profiles: pl.DataFrame, texts: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """The texts of some profiles, a slice at a time, with the profile's `line` and a `key`."""
    lines = profiles.select("row").with_row_index("line")
    for part in slices(texts, "text"):
        yield part.join(lines, "row").with_columns(key=text_key(pl.col("text")))


def mentions(skill: str) -> pl.Expr:
    """How often `skills` names a skill; `node.js` is also `nodejs`, `big data` also `#bigdata`."""
    # A stop word gets into `skills` as a hashtag: `maga` is one in Hungarian.
    plain, as_hashtag = pl.select(cleaned(pl.lit(pl.Series([skill, f"#{skill}"])))).to_series()
    if not (words := (plain or as_hashtag).split()):
        raise InputError(f"'{skill}' names no skill: it holds only numbers or signs")
    letters = "".join(words).replace(".", "")
    pattern = "[ .]*".join(pl.escape_regex(letter) for letter in letters)
    if words[0].startswith("."):
        pattern = r"\S*\." + pattern
    elif len(letters) >= _MIN_PLURAL_LENGTH:
        pattern = pattern.removesuffix("[ .]*s") + "s?"
    # Spaces are doubled, so that two mentions in a row need not share one.
    spaced = pl.format(" {} ", pl.col("skills").str.replace_all(" ", "  ", literal=True))
    return spaced.str.count_matches(f" {pattern} ")
