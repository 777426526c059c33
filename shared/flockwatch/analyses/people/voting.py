"""Aligns partitions with a reference, and lets them vote."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.optimize import linear_sum_assignment

from flockwatch.core.arrays import Bools, Float64s, Int64s
from flockwatch.core.settings.people import Voting

# In cumulative voting, a cluster that cuts across topics loses its say by this power: one that is
# split evenly between two keeps a sixteenth.
_NESTING_POWER = 4
# Far less than a vote, and added to the reference's topic so that a tie goes to it.
_TIE_BREAK = 1e-6


def confusion(left: Int64s, right: Int64s, shape: tuple[int, int]) -> Int64s:
    """[i, j] -> how many are in cluster i on the left and in cluster j on the right."""
    return np.bincount(left * shape[1] + right, minlength=shape[0] * shape[1]).reshape(shape)


def paired(overlap: Int64s) -> Int64s:
    """The column of each row in the heaviest one-to-one pairing (Hungarian method), or -1."""
    rows, columns = linear_sum_assignment(overlap, maximize=True)
    partners = np.full(len(overlap), -1)
    partners[rows] = np.where(overlap[rows, columns] > 0, columns, -1)
    return partners


@dataclass(frozen=True)
class Alignment:
    """How the clusters of one partition stand to the reference's topics."""

    topics: Int64s  # of each cluster: its partner, or else the topic that it overlaps most
    seen: Bools  # for each topic, whether any cluster stands for it
    shares: Float64s  # [cluster, topic] -> their overlap, as a weighted share of the smaller

    @classmethod
    def of(cls, overlap: Int64s) -> Self:
        """From the confusion matrix of clusters and topics."""
        partners = paired(overlap)
        topics = np.where(partners >= 0, partners, overlap.argmax(axis=1))
        smaller = np.minimum.outer(overlap.sum(axis=1), overlap.sum(axis=0))
        shares = overlap / smaller.clip(1)
        # A cluster that neither lies within a topic nor holds whole ones says little of any.
        nested = (overlap * shares).sum(axis=1) / overlap.sum(axis=1).clip(1)
        # Nor should the many fine partitions, which err alike, outvote the few near the reference.
        both = (overlap**2).sum()
        jaccard = both / (
            (overlap.sum(axis=0) ** 2).sum() + (overlap.sum(axis=1) ** 2).sum() - both
        )
        seen = np.isin(np.arange(overlap.shape[1]), topics)
        return cls(topics, seen, shares * nested[:, None] ** _NESTING_POWER * jaccard**2)


def vote(
    partitions: Sequence[Int64s], alignments: Sequence[Alignment], reference: Int64s, rule: Voting
) -> tuple[Int64s, Float64s]:
    """Each person's topic, or -1 if no majority was found, and the share of votes that agree.

    A partition too coarse to have the person's topic in the reference casts no whole vote.
    """
    people = np.arange(len(reference))
    whole, shared = np.zeros((2, len(reference), len(alignments[0].seen)))
    for clusters, alignment in zip(partitions, alignments, strict=True):
        whole[people, alignment.topics[clusters]] += alignment.seen[reference]
        shared += alignment.shares[clusters]
    votes = (shared if rule == "cumulative" else whole).copy()
    votes[people, reference] += _TIE_BREAK
    topics = votes.argmax(axis=1)
    agreement = whole[people, topics] / whole.sum(axis=1).clip(1)
    return np.where((rule == "majority") & (agreement <= 0.5), -1, topics), agreement
