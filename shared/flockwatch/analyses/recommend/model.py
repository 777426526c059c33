"""Weighs the evidence. The weights are learnt from each graph, by hiding some of its follows."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from flockwatch.analyses.recommend import evidence as column
from flockwatch.analyses.recommend.evidence import Evidence, gather_evidence
from flockwatch.analyses.recommend.lists import FOLLOWED, FOLLOWERS, Lists, Side, neighbour_lists
from flockwatch.core.arrays import Bools, Float32s, Float64s, Int32s, Int64s, kernel
from flockwatch.core.threads import in_threads

EXAMPLES = 2000  # shortlists to learn from
MOST_ROUNDS = 4  # a small graph reaches them by hiding other follows of the same accounts
HIDDEN = 0.1  # the share of an example's follows that is hidden
USUAL_FOLLOWS = 20
_MOST_STEPS = 30
_PARTS = 8  # of the examples, for the threads

# What a graph too small to learn from falls back on: each sign of closeness counts a little.
# In the order of `features`: direct, walks, votes, fits, then all the rest.
PRIOR = np.repeat([1.0, 0.25, 0.25, 1.0, 0.0], [3, 5, 2, 2, 23])


class Examples(NamedTuple):
    """Shortlists, one after the other, that each hold a hidden follow."""

    sizes: Int64s  # by shortlist
    described: Float32s  # [feature, line]
    picked: Bools  # by line


def features(lists: Lists, rows: Int32s, found: Evidence) -> Float32s:
    """[feature, line]: the evidence on scales where it adds up, and some products."""
    values = found.values
    direct, back = values[: column.OUT_OUT], values[column.FOLLOWS_ME]
    walks = np.log(values[column.OUT_OUT : column.PEERS_FOLLOW] + 1e-3)
    shares = values[column.PEERS_FOLLOW : column.FITTED_FOLLOW]
    votes, mutual = np.log(shares + 0.02), np.log(shares + 0.1).prod(0, keepdims=True)
    fits = np.sqrt(values[column.FITTED_FOLLOW :].clip(0))
    sizes = np.log(lists.lengths[: FOLLOWERS + 1].take(found.candidates, axis=1) + 1)
    plain = [direct, walks, votes, fits, sizes, mutual, values[column.PEERS_FOLLOW :]]
    # A follower means less when it follows everyone, and busy accounts choose differently.
    busy = np.log((lists.lengths[FOLLOWED, rows] + 1) / USUAL_FOLLOWS).repeat(np.diff(found.starts))
    products = [back * part for part in (sizes, votes, fits)]
    products += [busy * part for part in (back, walks[:3], votes, fits, sizes)]
    return np.vstack(plain + products)


@kernel
def log_chances(starts: Int64s, described: Float32s, weights: Float64s) -> Float64s:
    """By line: the log chance, within its shortlist, to be the next account followed."""
    scores = np.zeros(described.shape[1])
    for feature, weight in enumerate(weights):
        for line in range(len(scores)):
            scores[line] += weight * described[feature, line]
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


def learn_weights(sides: list[Side]) -> Float64s:
    """The weights that best find hidden follows of a seeded sample of accounts."""
    random = np.random.default_rng(0)
    active = np.flatnonzero(np.diff(sides[FOLLOWED].indptr) > 1).astype(np.int32)
    if not len(active):
        return PRIOR
    rows = random.choice(active, min(EXAMPLES, len(active)), replace=False)
    rounds = range(min(MOST_ROUNDS, EXAMPLES // len(rows)))
    parts = [part for _ in rounds for part in _examples(sides, rows, random)]
    return fit_choices(Examples(*map(np.hstack, zip(*parts, strict=True))))


def _examples(sides: list[Side], rows: Int32s, random: np.random.Generator) -> list[Examples]:
    """The shortlists of some accounts, made without some of their follows."""
    follows, followers, *contacts = sides
    own = follows[rows].tocoo()
    hide = random.random(own.nnz) < HIDDEN
    hidden = csr_array((own.data[hide], (rows[own.row[hide]], own.col[hide])), shape=follows.shape)
    shown = in_threads(lambda pair: pair[0] - pair[1], [(follows, hidden), (followers, hidden.T)])
    lists = neighbour_lists([*shown, *contacts])

    def examples(some: Int32s) -> Examples:
        found = gather_evidence(lists, shown[FOLLOWED], some)
        sizes = np.diff(found.starts)
        owners = np.arange(len(some)).repeat(sizes)
        picked = hidden[some[owners], found.candidates] > 0 if len(owners) else owners > 0
        useful = np.bincount(owners[picked], minlength=len(some)) > 0
        described = features(lists, some, found).compress(useful[owners], axis=1)
        return Examples(sizes[useful], described, picked[useful[owners]])

    return in_threads(examples, np.array_split(rows[np.diff(hidden.indptr)[rows] > 0], _PARTS))


def fit_choices(examples: Examples) -> Float64s:
    """A conditional logit with a unit Gaussian prior, by damped Newton steps.

    An account with n picks counts as sqrt(n), so that the busiest do not decide alone.
    """
    sizes, described, picked = examples
    starts, lines = np.append(0, sizes.cumsum()), described.astype(np.float64)
    counts = np.sqrt(np.add.reduceat(picked, starts[:-1], dtype=np.float64))
    goals = picked / counts.repeat(sizes)

    def loss(weights: Float64s) -> float:
        misfit = -(goals * log_chances(starts, described, weights)).sum()
        return float(misfit + ((weights - PRIOR) ** 2).sum() / 2)

    weights = PRIOR
    for _ in range(_MOST_STEPS):
        expected = counts.repeat(sizes) * np.exp(log_chances(starts, described, weights))
        weighted = lines * expected
        sums = np.add.reduceat(weighted, starts[:-1], axis=1)
        slope = lines @ (expected - goals) + weights - PRIOR
        curve = weighted @ lines.T - sums / counts @ sums.T + np.eye(len(PRIOR))
        step, before = np.linalg.solve(curve, slope), loss(weights)
        if step @ slope < 1e-6:
            break
        while loss(weights - step) > before:
            step /= 2
        weights = weights - step
    return weights
