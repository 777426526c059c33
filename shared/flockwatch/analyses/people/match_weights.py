"""Match weights: the log odds that a pair is one person, learnt without labels.

The log odds are a weighted sum of the comparison vector, as in Fellegi and Sunter, "A Theory for
Record Linkage" (1969). Two profiles on one network are different people, so such pairs show how
often chance yields each vector. Pairs across networks that exceed that rate are matches, and the
weights are fitted to the excess.
"""

from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.optimize import minimize

from flockwatch.analyses.people.rarity import UNSEEN_PROFILES, reliability
from flockwatch.analyses.people.tables import EVIDENCE
from flockwatch.core.arrays import Bools, Float64s
from flockwatch.core.blas import single_threaded


class _Prior(NamedTuple):
    """The Gaussian prior of one match weight, in nats, and the kind of EVIDENCE that it adds to."""

    mean: float
    deviation: float
    evidence: str


# One for each column of the comparison vector. Those with a deviation of 0.2 multiply a rarity,
# which is itself several nats; most others multiply a value from 0 to 1.
_PRIORS = {
    "constant": _Prior(-1.0, 1.0, "prior"),
    "rarest_fragment": _Prior(0.9, 0.2, "names"),
    "other_fragments": _Prior(0.7, 0.2, "names"),
    "near_fragment": _Prior(3.0, 1.0, "names"),
    "extra_fragment": _Prior(-1.0, 1.0, "names"),
    "clash": _Prior(-4.0, 1.0, "names"),
    "clash_of_names": _Prior(-1.5, 1.0, "names"),
    "clash_with_same_initial": _Prior(1.5, 1.0, "names"),
    "alike_handles": _Prior(1.0, 1.0, "names"),
    "alike_names": _Prior(1.0, 1.0, "names"),
    # Chance cannot be seen to yield this within a network, so the data may hardly move it.
    "same_handle": _Prior(2.0, 0.02, "names"),
    "shared_place": _Prior(0.5, 0.2, "place"),
    "other_place": _Prior(-1.0, 1.0, "place"),
    "other_country": _Prior(-1.0, 1.0, "place"),
    "other_bio": _Prior(-1.0, 1.0, "bio"),
    "shared_bio": _Prior(3.5, 2.0, "bio"),
    "shared_link": _Prior(0.8, 0.2, "links"),
    "points_to_other": _Prior(2.5, 0.02, "links"),
}
# A pair with these log odds, a probability of 0.88, is taken for a match when learning.
SURE_MATCH = 2.0
# The weights are fitted on an even sample of at most this many pairs: a rough limit on time.
_MAX_FITTED = 300_000
# Log odds are capped well below 709, where their odds would overflow a float.
_MAX_NATS = 500.0
# Pseudocounts that steady two rates in a small table. With no data, 3 of 20 possible partners are
# found, and 2 of 6 matches disagree on a place or a bio.
_PSEUDO_MATCHES, _PSEUDO_PARTNERS = 3, 20
_PSEUDO_DISAGREEMENTS, _PSEUDO_PAIRS = 2, 6


def match_weights(
    pairs: pl.DataFrame, across: Bools, sizes: Float64s, *, fit: bool
) -> pl.DataFrame:
    """The nats that each kind of EVIDENCE adds to the log odds of each pair `across` networks.

    `sizes` counts the profiles of each network. Without `fit`, the weights are their priors' means.
    """
    vectors = pairs.with_columns(constant=pl.lit(1.0, pl.Float32)).select(*_PRIORS)
    offset = -float(np.log(sizes.max() + UNSEEN_PROFILES))
    weights = np.array([prior.mean for prior in _PRIORS.values()])
    within = float((sizes * (sizes - 1)).sum())
    if fit and within and across.any():
        step = 1 + len(across) // _MAX_FITTED
        sample = vectors.gather_every(step).to_numpy().astype(np.float64)
        chance_log_odds = float(np.log((sizes.sum() ** 2 - (sizes**2).sum()) / within))
        sure = across[::step] & (sample @ weights + offset > SURE_MATCH)
        weights = _with_disagreements(weights, sample[sure])
        weights[0] = _intercept(step * int(sure.sum()), sizes)
        weights = _most_probable_weights(weights, sample, across[::step], offset, chance_log_odds)
    terms: dict[str, pl.Expr] = {kind: pl.lit(offset * (kind == "prior")) for kind in EVIDENCE}
    for (name, prior), weight in zip(_PRIORS.items(), weights.tolist(), strict=True):
        terms[prior.evidence] += weight * pl.col(name)
    # Few profiles cannot show that a name is rare, so by itself it only brings a pair to even odds.
    unproven = (pl.col("names") + offset).clip(0) * (1 - reliability(int(sizes.sum())))
    return vectors.select(**terms).with_columns(pl.col("names") - unproven * pairs["only_name"])


def _intercept(sure: int, sizes: Float64s) -> float:
    """The fewer of the possible partners are found for sure, the more evidence a pair needs."""
    possible = np.sort(sizes)[::-1] @ np.arange(len(sizes))
    return 1 + float(np.log((sure + _PSEUDO_MATCHES) / (possible + _PSEUDO_PARTNERS)))


def _with_disagreements(means: Float64s, sure: Float64s) -> Float64s:
    """A different place or bio counts against a pair by how rare it is among `sure` pairs."""
    weights, names = means.copy(), list(_PRIORS)
    for field in ("place", "bio"):
        other, shared = names.index(f"other_{field}"), names.index(f"shared_{field}")
        comparable = (sure[:, [other, shared]] > 0).any(axis=1).sum()
        weights[other] = np.log(
            (sure[:, other].sum() + _PSEUDO_DISAGREEMENTS) / (comparable + _PSEUDO_PAIRS)
        )
    return weights


def _most_probable_weights(
    means: Float64s, vectors: Float64s, across: Bools, offset: float, chance_log_odds: float
) -> Float64s:
    """The maximum a posteriori weights, by L-BFGS-B.

    The model is that a pair lies `across` networks at odds of e^chance_log_odds * (1 + match odds).
    """
    deviations = np.array([prior.deviation for prior in _PRIORS.values()])

    def loss(shifts: Float64s) -> tuple[float, Float64s]:
        match = np.exp((vectors @ (means + deviations * shifts) + offset).clip(max=_MAX_NATS))
        odds = np.exp(chance_log_odds) * (1 + match)
        gradient = (odds / (1 + odds) - across) * match / (1 + match)
        negative_log_likelihood = np.log(1 + odds).sum() - np.log(odds) @ across
        value = negative_log_likelihood + shifts @ shifts / 2
        return value, deviations * (gradient @ vectors) + shifts

    bounds = [_keeping_sign(*each) for each in zip(means, _PRIORS.values(), strict=True)]
    with single_threaded():
        best = minimize(loss, np.zeros(len(means)), jac=True, method="L-BFGS-B", bounds=bounds)
    return np.asarray(means + deviations * best.x).round(3)


def _keeping_sign(weight: float, prior: _Prior) -> tuple[float | None, float | None]:
    """Agreement may prove worthless, but never counts against a pair; nor a clash for it."""
    zero = -weight / prior.deviation
    if prior.evidence == "prior":
        return None, None
    return (zero, None) if weight > 0 else (None, zero)
