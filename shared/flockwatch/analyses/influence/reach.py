"""The size of every overlapping cluster, without listing any.

Each account is given a bit, and the bits travel towards the roots, 512 at a time. With a bit of
its own for each account, a root's count of bits is its reach. A large graph shares a few blocks of
bits instead, each bit rarer than the one before, and the count gives the logarithm of the reach.
"""

import math
from functools import partial
from typing import NamedTuple

import numpy as np
import polars as pl

from flockwatch.analyses.influence.bitsets import BLOCK, WORDS, empty_rows, gather, spread
from flockwatch.analyses.influence.network import Network
from flockwatch.core.arrays import Int32s, Int64s
from flockwatch.core.keys import mixed_key
from flockwatch.core.settings.influence import InfluenceSettings
from flockwatch.core.threads import in_threads, thread_count

# The most accounts times relaying edges (those whose source has an audience) counted exactly.
EXACT_LIMIT = 2 * 10**10

_SHARED_BLOCKS = {"audience": 1, "reach": 6}  # more when the estimate decides who is a root


class Reach(NamedTuple):
    """Each account's cluster size, itself included, or 0 if it has no audience."""

    sizes: Int32s
    error: float  # the relative standard error; 0 if exact


def reach(network: Network, settings: InfluenceSettings, exact_limit: int = EXACT_LIMIT) -> Reach:
    """How many accounts lie within the level of each account."""
    heads = network.audience_sizes > 0
    stars = network.audience_sizes + heads
    relaying = int(network.target_counts[heads].sum())
    if settings.level == 1 or relaying == 0:
        return Reach(stars, 0)
    members = np.flatnonzero(heads | (network.target_counts > 0))
    if len(members) * relaying <= exact_limit:
        return Reach(_count(network, settings.level) * heads, 0)
    sizes, error = _estimate(network, settings.level, members, _SHARED_BLOCKS[settings.rank])
    return Reach(np.clip(sizes, stars, len(members)).astype(np.int32) * heads, error)


def _count(network: Network, level: int) -> Int32s:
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
            spread(network.targets, level, block, counts, rows, tuple(lists))
        return np.asarray(counts)

    return sum(
        in_threads(count_share, range(threads)), (network.target_counts == 0).astype(np.int32)
    )


def _estimate(network: Network, level: int, members: Int64s, blocks: int) -> Reach:
    """Bits depend on keys alone, so the estimate is the same in any order of arrival."""
    bit_count = blocks * BLOCK
    # The bits from one to another that is e times as rare, such that the last ones stay scarce.
    decay = bit_count / max(math.log(len(members)) - 1.5, 4)
    uniform = (mixed_key(pl.Series(network.keys[members])) + 1.0) / 2.0**64
    block_of, bits = np.divmod((-decay * np.log(uniform)).astype(np.int64), BLOCK)
    counts = np.zeros(len(network.keys), np.int64)
    for block in range(blocks):
        counts += _count_shared(network, level, members[block_of == block], bits[block_of == block])
    chances = -np.diff(np.exp(-np.arange(bit_count + 1) / decay))
    sizes = np.geomspace(1, 2 * len(members), 256)
    expected = -np.expm1(np.outer(sizes, np.log1p(-chances))).sum(axis=1)
    size_by_count = np.rint(np.interp(np.arange(bit_count + 1), expected, sizes)).astype(np.int32)
    return Reach(size_by_count[counts], round(math.sqrt(math.log(2) / decay), 3))


def _count_shared(network: Network, level: int, members: Int64s, bits: Int64s) -> Int64s:
    """Shared bits soon fill the graph, and gathering them is then faster than sending them."""
    size = len(network.keys)
    old, new = empty_rows(size), empty_rows(size)
    old[members * WORDS + bits // 64] = np.uint64(1) << (bits % 64).astype(np.uint64)
    stretches = np.array_split(np.arange(size), 4 * thread_count())
    for _ in range(level):
        if not any(in_threads(partial(gather, network.audience, old, new), stretches)):
            break
        old, new = new, old
    return np.asarray(np.bitwise_count(old).reshape(size, WORDS).sum(axis=1, dtype=np.int64))
