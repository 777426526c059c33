"""How much the clusters overlapped, and what is left of them."""

import msgspec
import numpy as np
import polars as pl

from flockwatch.analyses.influence.forest import largest_first
from flockwatch.core.settings.influence import InfluenceSettings

# The roots that a report names: as many as are read at a glance.
PROMINENT_ROOTS = 10

# The least size in each class of the histogram. They widen, because most clusters are small.
_SIZE_CLASSES = (0, 1, 2, 10, 50, 100, 200, 1000, 10_000)


class SizeClass(msgspec.Struct, frozen=True):
    """The clusters with `least` to `most` members; the last class has no upper end."""

    least: int
    most: int | None
    clusters: int


class Report(msgspec.Struct, frozen=True):
    """A duplicate is a membership beyond an account's first."""

    rule: str
    level: int
    rank: str
    clusters: int
    accounts: int  # distinct, in any cluster
    least_reach: int  # the smallest cluster before duplicates are removed
    duplicates_before: int
    duplicates_after: int
    reach_error: float  # relative standard error of reach, and so of memberships; 0 if exact
    sizes: list[SizeClass]  # after duplicates are removed


def summarize(
    roots: pl.DataFrame, accounts: int, reach_error: float, settings: InfluenceSettings
) -> Report:
    """From the table of roots and the number of distinct accounts."""
    reaches, parents = roots["reach"].to_numpy(), roots["parent_row"].count()
    before = max(int(reaches.sum()) - accounts, parents)
    counts, _ = np.histogram(roots["size"].to_numpy(), (*_SIZE_CLASSES, np.inf))
    mosts = [*(least - 1 for least in _SIZE_CLASSES[1:]), None]
    return Report(
        rule=settings.rule,
        level=settings.level,
        rank=settings.rank,
        clusters=roots.height,
        accounts=accounts,
        least_reach=int(reaches.min(initial=accounts)),
        duplicates_before=before,
        duplicates_after=before if settings.rule == "none" else parents,
        reach_error=reach_error,
        sizes=list(map(SizeClass, _SIZE_CLASSES, mosts, counts.tolist(), strict=True)),
    )


def most_prominent(roots: pl.DataFrame) -> pl.DataFrame:
    """The roots that keep the most members."""
    return largest_first(roots).head(PROMINENT_ROOTS)
