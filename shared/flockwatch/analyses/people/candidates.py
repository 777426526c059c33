"""Finds the pairs worth comparing: those that share something which few others have."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from flockwatch.analyses.people.clues import Clues
from flockwatch.core.keys import text_key
from flockwatch.core.threads import in_threads

_BLOCK = 24  # holders of one key, beyond one a network
_NEIGHBOURS = 5  # kept for each profile, beyond one a network
_MOST_NETWORKS = 20
_FRAGMENTS = 4  # the rarest of a profile, which are paired into keys
_WORDS = 3  # the rarest of a bio
_CHUNK = 25_000


def candidates(clues: Clues) -> pl.DataFrame:
    """Pairs `a` < `b`, sorted. Pairs within a network are kept too: they show what chance does."""
    size = clues.profiles.height
    networks = min(clues.profiles["network"].n_unique(), _MOST_NETWORKS)
    holders = pl.len().over("key")
    blocks = pl.concat(
        keys.unique()
        .with_columns(holders=holders)
        .filter(pl.col("holders").is_between(2, _BLOCK + networks))
        for keys in _keys(clues)
    )
    columns = blocks["key"].rank("dense").to_numpy()
    # Whole numbers, so that no sum depends on the order of its terms.
    weights = (1000 / blocks["holders"].sqrt()).cast(pl.Int32).to_numpy()
    shape = size, int(columns.max(initial=0)) + 1
    held = csr_array((weights, (blocks["profile"].to_numpy(), columns)), shape)
    holding = held.T.tocsr().sign()

    def nearest(start: int) -> pl.DataFrame:
        shared = (held[start : start + _CHUNK] @ holding).tocoo()
        pairs = pl.DataFrame({"a": shared.row + start, "b": shared.col, "shared": shared.data})
        others = pairs.cast(pl.UInt32).filter(pl.col("a") != pl.col("b"))
        # Ties fall by a scramble of the pair, which favours no network.
        scramble = (pl.col("a").cast(pl.UInt64) + pl.col("b")) * 2654435761 % (1 << 32)
        rank = pl.col("shared").cast(pl.UInt64) * (1 << 32) + scramble
        best = pl.col("b").top_k_by(rank, _NEIGHBOURS + networks)
        return others.group_by("a").agg(best).explode("b")

    pointed = clues.pointers.select(a="profile", b="target")
    pairs = pl.concat([pointed, *in_threads(nearest, np.arange(0, size, _CHUNK).tolist())])
    ordered = pairs.select(a=pl.min_horizontal("a", "b"), b=pl.max_horizontal("a", "b"))
    return ordered.unique().sort("a", "b")


def _keys(clues: Clues) -> Iterator[pl.DataFrame]:
    """Tables of profile and key, one for each kind of key."""
    for kind, (table, parts) in enumerate(_key_parts(clues)):
        text = pl.concat_str(pl.lit(kind), *parts, separator=" ")
        yield table.select("profile", key=text_key(text)).drop_nulls()


def _key_parts(clues: Clues) -> Iterator[tuple[pl.DataFrame, list[str | pl.Expr]]]:
    """For each kind of key, a table with `profile` and the parts that make up its key."""
    profiles = clues.profiles.with_row_index("profile")
    # A handle or name: whole, by its start, and by its end without a number.
    spelling = pl.col("spelling")
    whole = profiles.unpivot(["handle", "name"], index="profile", value_name="spelling")
    whole = whole.filter(spelling != "")
    yield whole, [spelling]
    yield whole, [spelling.str.head(8)]
    yield whole, [spelling.str.strip_chars_end("0123456789").str.tail(7)]
    # A rare fragment: alone, with a second, with the second's initial, and with the city.
    fragment, second = pl.col("fragment"), pl.col("fragment_right")
    rarest = _rarest(clues.fragments, "fragment", _FRAGMENTS)
    words = rarest.filter(fragment.str.len_bytes() > 1)
    pairs = words.join(rarest, on="profile").filter(fragment != second)
    yield words, [fragment]
    yield pairs.filter(fragment < second), [fragment, second]
    yield pairs, [fragment, second.str.head(1)]
    yield words.join(profiles.select("profile", "city"), on="profile"), [fragment, "city"]
    # An address, and the name with a rare word of the bio.
    yield clues.links, ["link"]
    names = profiles.filter(pl.col("name") != "").select("profile", "name")
    yield _rarest(clues.words, "word", _WORDS).join(names, on="profile"), ["name", "word"]


def _rarest(table: pl.DataFrame, value: str, count: int) -> pl.DataFrame:
    rank = pl.col("weight").rank("ordinal", descending=True).over("profile")
    return table.filter(rank <= count).select("profile", value)
