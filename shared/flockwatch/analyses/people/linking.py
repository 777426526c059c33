"""Links one person's profiles across networks."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
import polars as pl
from scipy.special import expit

from flockwatch.analyses.people.blocking import candidate_pairs
from flockwatch.analyses.people.comparison import comparison_vectors
from flockwatch.analyses.people.features import ProfileFeatures, extract_features
from flockwatch.analyses.people.fragment_overlap import discount_unstable_fragments
from flockwatch.analyses.people.match_weights import SURE_MATCH, match_weights
from flockwatch.analyses.people.matching import match_probabilities
from flockwatch.analyses.people.profile_sets import Pair, ProfileSets
from flockwatch.analyses.people.tables import EVIDENCE
from flockwatch.core.arrays import Int64s
from flockwatch.core.settings.people import PeopleSettings

# A first pass over about this many pairs finds the fragments that matches often differ in.
_TRIAL_PAIRS = 30_000
# A pair with lower log odds, one in 400, is too weak a rival to enter belief propagation.
_NEGLIGIBLE = -6.0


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
    """Probabilistic record linkage: which profiles belong to one person.

    Pairs from blocking get match weights in the manner of Fellegi and Sunter (1969), fitted to
    maximise their posterior without labels. Belief propagation turns the odds into probabilities,
    given that a person has one profile on a network. Pairs that reach `settings.link_threshold` are
    then joined, the surest first. This takes the place of the Jaro-Winkler threshold of Virmani,
    Pillai and Juneja (2017).

    `profiles` has the columns that `extract_features` reads. Ties fall by position, so pass them in
    a fixed order. `forced` and `forbidden` are pairs of its lines that must, or must not, be one
    person. Returns each profile's person, and the links with their evidence.
    """
    networks = (profiles["network"].rank("dense") - 1).cast(pl.Int64).to_numpy()
    exclusive = not settings.link_within_networks
    scored = _scored(profiles, networks, exclusive).join(_table(forbidden), ["a", "b"], "anti")
    scored = scored.sort("a", "b")
    a, b = scored.select("a", "b").to_numpy().T
    log_odds = scored["log_odds"].to_numpy()
    plausible = log_odds > _NEGLIGIBLE
    score = expit(log_odds)
    if exclusive:
        score[plausible] = match_probabilities(
            a[plausible], b[plausible], log_odds[plausible], networks
        )
    scored = scored.with_columns(score=score)
    groups = ProfileSets(networks.tolist(), forbidden)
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
    features = extract_features(profiles)
    pairs = candidate_pairs(features)
    trial = _weighed(
        features, pairs.gather_every(1 + pairs.height // _TRIAL_PAIRS), networks, exclusive
    )
    features = discount_unstable_fragments(features, trial.filter(pl.col("log_odds") > SURE_MATCH))
    return _weighed(features, pairs, networks, exclusive)


def _weighed(
    features: ProfileFeatures, pairs: pl.DataFrame, networks: Int64s, exclusive: bool
) -> pl.DataFrame:
    vectors = comparison_vectors(features, pairs)
    across = networks[pairs["a"].to_numpy()] != networks[pairs["b"].to_numpy()]
    evidence = match_weights(
        vectors, across, np.bincount(networks).astype(np.float64), fit=exclusive
    )
    ends = pl.col("a", "b").cast(pl.Int64)
    weighed = vectors.select(ends, "handle_similarity", "name_similarity").hstack(evidence)
    log_odds = pl.sum_horizontal(EVIDENCE).cast(pl.Float64)
    return weighed.filter(across | (not exclusive)).with_columns(log_odds=log_odds)


def _join_likely(
    groups: ProfileSets, scored: pl.DataFrame, threshold: float, exclusive: bool
) -> None:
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
