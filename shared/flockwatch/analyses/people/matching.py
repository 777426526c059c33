"""From the odds of single pairs to their probabilities in a one-to-one matching."""

import numpy as np
from scipy.special import expit

from flockwatch.core.arrays import Float64s, Int64s

# Rounds of belief propagation: a round number, with no test of convergence.
_ROUNDS = 30
# Log odds above this are squeezed to below twice this, or their rivals would be lost in rounding.
_TEMPERED_FROM = 14.0
# Each network is taken to have this many more profiles without a partner, so that a small table
# cannot prove that everybody has one.
_PSEUDO_UNMATCHED = 20
# A floor on the unmatched share, which limits the rise in a pair's odds to a hundredfold.
_MIN_UNMATCHED = 0.01


def match_probabilities(a: Int64s, b: Int64s, log_odds: Float64s, networks: Int64s) -> Float64s:
    """The probability of each pair, given that a profile has at most one partner on a network.

    Where most profiles of two networks have a partner, two that are left over are likelier to
    belong together, so the odds are raised by how rare it is to be left over.
    """
    sizes = np.bincount(networks)
    own, other = networks[np.stack([a, b])], networks[np.stack([b, a])]
    slots = _numbered(np.stack([a, b]) * len(sizes) + other)
    network_pairs = _numbered(own * len(sizes) + other)
    first = matching_marginals(slots, log_odds)
    partnered = np.bincount(network_pairs.ravel(), np.tile(first, 2))[network_pairs]
    unmatched = 1 - partnered / (sizes[own] + _PSEUDO_UNMATCHED)
    return matching_marginals(slots, log_odds - np.log(unmatched.clip(_MIN_UNMATCHED)).mean(axis=0))


def matching_marginals(slots: Int64s, log_odds: Float64s) -> Float64s:
    """The probability of each pair, when it needs both of its two `slots` for itself.

    Equal rivals share their chance. The method is that of Williams and Lau, "Approximate Evaluation
    of Marginal Association Probabilities with Belief Propagation" (2014).
    """
    # Tempering keeps the order of sure pairs, which clipping would not.
    excess = (log_odds - _TEMPERED_FROM).clip(0)
    tempered = log_odds - excess + _TEMPERED_FROM * np.tanh(excess / _TEMPERED_FROM)
    odds, free = np.exp(tempered), np.ones(slots.shape)
    messages = np.stack([odds, odds])
    for _ in range(_ROUNDS):
        for side in (0, 1):
            rivals = np.bincount(slots.ravel(), messages.ravel())[slots[side]] - messages[side]
            free[side] = 1 / (1 + rivals.clip(0))
            messages[1 - side] = odds * free[side]
    return np.asarray(expit(tempered + np.log(free).sum(axis=0)))


def _numbered(keys: Int64s) -> Int64s:
    return np.unique(keys, return_inverse=True)[1].reshape(keys.shape)
