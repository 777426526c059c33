"""From the odds of pairs to people."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from scipy.special import expit

from flockwatch.core.arrays import Float64s, Int64s

Pair = tuple[int, int]
_ROUNDS = 30
_SURE = 14.0  # log odds; twice this would be lost in rounding
_DOUBT = 20  # profiles without a partner that each network is assumed to have


def chances(a: Int64s, b: Int64s, log_odds: Float64s, networks: Int64s) -> Float64s:
    """The probability of each pair, given that a profile has at most one partner on a network.

    Where most profiles of two networks have a partner, two that are left over are likelier to
    belong together, so the odds are raised by how rare it is to be left over.
    """
    sizes = np.bincount(networks)
    own, other = networks[np.stack([a, b])], networks[np.stack([b, a])]
    slots = _numbered(np.stack([a, b]) * len(sizes) + other)
    routes = _numbered(own * len(sizes) + other)
    first = matched(slots, log_odds)
    partnered = np.bincount(routes.ravel(), np.tile(first, 2))[routes]
    left_over = 1 - partnered / (sizes[own] + _DOUBT)
    return matched(slots, log_odds - np.log(left_over.clip(0.01)).mean(axis=0))


def matched(slots: Int64s, log_odds: Float64s) -> Float64s:
    """The probability of each pair, when it needs both of its two `slots` for itself.

    Belief propagation for matchings (Williams and Lau 2014): equal rivals share their chance.
    """
    # Tempering keeps the order of sure pairs, which clipping would not.
    excess = (log_odds - _SURE).clip(0)
    tempered = log_odds - excess + _SURE * np.tanh(excess / _SURE)
    odds, free = np.exp(tempered), np.ones(slots.shape)
    claims = np.stack([odds, odds])
    for _ in range(_ROUNDS):
        for side in (0, 1):
            rivals = np.bincount(slots.ravel(), claims.ravel())[slots[side]] - claims[side]
            free[side] = 1 / (1 + rivals.clip(0))
            claims[1 - side] = odds * free[side]
    return np.asarray(expit(tempered + np.log(free).sum(axis=0)))


def _numbered(keys: Int64s) -> Int64s:
    return np.unique(keys, return_inverse=True)[1].reshape(keys.shape)


class Groups:
    """Profiles that have been joined, and those that must stay apart."""

    def __init__(self, networks: Sequence[int], apart: Iterable[Pair]) -> None:
        self.of = list(range(len(networks)))
        self._networks = networks
        self._members: dict[int, list[int]] = {}
        self._apart: defaultdict[int, list[int]] = defaultdict(list)
        for a, b in apart:
            self._apart[a].append(b)
            self._apart[b].append(a)

    def members(self, profile: int) -> list[int]:
        """The profiles of the same person."""
        return self._members.get(self.of[profile], [profile])

    def share_a_network(self, a: int, b: int) -> bool:
        """Whether joining would give a person two profiles on one network."""
        taken = {self._networks[member] for member in self.members(a)}
        return any(self._networks[member] in taken for member in self.members(b))

    def join(self, a: int, b: int) -> None:
        """Makes one person of two, unless some of their profiles must stay apart."""
        smaller, larger = sorted((self.members(a), self.members(b)), key=len)
        group = self.of[larger[0]]
        barred = (self.of[other] for member in smaller for other in self._apart.get(member, ()))
        if self.of[a] != self.of[b] and group not in barred:
            self._members.pop(self.of[smaller[0]], None)
            for member in smaller:
                self.of[member] = group
            larger.extend(smaller)
            self._members[group] = larger
