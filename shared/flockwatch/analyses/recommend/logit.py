"""A conditional logit model of whom an account follows next, learnt by hiding some follows."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from flockwatch.analyses.recommend.adjacency import FOLLOWED, ListMatrix, sampled_lists
from flockwatch.analyses.recommend.evidence import gather_evidence
from flockwatch.analyses.recommend.features import PRIOR, feature_matrix
from flockwatch.core.arrays import Bools, Float32s, Float64s, Int32s, Int64s, kernel
from flockwatch.core.blas import single_threaded
from flockwatch.core.threads import in_threads

# The accounts to learn from: a rough limit on the time of a snapshot's first request.
EXAMPLES = 2000
# A small graph makes up for its few accounts by hiding other follows, up to this many times.
MAX_ROUNDS = 4
# The share of an example's follows that is hidden: small, so that the rest still describe it.
HIDDEN = 0.1
# Newton's method stops after this many steps, or once a step would gain less than the tolerance.
_MAX_STEPS, _TOLERANCE = 30, 1e-6
# The examples are gathered in this many parts, for the threads.
_PARTS = 8


class Examples(NamedTuple):
    """Shortlists, one after the other, that each hold a hidden follow."""

    sizes: Int64s  # by shortlist
    features: Float32s  # [feature, line]
    chosen: Bools  # by line


@kernel
def log_probabilities(starts: Int64s, features: Float32s, weights: Float64s) -> Float64s:
    """By line: the log probability, within its shortlist, to be the next account followed."""
    scores = np.zeros(features.shape[1])
    for feature, weight in enumerate(weights):
        for line in range(len(scores)):
            scores[line] += weight * features[feature, line]
    for number in range(len(starts) - 1):
        own, best, total = scores[starts[number] : starts[number + 1]], -np.inf, 0.0
        for score in own:
            best = max(best, score)
        for score in own:
            total += np.exp(score - best)
        log_total = best + np.log(total)
        for place in range(len(own)):
            own[place] -= log_total
    return scores


def learn_weights(matrices: list[ListMatrix]) -> Float64s:
    """The weights that best find hidden follows of a seeded sample of accounts."""
    random = np.random.default_rng(0)
    active = np.flatnonzero(np.diff(matrices[FOLLOWED].indptr) > 1).astype(np.int32)
    if not len(active):
        return PRIOR
    rows = random.choice(active, min(EXAMPLES, len(active)), replace=False)
    rounds = range(min(MAX_ROUNDS, EXAMPLES // len(rows)))
    parts = [part for _ in rounds for part in _examples(matrices, rows, random)]
    with single_threaded():
        return fit_conditional_logit(Examples(*map(np.hstack, zip(*parts, strict=True))))


def _examples(
    matrices: list[ListMatrix], rows: Int32s, random: np.random.Generator
) -> list[Examples]:
    """The shortlists of some accounts, made without some of their follows."""
    follows, followers, *contacts = matrices
    own = follows[rows].tocoo()
    hide = random.random(own.nnz) < HIDDEN
    hidden = csr_array((own.data[hide], (rows[own.row[hide]], own.col[hide])), shape=follows.shape)
    shown = in_threads(lambda pair: pair[0] - pair[1], [(follows, hidden), (followers, hidden.T)])
    lists = sampled_lists([*shown, *contacts])

    def examples(some: Int32s) -> Examples:
        found = gather_evidence(lists, shown[FOLLOWED], some)
        sizes = np.diff(found.starts)
        owners = np.arange(len(some)).repeat(sizes)
        chosen = hidden[some[owners], found.candidates] > 0 if len(owners) else owners > 0
        useful = np.bincount(owners[chosen], minlength=len(some)) > 0
        features = feature_matrix(lists, some, found).compress(useful[owners], axis=1)
        return Examples(sizes[useful], features, chosen[useful[owners]])

    return in_threads(examples, np.array_split(rows[np.diff(hidden.indptr)[rows] > 0], _PARTS))


def fit_conditional_logit(examples: Examples) -> Float64s:
    """A conditional logit with a unit Gaussian prior, by damped Newton steps.

    An account with n picks counts as sqrt(n), so that the busiest do not decide alone.
    """
    sizes, features, chosen = examples
    starts, lines = np.append(0, sizes.cumsum()), features.astype(np.float64)
    counts = np.sqrt(np.add.reduceat(chosen, starts[:-1], dtype=np.float64))
    observed = chosen / counts.repeat(sizes)

    def loss(weights: Float64s) -> float:
        negative_log_likelihood = -(observed * log_probabilities(starts, features, weights)).sum()
        return float(negative_log_likelihood + ((weights - PRIOR) ** 2).sum() / 2)

    weights = PRIOR
    for _ in range(_MAX_STEPS):
        expected = counts.repeat(sizes) * np.exp(log_probabilities(starts, features, weights))
        weighted = lines * expected
        sums = np.add.reduceat(weighted, starts[:-1], axis=1)
        gradient = lines @ (expected - observed) + weights - PRIOR
        hessian = weighted @ lines.T - sums / counts @ sums.T + np.eye(len(PRIOR))
        step, before = np.linalg.solve(hessian, gradient), loss(weights)
        if step @ gradient < _TOLERANCE:
            break
        while loss(weights - step) > before:
            step /= 2
        weights = weights - step
    return weights
