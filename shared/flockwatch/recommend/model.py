"""Weighs the evidence. The weights are learnt from each graph, by hiding some of its follows."""

import numpy as np
from scipy.sparse import csr_array
from scipy.special import log_softmax

from flockwatch.arrays import Bools, Float32s, Float64s, Int32s
from flockwatch.graph.graph import Matrix
from flockwatch.parallel import in_threads
from flockwatch.recommend import evidence as column
from flockwatch.recommend.evidence import Evidence, gather_evidence
from flockwatch.recommend.lists import FOLLOWERS, Lists, neighbour_lists

EXAMPLES = 2000  # shortlists to learn from
MOST_ROUNDS = 4  # a small graph reaches them by hiding other follows of the same accounts
HIDDEN = 0.1  # the share of an example's follows that is hidden
USUAL_FOLLOWS = 20

# What a graph too small to learn from falls back on: each sign of closeness counts a little.
# In the order of `features`: direct, walks, votes, fits, then all the rest.
PRIOR = np.repeat([1.0, 0.25, 0.25, 1.0, 0.0], [3, 5, 2, 2, 23])


def features(lists: Lists, rows: Int32s, found: Evidence) -> Float32s:
    """[account, place, feature]: the evidence on scales where it adds up, and some products."""
    values = np.ascontiguousarray(np.moveaxis(found.values, 2, 0))
    direct, back = values[: column.OUT_OUT], values[[column.FOLLOWS_ME]]
    walks = np.log(values[column.OUT_OUT : column.PEERS_FOLLOW] + 1e-3)
    votes = np.log(values[column.PEERS_FOLLOW : column.FITTED_FOLLOW] + 0.02)
    fits = np.sqrt(values[column.FITTED_FOLLOW :].clip(0))
    following, followers = lists.lengths.reshape(4, -1)[: FOLLOWERS + 1]
    sizes = np.log1p([following[found.candidates], followers[found.candidates]])
    mutual = np.log(values[column.PEERS_FOLLOW : column.FITTED_FOLLOW] + 0.1).prod(0, keepdims=True)
    plain = [direct, walks, votes, fits, sizes, mutual, values[column.PEERS_FOLLOW :]]
    # A follower means less when it follows everyone, and busy accounts choose differently.
    busy = np.log((following[rows, None] + 1) / USUAL_FOLLOWS)
    products = [back * part for part in (sizes, votes, fits)]
    products += [busy * part for part in (back, walks[:3], votes, fits, sizes)]
    return np.moveaxis(np.concatenate(plain + products), 0, 2)


def log_chances(described: Float32s | Float64s, listed: Bools, weights: Float64s) -> Float64s:
    """For each shortlist, the log chance of each candidate to be the next one followed."""
    scores = np.einsum("apf,f->ap", described, weights)
    return np.asarray(log_softmax(np.where(listed, scores, -1e9), axis=1))


def learn_weights(follows: Matrix, interactions: Matrix) -> Float64s:
    """The weights that best find hidden follows of a seeded sample of accounts."""
    random = np.random.default_rng(0)
    active = np.flatnonzero(np.diff(follows.indptr) > 1).astype(np.int32)
    if not len(active):
        return PRIOR
    rows = random.choice(active, min(EXAMPLES, len(active)), replace=False)
    rounds = range(min(MOST_ROUNDS, EXAMPLES // len(rows)))
    examples = [_examples(follows, interactions, rows, random) for _ in rounds]
    return fit_choices(*map(np.concatenate, zip(*examples, strict=True)))


def _examples(
    follows: Matrix, interactions: Matrix, rows: Int32s, random: np.random.Generator
) -> tuple[Float32s, Bools, Bools]:
    """Shortlists made without some follows: features, which places are filled, and which hit."""
    own = follows[rows].tocoo()
    hide = random.random(own.nnz) < HIDDEN
    hidden = csr_array((own.data[hide], (rows[own.row[hide]], own.col[hide])), shape=follows.shape)
    shown = follows - hidden
    lists = neighbour_lists(shown, interactions)
    parts = in_threads(lambda some: gather_evidence(lists, shown, some), np.array_split(rows, 8))
    found = Evidence(*map(np.concatenate, zip(*parts, strict=True)))
    listed = found.candidates >= 0
    marks = hidden[rows.repeat(column.SHORTLIST), found.candidates.clip(0).ravel()]
    return features(lists, rows, found), listed, (marks.reshape(listed.shape) > 0) & listed


def fit_choices(described: Float32s, listed: Bools, picked: Bools) -> Float64s:
    """A conditional logit with a unit Gaussian prior, by damped Newton steps.

    An account with n picks counts as sqrt(n), so that the busiest do not decide alone.
    """
    useful = picked.any(axis=1)
    lines, listed = np.ascontiguousarray(described[useful], np.float64), listed[useful]
    counts = np.sqrt(picked[useful].sum(axis=1, keepdims=True))
    goals = picked[useful] / counts
    flat = lines.reshape(-1, len(PRIOR))

    def loss(weights: Float64s) -> float:
        misfit = -(goals * log_chances(lines, listed, weights)).sum()
        return float(misfit + ((weights - PRIOR) ** 2).sum() / 2)

    weights = PRIOR
    for _ in range(30):
        chances = np.exp(log_chances(lines, listed, weights))
        expected, means = (counts * chances).ravel(), np.einsum("ap,apf->af", chances, lines)
        slope = (expected - goals.ravel()) @ flat + weights - PRIOR
        curve = (flat.T * expected) @ flat - (counts * means).T @ means + np.eye(len(PRIOR))
        step, before = np.linalg.solve(curve, slope), loss(weights)
        if step @ slope < 1e-6:
            break
        while loss(weights - step) > before:
            step /= 2
        weights = weights - step
    return weights
