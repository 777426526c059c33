"""Kernels that move blocks of bits along edges. An account's block is a row of WORDS words."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from flockwatch.analyses.influence.network import Neighbours
from flockwatch.core.arrays import Int32s, Int64s, Keys, kernel
from flockwatch.core.prefetch import AHEAD, prefetch

# Eight words of 64 bits fill one cache line, so a block costs one read from memory.
WORDS = 8
BLOCK = 64 * WORDS


def empty_rows(size: int) -> Keys:
    """A block of zeros for each account, each in one cache line.

    Without the alignment, estimating reach on 10 million edges takes 1.7 times as long.
    """
    words = np.zeros((size + 1) * WORDS, np.uint64)
    return words[-words.ctypes.data // 8 % WORDS :][: size * WORDS]


@kernel
def pull_bits(audience: Neighbours, old: Keys, new: Keys, owners: tuple[int, int]) -> bool:
    """Give a range of owners their old bits and their audience's. Returns whether any gained."""
    starts, stops, accounts, weights = audience
    gained = False
    for owner in range(owners[0], owners[1]):
        _merge(new, owner, old, owner)
        for slot in range(starts[owner], stops[owner]):
            # Saves a fifth of the time on 10 million edges, and nothing on 1 million.
            prefetch(old, WORDS * accounts[min(slot + AHEAD, len(accounts) - 1)])
            gained |= _merge(new, owner, old, accounts[slot] if weights[slot] > 0 else owner)
    return gained


@kernel
def push_bits(
    targets: Neighbours,
    level: int,
    members: Int64s,
    counts: Int32s,
    rows: tuple[Keys, Keys],
    lists: tuple[Int32s, ...],
) -> None:
    """Add to `counts` how many of a block of members lie within `level` of each account.

    Only accounts that gained a bit send on. `rows` and `lists` are work space, given as zeros.
    """
    starts, stops, accounts, weights = targets
    (held, sent), (last_gain, reached, senders, gainers) = rows, lists
    reached_count = sender_count = len(members)
    for place, member in enumerate(members):
        held[member * WORDS + place // 64] = np.uint64(1) << np.uint64(place % 64)
        reached[place] = senders[place] = member
        last_gain[member] = -1
    for step in range(1, level + 1):
        for place in range(sender_count):
            for word in range(WORDS):
                sent[place * WORDS + word] = held[np.int64(senders[place]) * WORDS + word]
        gainer_count = 0
        for place in range(sender_count):
            for slot in range(starts[senders[place]], stops[senders[place]]):
                target = accounts[slot]
                if weights[slot] > 0 and _merge(held, target, sent, place):
                    if last_gain[target] == 0:
                        reached[reached_count] = target
                        reached_count += 1
                    if last_gain[target] != step:
                        gainers[gainer_count], last_gain[target] = target, step
                        gainer_count += 1
        senders, gainers, sender_count = gainers, senders, gainer_count
    for account in reached[:reached_count]:
        last_gain[account] = 0
        for word in range(account * WORDS, (account + 1) * WORDS):
            counts[account] += _popcount(held[word])
            held[word] = 0


@kernel
def _popcount(word: np.uint64) -> int:
    count = 0
    while word:
        word &= word - np.uint64(1)
        count += 1
    return count


@intrinsic
def _vector_or(typing: Any, into: Any, row: Any, source: Any, source_row: Any) -> Any:
    """`into[row] |= source[source_row]`, and whether that set a bit.

    Written as one vector operation, because numba does not vectorise so short a loop. With the
    loop, counting or estimating reach takes 1.2 to 1.4 times as long.
    """

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        block, mask = ir.VectorType(ir.IntType(64), WORDS), ir.IntType(WORDS)

        def address(place: int) -> Any:
            array = context.make_array(signature.args[place])(context, builder, values[place])
            return builder.gep(builder.bitcast(array.data, block.as_pointer()), [values[place + 1]])

        before = builder.load(address(0), align=8)
        after = builder.or_(before, builder.load(address(2), align=8))
        builder.store(after, address(0), align=8)
        changed_words = builder.bitcast(builder.icmp_unsigned("!=", before, after), mask)
        return builder.icmp_unsigned("!=", changed_words, mask(0))

    return types.boolean(into, types.int64, source, types.int64), generate


_merge: Any = _vector_or  # kernels call it without its first argument
