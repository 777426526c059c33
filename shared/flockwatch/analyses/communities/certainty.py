"""How sure a partition is: each community's stability, and each account's confidence."""

import math

import numpy as np
from scipy.special import expit, logit, ndtr, ndtri

from flockwatch.analyses.communities.adjacency import Adjacency
from flockwatch.analyses.communities.blocks import by_blocks
from flockwatch.analyses.communities.membership import Membership
from flockwatch.core.arrays import Float32s, Float64s, Int32s, kernel
from flockwatch.core.continuity import Matching, twins
from flockwatch.core.labels import relabelled, totals

SAMPLE_SHARE = 0.9  # of the data, in the samples that confidence speaks of
# A logistic regression from the agreement of single draws to that of two whole searches, fitted to
# samples of the real graphs. Few neighbours count against an account, since another sample may
# bring new ones, and a draw never does.
_INTERCEPT, _PER_LOG_ODDS, _PER_LOG_DEGREE = 0.4, 0.62, 0.27
_STEPS = 3  # from the measured accounts, within which nearly all others lie


def stability_of(labels: Int32s, draws: list[Int32s]) -> Float64s:
    """Each group's Jaccard index with its best match in a draw, on average; NaN if none has it.

    See Hennig (2007), "Cluster-wise assessment of cluster stability".
    """
    best = np.zeros((len(draws), labels.max(initial=-1) + 1))
    for jaccards, drawn in zip(best, draws, strict=True):
        match = Matching(labels, drawn)
        ours, theirs = totals(match.old, match.counts), totals(match.new, match.counts)
        either = ours[match.old] + theirs[match.new] - match.counts
        np.maximum.at(jaccards, match.old, match.counts / either)
    present = np.count_nonzero(best, axis=0)
    return np.where(present, best.sum(axis=0) / np.maximum(present, 1), np.nan)


def agreement_with(labels: Int32s, draws: list[Int32s], share: float) -> Float64s:
    """The share of draws that keep each account with its group, as if each had SAMPLE_SHARE.

    The draws have a `share` of the edges. An account's group adds one more, with its mean.
    """
    stayed, present = np.zeros((2, len(labels)))
    for drawn in draws:
        stayed += (relabelled(drawn, twins(labels, drawn)) == labels) & (drawn >= 0)
        present += drawn >= 0
    usual = np.append((totals(labels, stayed) + 0.5) / (totals(labels, present) + 1), 0.5)[labels]
    deviates = ndtri((stayed + usual) / (present + 1))
    shares: Float64s = ndtr(deviates * _noise(share) / _noise(SAMPLE_SHARE))
    return shares


def confidence_of(
    adjacency: Adjacency, labels: Int32s, agreement: Float32s, membership: Membership
) -> Float64s:
    """The chance that each account lands with the same community on another sample of the data.

    One without an `agreement` stays if its neighbours in the community do, and if a sample leaves
    them the most of its edges.
    """
    shares = agreement
    for _ in range(_STEPS):
        before, shares = shares, shares.copy()
        by_blocks(adjacency, _follow, labels, before, shares)
    shares = np.nan_to_num(shares, nan=0.5)
    unmeasured = np.flatnonzero(np.isnan(agreement) & (membership.runner_up >= 0))
    own, other = membership.own[unmeasured], membership.runner_up_weight[unmeasured]
    shares[unmeasured] *= ndtr((own - other) / np.sqrt(own + other) / _noise(SAMPLE_SHARE))
    log_odds = _PER_LOG_ODDS * logit(shares.clip(1e-3, 1 - 1e-3), dtype=np.float64)
    log_odds += _PER_LOG_DEGREE * np.log(adjacency.degrees.clip(1))
    confidence: Float64s = expit(_INTERCEPT + log_odds)
    return confidence


def _noise(share: float) -> float:
    """The standard deviation of an edge's weight, as estimated from a sample with this share."""
    return math.sqrt((1 - share) / share)


@kernel
def _follow(
    starts: Int32s,
    neighbours: Int32s,
    weights: Float32s,
    first: int,
    end: int,
    labels: Int32s,
    before: Float32s,
    shares: Float32s,
) -> None:
    """An account without a share takes the mean of its neighbours in its group that have one."""
    for node in range(first, end):
        if labels[node] >= 0 and np.isnan(before[node]):
            known = held = 0.0
            for edge in range(np.uint32(starts[node]), np.uint32(starts[node + 1])):
                other = np.uint32(neighbours[edge])
                if labels[other] == labels[node] and not np.isnan(before[other]):
                    known += weights[edge]
                    held += weights[edge] * before[other]
            if known:
                shares[node] = held / known
