"""Rarity, a smoothed inverse document frequency: how much a shared value says of two profiles."""

import polars as pl

# Few profiles cannot show what is rare, so they count as a draw from this many more.
UNSEEN_PROFILES = 500
# The pseudocount of a value among the other profiles, which keeps a unique value's rarity finite.
_UNSEEN_USES = 0.5


def reliability(profiles: int) -> float:
    """From 0 to 1: how far a value that is rare among so many `profiles` is rare in the world."""
    return min(profiles / UNSEEN_PROFILES, 1.0)


def rarity(value: str, profiles: int) -> pl.Expr:
    """Minus the log of each value's share of the `profiles` other than a pair that has it.

    It must be blind to networks, or pairs within one would not show what chance does across two.
    """
    others = (pl.len().over(value).cast(pl.Float64) - 2).clip(0)
    return ((profiles + UNSEEN_PROFILES) / (others + _UNSEEN_USES)).log().alias("weight")
