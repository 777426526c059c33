"""The size of every overlapping cluster, without listing any.

Each account is given a bit, and the bits travel towards the roots, 512 at a time. With a bit of
its own for each account, a root's count of bits is its reach. A large graph shares a few thousand
bits instead, each rarer than the one before, and the count gives the logarithm of the reach.
"""

import math
from typing import NamedTuple

import numpy as np
import polars as pl

from flockwatch.arrays import Int32s, Int64s, Keys, kernel
from flockwatch.influence.network import Neighbours, Network
from flockwatch.keys import mixed_key
from flockwatch.parallel import in_threads, thread_count

# The most accounts times relaying edges (those whose source has an audience) counted exactly.
EXACT_LIMIT = 2 * 10**10

_WORDS = 8
_BLOCK = 64 * _WORDS
_DECAY = 256  # shared bits from one to another that is e times as rare
ESTIMATE_ERROR = round(math.sqrt(math.log(2) / _DECAY), 3)


class Reach(NamedTuple):
    """Each account's cluster size, itself included, or 0 if it has no audience."""

    sizes: Int32s
    error: float  # the relative standard error; 0 if exact


def reach(network: Network, level: int, exact_limit: int = EXACT_LIMIT) -> Reach:
    """How many accounts lie within `level` of each account."""
    heads = network.audience_sizes > 0
    stars = network.audience_sizes + heads
    relaying = int(network.target_counts[heads].sum())
    if level == 1 or relaying == 0:
        return Reach(stars, 0)
    members = np.flatnonzero(heads | (network.target_counts > 0))
    if len(members) * relaying <= exact_limit:
        return Reach(_count_bits(network, level, members, np.arange(len(members))) * heads, 0)
    estimates = np.clip(_estimate(network, level, members), stars, len(members))
    return Reach(estimates.astype(np.int32) * heads, ESTIMATE_ERROR)


def _estimate(network: Network, level: int, members: Int64s) -> Int64s:
    """Bits depend on keys alone, so the estimate is the same in any order of arrival."""
    bit_count = _BLOCK * math.ceil(_DECAY * (math.log1p(len(members) / _DECAY) + 2) / _BLOCK)
    uniform = (mixed_key(pl.Series(network.keys[members])) + 1.0) / 2.0**64
    bits = np.minimum(-_DECAY * np.log(uniform), bit_count).astype(np.uint16)
    order = np.argsort(bits, kind="stable")[: np.count_nonzero(bits < bit_count)]
    counts = _count_bits(network, level, members[order], bits[order].astype(np.int64))
    chances = -np.diff(np.exp(-np.arange(bit_count + 1) / _DECAY))
    sizes = np.geomspace(1, 2 * len(members), 256)
    expected = -np.expm1(np.outer(sizes, np.log1p(-chances))).sum(axis=1)
    size_by_count = np.interp(np.arange(bit_count + 1), expected, sizes)
    return np.rint(size_by_count).astype(np.int64)[counts]


def _count_bits(network: Network, level: int, members: Int64s, bits: Int64s) -> Int32s:
    """The distinct bits within `level` of each account. `bits`, one a member, are sorted."""
    bounds = np.searchsorted(bits, np.arange(0, bits.max(initial=0) + _BLOCK + 1, _BLOCK))
    size, threads = len(network.keys), min(thread_count(), len(bounds) - 1)

    def count_share(share: int) -> Int32s:
        held, sent = np.zeros((2, size * _WORDS), np.uint64)
        counts, rounds, reached, senders, changed = np.zeros((5, size + 1), np.int32)
        for block in range(share, len(bounds) - 1, threads):
            own = slice(bounds[block], bounds[block + 1])
            scratch = held, sent, rounds, reached, senders, changed
            _spread(network.targets, level, members[own], bits[own] % _BLOCK, counts, *scratch)
        return np.asarray(counts[:size])

    return np.asarray(np.sum(in_threads(count_share, range(threads)), axis=0, dtype=np.int32))


@kernel
def _spread(
    targets: Neighbours,
    level: int,
    members: Int64s,
    bits: Int64s,
    counts: Int32s,
    held: Keys,
    sent: Keys,
    rounds: Int32s,
    reached: Int32s,
    senders: Int32s,
    changed: Int32s,
) -> None:
    """Add one block's bits to `counts`. `rounds` says when an account last gained a bit."""
    starts, stops, accounts, weights = targets
    reached_count = sender_count = len(members)
    for place, member in enumerate(members):
        held[member * _WORDS + bits[place] // 64] = np.uint64(1) << np.uint64(bits[place] % 64)
        reached[place] = senders[place] = member
        rounds[member] = 1
    for now in range(2, level + 2):
        for place in range(sender_count):
            for word in range(_WORDS):
                sent[_word(place, word)] = held[_word(senders[place], word)]
        changed_count = 0
        for place in range(sender_count):
            for slot in range(starts[senders[place]], stops[senders[place]]):
                if weights[slot] <= 0:
                    continue
                target, gained = accounts[slot], np.uint64(0)
                for word in range(_WORDS):
                    gained |= sent[_word(place, word)] & ~held[_word(target, word)]
                    held[_word(target, word)] |= sent[_word(place, word)]
                # No branches: which way they would go cannot be predicted.
                last = rounds[target]
                reached[reached_count] = changed[changed_count] = target
                reached_count += last == 0
                changed_count += (gained != 0) & (last != now)
                rounds[target] = now if gained else last
        senders, changed, sender_count = changed, senders, changed_count
    for account in reached[:reached_count]:
        rounds[account] = 0
        for word in range(_WORDS):
            counts[account] += _ones(held[_word(account, word)])
            held[_word(account, word)] = 0


@kernel
def _word(row: int, word: int) -> np.uint64:
    """An unsigned index, which numba need not check for wrapping around."""
    return np.uint64(row * _WORDS + word)


@kernel
def _ones(word: np.uint64) -> int:
    """LLVM turns this loop into one population count."""
    count = 0
    while word:
        word &= word - np.uint64(1)
        count += 1
    return count
