"""An influence cluster as a tree, pruned to its thickest branches."""

from heapq import heappop, heappush
from typing import Any, NamedTuple

import numpy as np

from flockwatch.analyses.influence.forest import Forest
from flockwatch.core.arrays import Int32s, Int64s

DEFAULT_BRANCHES = 36  # as many as the tree can label on one screen
_FIRST_FORK, _LATER_FORKS = 3, 12  # `most` divided by these is how many branches leave a node


class Members(NamedTuple):
    """A copy of one cluster, in order of row."""

    rows: Int32s
    levels: Int32s
    via: Int32s

    @classmethod
    def of(cls, forest: Forest, root: int) -> Members:
        """The root is at level 0, even where a higher-ranked cluster has taken it."""
        inside = forest.root == root
        inside[root] = True
        rows = np.flatnonzero(inside).astype(np.int32)
        return cls(rows, np.where(rows == root, 0, forest.level[rows]), forest.via[rows])


def pruned_tree(members: Members, most: int) -> tuple[list[int], list[dict[str, Any]], list[int]]:
    """The rows that most members are reached through, their nodes, and the size of each level."""
    rows, levels, via = members
    above = np.searchsorted(rows, via).clip(max=len(rows) - 1)
    above[(rows[above] != via) | (levels[above] >= levels)] = levels.argmin()
    sizes = np.ones(len(rows), np.int64)
    for level in range(levels.max(), 0, -1):
        np.add.at(sizes, above[levels == level], sizes[levels == level])
    places = {member: place for place, member in enumerate(_thickest(above, sizes, most))}
    nodes = [
        {
            "above": places[above[member]] if place else None,
            "level": int(levels[member]),
            "size": int(sizes[member]),
        }
        for member, place in places.items()
    ]
    return rows[list(places)].tolist(), nodes, np.bincount(levels).tolist()


def _thickest(above: Int64s, sizes: Int64s, most: int) -> list[int]:
    """The largest first, each after its parent; no fork may take all the room."""
    root = int(sizes.argmax())
    kept: list[int] = []
    waiting = [(0, root)]
    while waiting and len(kept) < most:
        kept.append(member := heappop(waiting)[1])
        below = np.flatnonzero(above == member)
        below = below[sizes[below] < sizes[member]]
        fork = -(-most // (_FIRST_FORK if member == root else _LATER_FORKS))
        for child in below[np.argsort(-sizes[below], kind="stable")[:fork]].tolist():
            heappush(waiting, (-int(sizes[child]), child))
    return kept
