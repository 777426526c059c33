"""The comparison vector of each pair: what two profiles have in common, and where they disagree."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from flockwatch.analyses.people.features import ProfileFeatures
from flockwatch.analyses.people.fragment_overlap import coverage
from flockwatch.analyses.people.rarity import UNSEEN_PROFILES, reliability
from flockwatch.analyses.people.spelling import NEAR_SPELLING, jaro_winkler
from flockwatch.analyses.people.tables import LEVELS
from flockwatch.core.arrays import Bools
from flockwatch.core.sparse import Matrix
from flockwatch.core.threads import in_threads

# Two bios whose weighted words have a lower cosine count as a disagreement.
_UNRELATED_COSINE = 0.03
# Pairs that one thread compares at a time: a rough limit on memory.
_CHUNK = 100_000
# Jaro-Winkler similarity counts as agreement from 0 at this value up to 1 for equal spellings.
_MIN_SIMILARITY = 0.8
# A handle with fewer letters would too often be found inside another by chance.
_MIN_STEM_LENGTH = 4


def comparison_vectors(features: ProfileFeatures, pairs: pl.DataFrame) -> pl.DataFrame:
    """`pairs`, with the Jaro-Winkler similarities and a column for each match weight."""
    size = features.profiles.height
    words = _matrix(features.words, "word", size)
    lengths = np.sqrt((words * words).sum(axis=1))
    links = _matrix(features.links, "link", size)

    def measure(chunk: pl.DataFrame) -> pl.DataFrame:
        a, b = chunk["a"].to_numpy(), chunk["b"].to_numpy()
        left, right = features.profiles[a], features.profiles[b]
        both = lengths[a] * lengths[b]
        cosine = (words[a] * words[b]).sum(axis=1) / np.maximum(both, 1e-9)
        shared_links = np.sqrt((links[a] * links[b]).max(axis=1).toarray())
        named = ((left["name"] != "") & (right["name"] != "")).to_numpy()
        own = coverage(features, chunk["a"], chunk["b"], named)
        other = coverage(features, chunk["b"], chunk["a"], named)
        measures = pl.DataFrame(
            {
                "other_bio": (both > 0) & (cosine < _UNRELATED_COSINE),
                "shared_bio": np.sqrt(cosine),
                "shared_link": shared_links,
            }
        )
        place = _place(left, right, reliability(size))
        for more in _spelling(left, right), _names(own, other, named), place:
            measures = measures.hstack(more)
        measures = _with_ideographs(measures, left["ideographs"], right["ideographs"])
        measures = measures.with_columns(
            only_name=_only_name(left, right, place["other_place"] > 0)
        )
        return chunk.hstack(measures.cast(pl.Float32))

    chunks = (pairs.slice(start, _CHUNK) for start in range(0, pairs.height or 1, _CHUNK))
    measured = pl.concat(in_threads(measure, chunks))
    return measured.join(
        _pointing(features), on=["a", "b"], how="left", maintain_order="left"
    ).fill_null(0)


def _matrix(table: pl.DataFrame, value: str, size: int) -> Matrix:
    columns = table[value].rank("dense").to_numpy()
    shape = size, int(columns.max(initial=0)) + 1
    return csr_array((table["weight"].to_numpy(), (table["profile"].to_numpy(), columns)), shape)


def _spelling(left: pl.DataFrame, right: pl.DataFrame) -> pl.DataFrame:
    similar = pl.DataFrame(
        {
            f"{field}_similarity": jaro_winkler(left[field], right[field])
            for field in ("handle", "name")
        }
    )
    handle, name = pl.col("handle_similarity"), pl.col("name_similarity")
    return similar.with_columns(
        same_handle=handle == 1,
        alike_handles=(handle - _MIN_SIMILARITY).clip(0) / (1 - _MIN_SIMILARITY),
        alike_names=(name - _MIN_SIMILARITY).clip(0) / (1 - _MIN_SIMILARITY),
    )


def _names(own: pl.DataFrame, other: pl.DataFrame, named: Bools) -> pl.DataFrame:
    """Two lacking fragments are a near spelling of each other, or else they clash."""
    similarity = jaro_winkler(own["lacked"], other["lacked"])
    near = similarity >= NEAR_SPELLING
    lesser = np.minimum(own["penalty"].to_numpy(), other["penalty"].to_numpy())
    greater = np.maximum(own["penalty"].to_numpy(), other["penalty"].to_numpy())
    clash = lesser * ~near
    rarest = (own["rarest"] + other["rarest"]) / 2
    same_initial = own["lacked"].str.head(1) == other["lacked"].str.head(1)
    return pl.DataFrame(
        {
            "rarest_fragment": rarest,
            "other_fragments": (own["shared"] + other["shared"]) / 2 - rarest,
            "near_fragment": lesser * near,
            "extra_fragment": greater * ~near,
            "clash": clash,
            "clash_of_names": clash * named,
            "clash_with_same_initial": clash * same_initial.to_numpy(),
        }
    )


def _with_ideographs(measures: pl.DataFrame, own: pl.Series, other: pl.Series) -> pl.DataFrame:
    """Two names clash if each has a character that the other lacks, however alike they sound."""
    both = ((own != "") & (other != "")).arg_true()
    one, two = (names.gather(both).str.split("") for names in (own, other))
    lacks = (one.list.set_difference(two).list.len() > 0) & (
        two.list.set_difference(one).list.len() > 0
    )
    differ = pl.int_range(pl.len(), dtype=pl.UInt32).is_in(both.filter(lacks).implode())
    return measures.with_columns(
        pl.col("other_fragments", "near_fragment", "alike_names", "clash_with_same_initial")
        * ~differ,
        *(pl.max_horizontal(name, differ) for name in ("clash", "clash_of_names")),
    )


def _only_name(left: pl.DataFrame, right: pl.DataFrame, other_place: pl.Series) -> pl.Series:
    """Whether the handles add nothing to a display name. They do if one holds the other.

    Against a different place they must be equal, and more than the name spelt again.
    """

    def holds(one: pl.DataFrame, two: pl.DataFrame) -> pl.Series:
        stem = pl.lit(two["handle"])
        inside = pl.col("handle").str.contains(stem, literal=True)
        return one.select(inside & (stem.str.len_bytes() >= _MIN_STEM_LENGTH)).to_series()

    handle = left["handle"]
    own = (handle == right["handle"]) & (handle != left["name"]) & (handle != right["name"])
    backed = (holds(left, right) | holds(right, left)) & (own | ~other_place)
    return ((left["name"] != "") | (right["name"] != "")) & ~backed


def _place(left: pl.DataFrame, right: pl.DataFrame, reliable: float) -> pl.DataFrame:
    """A shared country, or the region of two different cities, counts as far as it is `trusted`."""
    same = {level: left[level] == right[level] for level in LEVELS}  # null where either is unknown
    differ = ~(same["city"] & same["region"] & same["country"])
    shares = {
        "city": 1.0,
        "region": 1 - (1 - reliable) * differ.fill_null(False).cast(pl.Float64),
        "country": reliable,
    }
    weights = pl.DataFrame(
        [left[f"{level}_weight"] * same[level] * shares[level] for level in LEVELS]
    )
    return pl.DataFrame(
        {
            "shared_place": weights.max_horizontal(),
            "other_place": differ,
            "other_country": ~same["country"],
        }
    ).with_columns(pl.all().cast(pl.Float32).fill_null(0))


def _pointing(features: ProfileFeatures) -> pl.DataFrame:
    """An address singles out one of all profiles, and counts for less when it has rivals."""
    ends = "profile", "target"
    weight = np.log(features.profiles.height + UNSEEN_PROFILES) / (1 + pl.col("rivals")) ** 2
    pairs = features.pointers.select(
        a=pl.min_horizontal(ends), b=pl.max_horizontal(ends), weight=weight
    )
    return pairs.group_by("a", "b").agg(points_to_other=pl.col("weight").sum().cast(pl.Float32))
