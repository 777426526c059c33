"""Which fragments of its handle and name one profile shares with another."""

from dataclasses import replace

import numpy as np
import polars as pl

from flockwatch.analyses.people.clues import Clues
from flockwatch.core.arrays import Bools, Int64s

_BENEFIT_OF_DOUBT = 2  # sure pairs that are assumed to have kept each fragment


def coverage(clues: Clues, profiles: pl.Series, others: pl.Series, named: Bools) -> pl.DataFrame:
    """For each of `profiles`, the weight that the other shares, and the fragment it most lacks.

    Where both are `named`, only a fragment of the name can be lacking: handles are often adorned.
    """
    pair, held = _searched(clues, profiles, others)
    found = held["found"].to_numpy()
    shared = held["weight"].to_numpy() * found
    lacking = held["stake"].to_numpy() * (~found & (held["name"].to_numpy() | ~named[pair]))
    rarest, stake = np.zeros((2, len(profiles)))
    np.maximum.at(rarest, pair, shared)
    np.maximum.at(stake, pair, lacking)
    chosen = np.flatnonzero((lacking == stake[pair]) & (lacking > 0))
    line = np.full(len(profiles), -1)
    np.maximum.at(line, pair[chosen], chosen)
    return pl.DataFrame(
        {
            "shared": np.bincount(pair, shared, len(profiles)).astype(np.float64),
            "rarest": rarest,
            "stake": stake,
            "lacked": held["fragment"].gather(pl.Series(line).replace(-1, None)).fill_null(""),
        }
    )


def discounting_adornments(clues: Clues, sure: pl.DataFrame) -> Clues:
    """Lowers the stake of fragments that `sure` pairs often differ in, such as "team" or "dr"."""
    ends = pl.concat([sure["a"], sure["b"]]), pl.concat([sure["b"], sure["a"]])
    rate = (pl.col("found").sum() + _BENEFIT_OF_DOUBT) / (pl.len() + _BENEFIT_OF_DOUBT)
    kept = _searched(clues, *ends)[1].group_by("fragment").agg(kept=rate)
    fragments = clues.fragments.join(kept, "fragment", "left", maintain_order="left")
    stake = pl.col("stake") * pl.col("kept").fill_null(1)
    return replace(clues, fragments=fragments.with_columns(stake).drop("kept"))


def _searched(clues: Clues, profiles: pl.Series, others: pl.Series) -> tuple[Int64s, pl.DataFrame]:
    """The fragments of `profiles`: the position of each one's pair, and whether it is `found`."""
    starts = clues.fragment_starts[profiles.to_numpy()]
    counts = clues.fragment_starts[profiles.to_numpy() + 1] - starts
    pair = np.repeat(np.arange(len(profiles)), counts)
    held = clues.fragments[np.arange(len(pair)) + (starts - counts.cumsum() + counts)[pair]]
    text = pl.lit(clues.profiles["text"].gather(others).gather(pair))
    return pair, held.with_columns(found=text.str.contains(pl.col("sought"), literal=True))
