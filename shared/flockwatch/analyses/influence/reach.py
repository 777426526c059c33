"""The size of every overlapping cluster, without listing any.

Up to a limit it is a bit-parallel breadth-first search: each account has a bit of its own, the bits
travel towards the roots 512 at a time, and a root's count of bits is its reach. A larger graph gets
probabilistic counting instead. Accounts hash to the bits of one sketch, each bit rarer than the one
before, and the count of set bits gives the logarithm of the reach.
"""

import math
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import polars as pl

from flockwatch.analyses.influence.bitsets import BLOCK, WORDS, empty_rows, pull_bits, push_bits
from flockwatch.analyses.influence.network import Network
from flockwatch.core.arrays import Int32s
from flockwatch.core.keys import mixed_key
from flockwatch.core.settings.influence import InfluenceSettings
from flockwatch.core.threads import in_threads, thread_count

# The work of an exact count is the accounts times the relaying edges, those whose source has an
# audience. This rough limit on it keeps the Higgs data exact.
EXACT_LIMIT = 2 * 10**10

# The blocks of a sketch, by what ranks the roots. For a million accounts, one block has a standard
# error of 13%. Six have 5%, which is worth their time when the estimate decides who is a root.
_SKETCH_BLOCKS = {"audience": 1, "reach": 6}
# From the first bit to the last, the probability falls by a factor of accounts / e^1.5, and of at
# least e^4. So only about e^1.5 accounts hash beyond the sketch, and its last bits stay scarce.
_LOG_HEADROOM, _MIN_LOG_RANGE = 1.5, 4
# The sizes at which the expected count of set bits is computed, to be inverted by interpolation.
_CURVE_POINTS = 256
# Audiences differ greatly in size, so each thread takes several stretches to even out the work.
_STRETCHES_A_THREAD = 4


class Reach(NamedTuple):
    """Each account's cluster size, itself included, or 0 if it has no audience."""

    sizes: Int32s
    error: float  # the relative standard error; 0 if exact


def reach(network: Network, settings: InfluenceSettings, exact_limit: int = EXACT_LIMIT) -> Reach:
    """How many accounts lie within the level of each account."""
    has_audience = network.audience_sizes > 0
    level_one_sizes = network.audience_sizes + has_audience
    relaying = int(network.target_counts[has_audience].sum())
    if settings.level == 1 or relaying == 0:
        return Reach(level_one_sizes, 0)
    members = np.flatnonzero(has_audience | (network.target_counts > 0)).astype(np.int32)
    if len(members) * relaying <= exact_limit:
        return Reach(_count_exactly(network, settings.level) * has_audience, 0)
    sizes, error = _estimate(network, settings.level, members, _SKETCH_BLOCKS[settings.rank])
    return Reach(
        np.clip(sizes, level_one_sizes, len(members)).astype(np.int32) * has_audience, error
    )


def _count_exactly(network: Network, level: int) -> Int32s:
    """An account without targets is in no cluster but its own, and needs no bit."""
    members, targets = np.flatnonzero(network.target_counts), network.targets
    members = members[np.argsort(targets.accounts[targets.starts[members]])]  # alike in a block
    size, blocks = len(network.keys), range(0, len(members), BLOCK)
    threads = min(thread_count(), len(blocks))

    def count_share(share: int) -> Int32s:
        rows = empty_rows(size), empty_rows(size)
        counts, *lists = np.zeros((5, size), np.int32)
        for start in blocks[share::threads]:
            block = members[start : start + BLOCK]
            push_bits(network.targets, level, block, counts, rows, tuple(lists))
        return np.asarray(counts)

    return sum(
        in_threads(count_share, range(threads)), (network.target_counts == 0).astype(np.int32)
    )


def _estimate(network: Network, level: int, members: Int32s, blocks: int) -> Reach:
    """Bits depend on keys alone, so the estimate is the same in any order of arrival."""
    bit_count = blocks * BLOCK
    # The bits from one to another that is e times as rare, such that the last ones stay scarce.
    decay = bit_count / max(math.log(len(members)) - _LOG_HEADROOM, _MIN_LOG_RANGE)
    uniform = (mixed_key(pl.Series(network.keys[members])) + 1.0) / 2.0**64
    block_of, bits = np.divmod((-decay * np.log(uniform)).astype(np.int32), BLOCK)
    del uniform
    counts = np.zeros(len(network.keys), np.int32)
    for block in range(blocks):
        counts += _count_sketch_bits(
            network, level, members[block_of == block], bits[block_of == block]
        )
    probabilities = -np.diff(np.exp(-np.arange(bit_count + 1) / decay))
    sizes = np.geomspace(1, 2 * len(members), _CURVE_POINTS)
    expected = -np.expm1(np.outer(sizes, np.log1p(-probabilities))).sum(axis=1)
    size_by_count = np.rint(np.interp(np.arange(bit_count + 1), expected, sizes)).astype(np.int32)
    return Reach(size_by_count[counts], round(math.sqrt(math.log(2) / decay), 3))


def _count_sketch_bits(network: Network, level: int, members: Int32s, bits: Int32s) -> Int32s:
    """A sketch's bits soon fill the graph, and pulling them is then faster than pushing them."""
    size = len(network.keys)
    old, new = empty_rows(size), empty_rows(size)
    old.reshape(size, WORDS)[members, bits // 64] = np.uint64(1) << (bits % 64).astype(np.uint64)
    bounds = np.linspace(0, size, _STRETCHES_A_THREAD * thread_count() + 1, dtype=int).tolist()
    for _ in range(level):
        if not any(in_threads(partial(pull_bits, network.audience, old, new), pairwise(bounds))):
            break
        old, new = new, old
    del new
    return np.asarray(np.bitwise_count(old).reshape(size, WORDS).sum(axis=1, dtype=np.int32))
