"""Turns the measures of a pair into the odds that it is one person, without labels.

The log odds are a weighted sum, as in Fellegi and Sunter (1969). Two profiles on one network are
different people, so such pairs show how often chance yields each mix of measures. Pairs across
networks that exceed that rate are matches, and the weights are fitted to the excess.
"""

from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.optimize import minimize
from threadpoolctl import threadpool_limits

from flockwatch.analyses.people.rarity import UNSEEN_PROFILES, trust
from flockwatch.analyses.people.tables import EVIDENCE
from flockwatch.core.arrays import Bools, Float64s


class _Belief(NamedTuple):
    """A weight before any data is seen, how far data may move it, and its kind of evidence."""

    weight: float
    spread: float
    evidence: str


_BELIEFS = {
    "constant": _Belief(-1.0, 1.0, "prior"),
    "rarest_fragment": _Belief(0.9, 0.2, "names"),
    "other_fragments": _Belief(0.7, 0.2, "names"),
    "near_fragment": _Belief(3.0, 1.0, "names"),
    "extra_fragment": _Belief(-1.0, 1.0, "names"),
    "clash": _Belief(-4.0, 1.0, "names"),
    "clash_of_names": _Belief(-1.5, 1.0, "names"),
    "clash_with_same_initial": _Belief(1.5, 1.0, "names"),
    "alike_handles": _Belief(1.0, 1.0, "names"),
    "alike_names": _Belief(1.0, 1.0, "names"),
    # Chance cannot be seen to yield this within a network, so the data may hardly move it.
    "same_handle": _Belief(2.0, 0.02, "names"),
    "shared_place": _Belief(0.5, 0.2, "place"),
    "other_place": _Belief(-1.0, 1.0, "place"),
    "other_country": _Belief(-1.0, 1.0, "place"),
    "other_bio": _Belief(-1.0, 1.0, "bio"),
    "shared_bio": _Belief(3.5, 2.0, "bio"),
    "shared_link": _Belief(0.8, 0.2, "links"),
    "points_to_other": _Belief(2.5, 0.02, "links"),
}
SURE = 2.0  # log odds of a pair that is learnt from
_MOST_FITTED = 300_000
_MOST_NATS = 500.0  # whose odds still fit in a float


def weigh(pairs: pl.DataFrame, across: Bools, sizes: Float64s, *, fit: bool) -> pl.DataFrame:
    """The nats that each kind of EVIDENCE adds to the log odds of each pair `across` networks.

    `sizes` counts the profiles of each network. Without `fit`, all pairs get the first beliefs.
    """
    measures = pairs.with_columns(constant=pl.lit(1.0, pl.Float32)).select(*_BELIEFS)
    offset = -float(np.log(sizes.max() + UNSEEN_PROFILES))
    weights = np.array([belief.weight for belief in _BELIEFS.values()])
    within = float((sizes * (sizes - 1)).sum())
    if fit and within and across.any():
        step = 1 + len(across) // _MOST_FITTED
        sample = measures.gather_every(step).to_numpy().astype(np.float64)
        chance = float(np.log((sizes.sum() ** 2 - (sizes**2).sum()) / within))
        sure = across[::step] & (sample @ weights + offset > SURE)
        weights = _with_disagreements(weights, sample[sure])
        weights[0] = _constant(step * int(sure.sum()), sizes)
        weights = _fitted(weights, sample, across[::step], offset, chance)
    terms: dict[str, pl.Expr] = {kind: pl.lit(offset * (kind == "prior")) for kind in EVIDENCE}
    for (name, belief), weight in zip(_BELIEFS.items(), weights.tolist(), strict=True):
        terms[belief.evidence] += weight * pl.col(name)
    # Few profiles cannot show that a name is rare, so by itself it only brings a pair to even odds.
    unproven = (pl.col("names") + offset).clip(0) * (1 - trust(int(sizes.sum())))
    return measures.select(**terms).with_columns(pl.col("names") - unproven * pairs["only_name"])


def _constant(sure: int, sizes: Float64s) -> float:
    """The fewer of the possible partners are found for sure, the more evidence a pair needs."""
    possible = np.sort(sizes)[::-1] @ np.arange(len(sizes))
    return 1 + float(np.log((sure + 3) / (possible + 20)))


def _with_disagreements(first: Float64s, sure: Float64s) -> Float64s:
    """A different place or bio counts against a pair by how rare it is among `sure` pairs."""
    weights, names = first.copy(), list(_BELIEFS)
    for field in ("place", "bio"):
        other, shared = names.index(f"other_{field}"), names.index(f"shared_{field}")
        comparable = (sure[:, [other, shared]] > 0).any(axis=1).sum()
        weights[other] = np.log((sure[:, other].sum() + 2) / (comparable + 6))
    return weights


def _fitted(
    first: Float64s, measures: Float64s, across: Bools, offset: float, chance: float
) -> Float64s:
    """The likeliest weights, given that a pair is `across` at odds e^chance * (1 + match odds)."""
    spreads = np.array([belief.spread for belief in _BELIEFS.values()])

    def loss(moves: Float64s) -> tuple[float, Float64s]:
        match = np.exp((measures @ (first + spreads * moves) + offset).clip(max=_MOST_NATS))
        odds = np.exp(chance) * (1 + match)
        slope = (odds / (1 + odds) - across) * match / (1 + match)
        misfit = np.log(1 + odds).sum() - np.log(odds) @ across
        return misfit + moves @ moves / 2, spreads * (slope @ measures) + moves

    bounds = [_keeping_sign(*each) for each in zip(first, _BELIEFS.values(), strict=True)]
    with threadpool_limits(1):  # sums in a fixed order, so that results repeat
        best = minimize(loss, np.zeros(len(first)), jac=True, method="L-BFGS-B", bounds=bounds)
    return np.asarray(first + spreads * best.x).round(3)


def _keeping_sign(weight: float, belief: _Belief) -> tuple[float | None, float | None]:
    """Agreement may prove worthless, but never counts against a pair; nor a clash for it."""
    zero = -weight / belief.spread
    if belief.evidence == "prior":
        return None, None
    return (zero, None) if weight > 0 else (None, zero)
