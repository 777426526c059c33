"""Breadth-first search from each root: in full (`none`), or where no earlier root was (`first`)."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from flockwatch.analyses.influence.network import Neighbours, Network
from flockwatch.core.arrays import Int32s, kernel

MEMBER_SCHEMA = pl.Schema({"root_row": pl.Int32, "row": pl.Int32, "level": pl.Int32})

# As a level: further than any other.
_UNSEEN = 2**30
# The memberships that are handed over at a time: a rough limit on the work space.
_CHUNK = 1 << 20


def whole_clusters(network: Network, roots: Int32s, level: int) -> pl.DataFrame:
    """Every account within `level` of each root, by rank and level."""
    return _table(_searches(network.audience, len(network.keys), roots, level, False))


def first_clusters(network: Network, roots: Int32s, level: int) -> pl.DataFrame:
    """Each account in the first cluster that holds it, by rank and level."""
    return _table(_searches(network.audience, len(network.keys), roots, level, True))


def reachable(network: Network, account: int, level: int) -> pl.DataFrame:
    """row and level of the accounts whose whole cluster would hold `account`."""
    start = np.array([account], np.int32)
    return _table(_searches(network.targets, len(network.keys), start, level, False)).drop(
        "root_row"
    )


def shortest_chain(network: Network, account: int, root: int, level: int) -> list[int]:
    """From an account at this `level` to the root, by the heaviest interaction at each step."""
    cluster = whole_clusters(network, np.array([root], np.int32), level)
    levels = np.full(len(network.keys), -1, np.int32)
    levels[cluster["row"].to_numpy()] = cluster["level"].to_numpy()
    starts, stops, accounts, weights = network.targets
    chain = [account]
    while levels[chain[-1]] > 0:
        slots = np.arange(starts[chain[-1]], stops[chain[-1]])
        slots = slots[(weights[slots] > 0) & (levels[accounts[slots]] == levels[chain[-1]] - 1)]
        best = np.lexsort((network.keys[accounts[slots]], -weights[slots]))[0]
        chain.append(int(accounts[slots[best]]))
    return chain


def _table(chunks: Iterator[Int32s]) -> pl.DataFrame:
    tables = [pl.DataFrame(dict(zip(MEMBER_SCHEMA, chunk, strict=True))) for chunk in chunks]
    return pl.concat([MEMBER_SCHEMA.to_frame(), *tables])


def _searches(
    neighbours: Neighbours, size: int, roots: Int32s, level: int, exclusive: bool
) -> Iterator[Int32s]:
    levels, queue = np.full((2, size), _UNSEEN, np.int32)
    found = np.empty((len(MEMBER_SCHEMA), size + _CHUNK), np.int32)
    while len(roots):
        done, count = _breadth_first_search(
            neighbours, roots, level, exclusive, levels, queue, found
        )
        roots = roots[done:]
        yield found[:, :count].copy()


@kernel
def _breadth_first_search(
    neighbours: Neighbours,
    roots: Int32s,
    limit: int,
    exclusive: bool,
    levels: Int32s,
    queue: Int32s,
    found: Int32s,
) -> tuple[int, int]:
    """Search from each root while `found` has room. Returns the roots done and the rows found.

    If `exclusive`, `levels` is kept between roots: a search stops wherever an earlier one came as
    near, since all beyond is taken. No account is then passed more than `limit` + 1 times.
    """
    starts, stops, accounts, weights = neighbours
    count = 0
    for done, root in enumerate(roots):
        if count + len(levels) > found.shape[1]:
            return done, count
        if levels[root] == _UNSEEN:
            found[0, count], found[1, count], found[2, count] = root, root, 0
            count += 1
        queue[0], levels[root] = root, 0
        head, tail = 0, 1
        while head < tail and levels[queue[head]] < limit:
            level = levels[queue[head]] + 1
            for slot in range(starts[queue[head]], stops[queue[head]]):
                account = accounts[slot]
                if weights[slot] > 0 and level < levels[account]:
                    if levels[account] == _UNSEEN:
                        found[0, count], found[1, count], found[2, count] = root, account, level
                        count += 1
                    queue[tail], levels[account] = account, level
                    tail += 1
            head += 1
        if not exclusive:
            for place in range(tail):
                levels[queue[place]] = _UNSEEN
    return len(roots), count
