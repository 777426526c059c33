"""Links one person's profiles across networks."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
import polars as pl
from scipy.special import expit

from flockwatch.analyses.people.candidates import candidates
from flockwatch.analyses.people.clues import Clues, gather_clues
from flockwatch.analyses.people.compare import compare
from flockwatch.analyses.people.merge import Groups, Pair, chances
from flockwatch.analyses.people.model import SURE, weigh
from flockwatch.analyses.people.overlap import discounting_adornments
from flockwatch.analyses.people.tables import EVIDENCE
from flockwatch.core.arrays import Int64s
from flockwatch.core.settings.people import PeopleSettings

_TRIAL_PAIRS = 30_000
_HOPELESS = -6.0  # log odds of a pair that cannot affect another


@dataclass(frozen=True)
class Linked:
    """Who is who."""

    groups: Int64s  # for each profile, the first profile of its person
    links: pl.DataFrame  # a, b, score, forced, the two similarities and EVIDENCE, in nats


def link(
    profiles: pl.DataFrame,
    settings: PeopleSettings,
    forced: Sequence[Pair] = (),
    forbidden: Sequence[Pair] = (),
) -> Linked:
    """Groups the lines of `profiles`, which has the columns that `gather_clues` reads.

    Ties fall by position, so pass the profiles in a fixed order.
    """
    networks = (profiles["network"].rank("dense") - 1).cast(pl.Int64).to_numpy()
    exclusive = not settings.link_within_networks
    scored = _scored(profiles, networks, exclusive).join(_table(forbidden), ["a", "b"], "anti")
    scored = scored.sort("a", "b")
    a, b = scored.select("a", "b").to_numpy().T
    log_odds = scored["log_odds"].to_numpy()
    hopeful = log_odds > _HOPELESS
    score = expit(log_odds)
    if exclusive:
        score[hopeful] = chances(a[hopeful], b[hopeful], log_odds[hopeful], networks)
    scored = scored.with_columns(score=score)
    groups = Groups(networks.tolist(), forbidden)
    for pair in sorted(forced):
        groups.join(*pair)
    _join_likely(groups, scored, settings.link_threshold, exclusive)
    lines = pl.DataFrame({"group": groups.of}).with_row_index()
    first = lines.select(pl.col("index").min().over("group")).to_series().cast(pl.Int64).to_numpy()
    return Linked(first, _links(scored, _table(forced), first, settings.link_threshold))


def _table(pairs: Sequence[Pair]) -> pl.DataFrame:
    ordered = sorted({(min(pair), max(pair)) for pair in pairs})
    return pl.DataFrame(ordered, {"a": pl.Int64, "b": pl.Int64}, orient="row")


def _scored(profiles: pl.DataFrame, networks: Int64s, exclusive: bool) -> pl.DataFrame:
    """The candidate pairs that could be one person, with their evidence and log odds."""
    clues = gather_clues(profiles)
    pairs = candidates(clues)
    trial = _weighed(
        clues, pairs.gather_every(1 + pairs.height // _TRIAL_PAIRS), networks, exclusive
    )
    clues = discounting_adornments(clues, trial.filter(pl.col("log_odds") > SURE))
    return _weighed(clues, pairs, networks, exclusive)


def _weighed(clues: Clues, pairs: pl.DataFrame, networks: Int64s, exclusive: bool) -> pl.DataFrame:
    measured = compare(clues, pairs)
    across = networks[pairs["a"].to_numpy()] != networks[pairs["b"].to_numpy()]
    evidence = weigh(measured, across, np.bincount(networks).astype(np.float64), fit=exclusive)
    ends = pl.col("a", "b").cast(pl.Int64)
    weighed = measured.select(ends, "handle_similarity", "name_similarity").hstack(evidence)
    log_odds = pl.sum_horizontal(EVIDENCE).cast(pl.Float64)
    return weighed.filter(across | (not exclusive)).with_columns(log_odds=log_odds)


def _join_likely(groups: Groups, scored: pl.DataFrame, threshold: float, exclusive: bool) -> None:
    """Joins from the surest pair down, while the pairs between two groups favour it as a whole.

    So a vague profile cannot bridge two people whose names clash.
    """
    likely = scored.filter(pl.col("score") >= threshold)
    linkable = pl.concat([likely["a"], likely["b"]]).implode()
    relevant = scored.filter(pl.col("a").is_in(linkable), pl.col("b").is_in(linkable))
    log_odds = {(a, b): odds for a, b, odds in relevant.select("a", "b", "log_odds").iter_rows()}
    ranked = likely.sort(-pl.col("score"), -pl.col("log_odds"), "a", "b")
    for a, b in ranked.select("a", "b").iter_rows():
        if groups.of[a] == groups.of[b] or (exclusive and groups.share_a_network(a, b)):
            continue
        between = list(product(groups.members(a), groups.members(b)))
        if len(between) == 1 or sum(log_odds.get((min(p), max(p)), 0) for p in between) > 0:
            groups.join(a, b)


def _links(
    scored: pl.DataFrame, forced: pl.DataFrame, groups: Int64s, threshold: float
) -> pl.DataFrame:
    marked = scored.join(forced.with_columns(forced=True), ["a", "b"], "full", coalesce=True)
    marked = marked.with_columns(pl.col("forced").fill_null(False))
    kept = marked.filter(pl.col("forced") | (pl.col("score") >= threshold))
    together = groups[kept["a"].to_numpy()] == groups[kept["b"].to_numpy()]
    score = pl.when("forced").then(1.0).otherwise("score").alias("score")
    return kept.filter(together).with_columns(score).drop("log_odds").sort("a", "b")
