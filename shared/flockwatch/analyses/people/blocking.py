"""Blocking: only profiles that share a key which few others have are compared."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from flockwatch.analyses.people.features import ProfileFeatures
from flockwatch.core.keys import text_key
from flockwatch.core.threads import in_threads

# A key that more profiles share than this, besides one for each network, is too common to block on.
# The pairs of a block grow with the square of its size.
_LARGEST_BLOCK = 24
# The candidates that each profile keeps, besides one for each network. This bounds the pairs.
_NEIGHBOURS = 5
# Both allowances stop growing here, so that a column of made-up networks cannot lift the bounds.
_MAX_NETWORKS = 20
# How many of a profile's rarest name fragments, and of its bio's rarest words, go into keys.
_FRAGMENTS, _WORDS = 4, 3
# Profiles in one thread's sparse product: a rough limit on memory.
_CHUNK = 25_000
# The letters at the start and at the end of a spelling that are keys of their own.
_PREFIX, _SUFFIX = 8, 7
# Keys weigh whole thousandths, so that no sum depends on the order of its terms.
_WEIGHT_SCALE = 1000
# The multiplier of Fibonacci hashing: a prime near 2**32 over the golden ratio.
_SCRAMBLER = 2654435761


def candidate_pairs(features: ProfileFeatures) -> pl.DataFrame:
    """Pairs `a` < `b`, sorted. Pairs within a network are kept too: they show what chance does."""
    size = features.profiles.height
    networks = min(features.profiles["network"].n_unique(), _MAX_NETWORKS)
    holders = pl.len().over("key")
    blocks = pl.concat(
        keys.unique()
        .with_columns(holders=holders)
        .filter(pl.col("holders").is_between(2, _LARGEST_BLOCK + networks))
        for keys in _keys(features)
    )
    columns = blocks["key"].rank("dense").to_numpy()
    weights = (_WEIGHT_SCALE / blocks["holders"].sqrt()).cast(pl.Int32).to_numpy()
    shape = size, int(columns.max(initial=0)) + 1
    keys_by_profile = csr_array((weights, (blocks["profile"].to_numpy(), columns)), shape)
    profiles_by_key = keys_by_profile.T.tocsr().sign()

    def nearest(start: int) -> pl.DataFrame:
        shared = (keys_by_profile[start : start + _CHUNK] @ profiles_by_key).tocoo()
        pairs = pl.DataFrame({"a": shared.row + start, "b": shared.col, "shared": shared.data})
        others = pairs.cast(pl.UInt32).filter(pl.col("a") != pl.col("b"))
        # Ties fall by a scramble of the pair, which favours no network.
        scramble = (pl.col("a").cast(pl.UInt64) + pl.col("b")) * _SCRAMBLER % (1 << 32)
        rank = pl.col("shared").cast(pl.UInt64) * (1 << 32) + scramble
        best = pl.col("b").top_k_by(rank, _NEIGHBOURS + networks)
        return others.group_by("a").agg(best).explode("b")

    pointed = features.pointers.select(a="profile", b="target")
    pairs = pl.concat([pointed, *in_threads(nearest, np.arange(0, size, _CHUNK).tolist())])
    ordered = pairs.select(a=pl.min_horizontal("a", "b"), b=pl.max_horizontal("a", "b"))
    return ordered.unique().sort("a", "b")


def _keys(features: ProfileFeatures) -> Iterator[pl.DataFrame]:
    """Tables of profile and key, one for each kind of key."""
    for kind, (table, parts) in enumerate(_key_parts(features)):
        text = pl.concat_str(pl.lit(kind), *parts, separator=" ")
        yield table.select("profile", key=text_key(text)).drop_nulls()


def _key_parts(features: ProfileFeatures) -> Iterator[tuple[pl.DataFrame, list[str | pl.Expr]]]:
    """For each kind of key, a table with `profile` and the parts that make up its key."""
    profiles = features.profiles.with_row_index("profile")
    # A handle or name: whole, by its start, and by its end without a number.
    spelling = pl.col("spelling")
    whole = profiles.unpivot(["handle", "name"], index="profile", value_name="spelling")
    whole = whole.filter(spelling != "")
    yield whole, [spelling]
    yield whole, [spelling.str.head(_PREFIX)]
    yield whole, [spelling.str.strip_chars_end("0123456789").str.tail(_SUFFIX)]
    # A rare fragment: alone, with a second, with the second's initial, and with the city.
    fragment, second = pl.col("fragment"), pl.col("fragment_right")
    rarest = _rarest(features.fragments, "fragment", _FRAGMENTS)
    words = rarest.filter(fragment.str.len_bytes() > 1)
    pairs = words.join(rarest, on="profile").filter(fragment != second)
    yield words, [fragment]
    yield pairs.filter(fragment < second), [fragment, second]
    yield pairs, [fragment, second.str.head(1)]
    yield words.join(profiles.select("profile", "city"), on="profile"), [fragment, "city"]
    # An address, and the name with a rare word of the bio.
    yield features.links, ["link"]
    names = profiles.filter(pl.col("name") != "").select("profile", "name")
    yield _rarest(features.words, "word", _WORDS).join(names, on="profile"), ["name", "word"]


def _rarest(table: pl.DataFrame, value: str, count: int) -> pl.DataFrame:
    rank = pl.col("weight").rank("ordinal", descending=True).over("profile")
    return table.filter(rank <= count).select("profile", value)
