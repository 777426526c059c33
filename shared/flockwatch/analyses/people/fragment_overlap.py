"""Which fragments of its handle and name one profile shares with another."""

from dataclasses import replace

import numpy as np
import polars as pl

from flockwatch.analyses.people.features import ProfileFeatures
from flockwatch.core.arrays import Bools, Int64s

# Each fragment is taken to have been shared by this many more sure matches, so that one mismatch
# does not cancel its penalty.
_PSEUDOCOUNT = 2


def coverage(
    features: ProfileFeatures, profiles: pl.Series, others: pl.Series, named: Bools
) -> pl.DataFrame:
    """For each of `profiles`, the weight that the other shares, and the fragment it most lacks.

    Where both are `named`, only a fragment of the name can be lacking: handles are often adorned.
    """
    pair, held = _searched(features, profiles, others)
    found = held["found"].to_numpy()
    shared = held["weight"].to_numpy() * found
    lacking = held["penalty"].to_numpy() * (~found & (held["name"].to_numpy() | ~named[pair]))
    rarest, penalty = np.zeros((2, len(profiles)))
    np.maximum.at(rarest, pair, shared)
    np.maximum.at(penalty, pair, lacking)
    chosen = np.flatnonzero((lacking == penalty[pair]) & (lacking > 0))
    line = np.full(len(profiles), -1)
    np.maximum.at(line, pair[chosen], chosen)
    return pl.DataFrame(
        {
            "shared": np.bincount(pair, shared, len(profiles)).astype(np.float64),
            "rarest": rarest,
            "penalty": penalty,
            "lacked": held["fragment"].gather(pl.Series(line).replace(-1, None)).fill_null(""),
        }
    )


def discount_unstable_fragments(features: ProfileFeatures, sure: pl.DataFrame) -> ProfileFeatures:
    """Lowers the penalty of fragments that `sure` pairs often differ in, such as "team" or "dr"."""
    ends = pl.concat([sure["a"], sure["b"]]), pl.concat([sure["b"], sure["a"]])
    rate = (pl.col("found").sum() + _PSEUDOCOUNT) / (pl.len() + _PSEUDOCOUNT)
    kept = _searched(features, *ends)[1].group_by("fragment").agg(kept=rate)
    fragments = features.fragments.join(kept, "fragment", "left", maintain_order="left")
    penalty = pl.col("penalty") * pl.col("kept").fill_null(1)
    return replace(features, fragments=fragments.with_columns(penalty).drop("kept"))


def _searched(
    features: ProfileFeatures, profiles: pl.Series, others: pl.Series
) -> tuple[Int64s, pl.DataFrame]:
    """The fragments of `profiles`: the position of each one's pair, and whether it is `found`."""
    starts = features.fragment_starts[profiles.to_numpy()]
    counts = features.fragment_starts[profiles.to_numpy() + 1] - starts
    pair = np.repeat(np.arange(len(profiles)), counts)
    held = features.fragments[np.arange(len(pair)) + (starts - counts.cumsum() + counts)[pair]]
    text = pl.lit(features.profiles["text"].gather(others).gather(pair))
    return pair, held.with_columns(found=text.str.contains(pl.col("pattern"), literal=True))
