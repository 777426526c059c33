"""Matches the groups of a partition to those of an earlier one, so that their ids last."""

import numpy as np

from flockwatch.core.arrays import Int32s, Int64s
from flockwatch.core.labels import overlaps, strongest


class Matching:
    """The contingency table of old ids and new labels, with a line for each pair that overlaps.

    `before` and `labels` give each member's old and new group, or -1. Of equal overlaps, the one
    with the lower id or label counts as the larger.
    """

    def __init__(self, before: Int32s, labels: Int32s) -> None:
        self.old, self.new, self.counts = overlaps(before, labels)
        self._group_count = int(labels.max(initial=-1)) + 1

    def successor_lines(self) -> Int64s:
        """For each old group, the line of the new group that took most of its members."""
        return strongest(self.old, self.counts)

    def predecessor_lines(self) -> Int64s:
        """For each new group, the line of the old group that gave it most members."""
        return strongest(self.new, self.counts)

    def mutual_lines(self) -> Int64s:
        """The lines that are both."""
        return np.intersect1d(self.successor_lines(), self.predecessor_lines())

    def predecessors(self) -> Int32s:
        """For each label, the old group that gave it most members, or -1 if none gave any."""
        return self.old_ids(self.predecessor_lines())

    def assign_ids(self, matched: Int64s, order: Int64s, next_id: int) -> tuple[Int64s, int]:
        """An id for each label, and the next free id. No id is ever used twice.

        The groups on the `matched` lines keep their old ids. The other labels in `order` get new
        ids, in that order.
        """
        ids = self.old_ids(matched).astype(np.int64)
        unmatched = order[ids[order] < 0]
        ids[unmatched] = next_id + np.arange(len(unmatched))
        return ids, next_id + len(unmatched)

    def old_ids(self, lines: Int64s) -> Int32s:
        """For each label, the old group on one of these lines, or -1."""
        ids = np.full(self._group_count, -1, np.int32)
        ids[self.new[lines]] = self.old[lines]
        return ids


def twins(before: Int32s, labels: Int32s) -> Int32s:
    """For each label, the old group with which it shares more than either does with any third."""
    matching = Matching(before, labels)
    return matching.old_ids(matching.mutual_lines())


def lasting_ids(groups: Int64s, before: Int64s, next_id: int) -> tuple[Int64s, int]:
    """The id of each member's group, and the next free id. `before` is its old id, or -1.

    An old id goes to the group with most of its members; a group that is offered several takes the
    one with most, then the oldest. Other groups get new ids, in the order of their numbers.
    """
    matching = Matching(before.astype(np.int32), groups.astype(np.int32))
    offers = matching.successor_lines()
    taken = offers[strongest(matching.new[offers], matching.counts[offers])]
    ids, next_id = matching.assign_ids(taken, np.flatnonzero(np.bincount(groups)), next_id)
    return ids[groups], next_id
