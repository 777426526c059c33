"""Arithmetic on labels: an array with each node's group, numbered from 0, or -1 for none."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from flockwatch.core.arrays import Bools, Float64s, Int32s, Int64s, kernel


class Overlaps(NamedTuple):
    """How many nodes each pair of groups from two labellings shares, if any."""

    first: Int32s
    second: Int32s
    counts: Int32s


def totals(labels: Int32s, values: Float64s | Int32s | Bools | None = None) -> Float64s:
    """The sum of `values`, or the number of nodes, for each label."""
    sums = np.zeros(labels.max(initial=-1) + 2)  # the last place takes label -1
    _add_up(sums, labels, values)
    return sums[:-1]


@kernel
def _add_up(sums: Float64s, labels: Int32s, values: Float64s | Int32s | Bools | None) -> None:
    for node in range(len(labels)):
        sums[labels[node]] += 1 if values is None else values[node]


def grouped(labels: Int32s) -> tuple[Int32s, Int32s]:
    """Where each label starts, and the labelled nodes in the order of their labels."""
    nodes = np.flatnonzero(labels >= 0).astype(np.int32)
    shape = (int(labels.max(initial=-1)) + 1, len(labels))
    membership = csr_array((np.ones(len(nodes), np.bool_), (labels[nodes], nodes)), shape)
    return membership.indptr, membership.indices


def relabelled(labels: Int32s, new: Int32s) -> Int32s:
    """`new[labels]`, where -1 stays."""
    return np.append(new, -1).astype(np.int32)[labels]


def renumbered(labels: Int32s) -> Int32s:
    """The same groups, numbered without gaps."""
    return relabelled(labels, np.cumsum(totals(labels) > 0, dtype=np.int32) - 1)


def members_of(labels: Int32s, chosen: Bools) -> Bools:
    """Whether each node is in one of the `chosen` groups."""
    return np.append(chosen, False)[labels]


def mostly(labels: Int32s, marked: Bools) -> Bools:
    """Whether each node is in a group of which more than half is `marked`."""
    return members_of(labels, 2 * totals(labels, marked) > totals(labels))


def overlaid(labels: Int32s, finer: Int32s) -> Int32s:
    """`finer` where it gives a label, and `labels` elsewhere, as different groups."""
    return renumbered(np.where(finer >= 0, finer + labels.max(initial=-1) + 1, labels))


def parents_of(subgroups: Int32s, labels: Int32s) -> Int32s:
    """The group that each subgroup lies in, for subgroups that cross no border."""
    parents = np.full(subgroups.max(initial=-1) + 2, -1, np.int32)
    parents[subgroups] = labels
    return parents[:-1]


def overlaps(first: Int32s, second: Int32s) -> Overlaps:
    """The contingency table of the nodes that both label."""
    both = (first >= 0) & (second >= 0)
    width = int(second.max(initial=0)) + 1
    codes = first[both].astype(np.int64) * width + second[both]
    if (int(first.max(initial=0)) + 1) * width <= len(codes):  # counting beats sorting
        pairs = np.flatnonzero(table := np.bincount(codes))
        counts = table[pairs]
    else:
        pairs, counts = np.unique(codes, return_counts=True)
    return Overlaps(*(column.astype(np.int32) for column in (*divmod(pairs, width), counts)))


def intersected(first: Int32s, second: Int32s) -> Int32s:
    """A group for each pair of labels that occurs, in which -1 counts as a label."""
    codes = (first + np.int64(1)) * (second.max(initial=0) + 2) + second
    return np.unique(codes, return_inverse=True)[1].astype(np.int32)


def adjusted_rand_index(first: Int32s, second: Int32s) -> float:
    """Over the nodes that both label; 0 if either has only one group."""
    shared = overlaps(first, second)
    counts = shared.counts.astype(np.float64)
    sizes = counts, totals(shared.first, counts), totals(shared.second, counts), counts.sum()
    both, one, other, pairs = (float(np.sum(size * (size - 1))) for size in sizes)
    chance = one * other / max(pairs, 1)
    return (both - chance) / max((one + other) / 2 - chance, 1)


def strongest(labels: Int32s, strengths: Float64s | Int32s) -> Int64s:
    """For each label that occurs, the place of its greatest strength; the first of equals."""
    order = np.lexsort((-strengths, labels))
    return order[np.flatnonzero(np.diff(labels[order], prepend=-2))]


def largest_first(labels: Int32s) -> Int32s:
    """The labels in use, most frequent first, then in order of appearance."""
    used, first, counts = np.unique(labels, return_index=True, return_counts=True)
    return used[np.lexsort((first, -counts))]


def numbered_by_size(labels: Int32s) -> Int32s:
    """The same partition, numbered from 0 in the order of `largest_first`."""
    order = largest_first(labels)
    numbers = np.zeros(labels.max(initial=0) + 1, np.int32)
    numbers[order] = np.arange(len(order))
    return numbers[labels]
