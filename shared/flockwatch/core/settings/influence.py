"""Settings for influence clusters."""

from dataclasses import dataclass
from typing import Literal

from flockwatch.core.settings.option import option

# The lowest of the levels, 6 to 9, that Paul and Dutta tabulate.
DEFAULT_LEVEL = 6

# The percentage of roots, one of those that Paul and Dutta tabulate.
DEFAULT_TOP = 2.0
# A rough floor, since that percentage of a small graph is one root or two.
MIN_DEFAULT_ROOTS = 10


@dataclass(frozen=True, kw_only=True)
class InfluenceSettings:
    """Part of `Settings`."""

    level: int = option(
        DEFAULT_LEVEL,
        "The most retweets or replies between an account and its root.",
        least=1,
        most=1000,
    )
    top: float | None = option(
        None,
        "The percentage of retweeted or replied-to accounts that become roots. "
        f"Unless given, {DEFAULT_TOP:g}% but no fewer than {MIN_DEFAULT_ROOTS} accounts.",
        least=0,
        most=100,
    )
    rank: Literal["audience", "reach"] = option(
        "audience", "Rank roots by their direct audience, or by their reach within the level."
    )
    rule: Literal["nearest", "first", "none"] = option(
        "nearest",
        "Keep an account in the influence cluster of its nearest root, "
        "in that of its highest-ranked root, or in all.",
    )
