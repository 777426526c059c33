"""Which new groups continue which old ones, and what became of the others."""

from dataclasses import dataclass

import numpy as np

from flockwatch.analyses.communities.remembered import NamedCommunities
from flockwatch.core.arrays import Int32s
from flockwatch.core.continuity import Matching
from flockwatch.core.labels import totals

# An old and a new group are the same only if they share this much of the smaller one, so that a few
# stray members carry no id. It is a rough figure.
_MIN_OVERLAP = 0.25
# A move has this share of the group that it leaves, and so many accounts. Both are rough figures.
_MOVE_SHARE, LEAST_CHANGE = 0.1, 10


@dataclass(frozen=True)
class Lineage:
    """Old groups are known by id, new ones by label. Each `(from, to, accounts)` is a flow."""

    ids: Int32s  # of each new group
    next_id: int  # an id never goes to another group
    merges: list[tuple[int, int, int]]  # most of a group that has ended went to another
    splits: list[tuple[int, int, int]]  # most of a new group came from an old one
    moves: list[tuple[int, int, int]]  # any other large part of a group went to another


def trace_lineage(
    before: Int32s,
    old_sizes: dict[int, int],
    labels: Int32s,
    next_id: int,
    named: NamedCommunities | None = None,
) -> Lineage:
    """Ids for `labels`, given each account's id `before`; the largest new group gets the lowest.

    An id lasts when an old and a new group each share more with the other than with any third.
    The id of a `named` community also waits for its members to come back.
    """
    matching, sizes = Matching(before, labels), totals(labels)
    old, new, counts = matching.old, matching.new, matching.counts
    earlier = np.array([old_sizes[group] for group in old.tolist()])
    successors, predecessors = matching.successor_lines(), matching.predecessor_lines()
    matched = matching.mutual_lines()
    matched = matched[counts[matched] >= _MIN_OVERLAP * np.minimum(earlier, sizes[new])[matched]]
    continued = {(int(old[line]), int(new[line])): int(counts[line]) for line in matched}
    heirs = named.heirs(continued) if named else {label: id for id, label in continued}
    by_size = np.argsort(-sizes, kind="stable")
    ids, next_id = matching.assign_ids(matched[:0], by_size[~np.isin(by_size, [*heirs])], next_id)
    ids[[*heirs]] = [*heirs.values()]
    flows = np.column_stack([old, ids[new], counts])
    merges = successors[((2 * counts >= earlier) & ~np.isin(old, ids))[successors]]
    splits = predecessors[((2 * counts >= sizes[new]) & (old != ids[new]))[predecessors]]
    large = counts >= np.maximum(_MOVE_SHARE * earlier, LEAST_CHANGE)
    moves = np.setdiff1d(np.flatnonzero(large & (old != ids[new])), np.append(merges, splits))
    return Lineage(
        ids.astype(np.int32),
        next_id,
        merges=[tuple(flow) for flow in flows[np.sort(merges)].tolist()],
        splits=[tuple(flow) for flow in flows[np.setdiff1d(splits, merges)].tolist()],
        moves=[tuple(flow) for flow in flows[moves].tolist()],
    )
