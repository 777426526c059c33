"""Who counts as following whom, and the audience-by-account matrix."""

from typing import NamedTuple, TypeAlias

import numpy as np
from scipy.sparse import csr_array

from flockwatch.arrays import Int32s
from flockwatch.events.kinds import INTERACTIONS, Kind
from flockwatch.graph.graph import Graph, Matrix
from flockwatch.settings.segments import Relation, SegmentSettings

Binary: TypeAlias = "csr_array[np.float32]"  # of ones

KINDS: dict[Relation, tuple[Kind, ...]] = {
    "follows": (Kind.FOLLOW,),
    "replies": (Kind.REPLY, Kind.MENTION),
    "retweets": (Kind.RETWEET,),
    "interactions": INTERACTIONS,
}


class Audience(NamedTuple):
    """`follows[i, j]` is 1 if account `rows[i]` of the audience follows account `kept[j]`."""

    follows: Binary
    rows: Int32s
    kept: Int32s


def chosen_relation(graph: Graph, relation: Relation = "auto") -> Relation:
    """`auto` means follows, unless they are under a tenth of the links."""
    if relation != "auto":
        return relation
    total = sum(links.nnz for links in graph.links.values())
    return "follows" if 10 * graph.links[Kind.FOLLOW].nnz >= total else "interactions"


def relation_links(graph: Graph, relation: Relation = "auto") -> Matrix:
    """The links that stand for following. They may be shared: do not change them."""
    return graph.combined(KINDS[chosen_relation(graph, relation)])


def binary(links: "Matrix | Binary") -> Binary:
    """A one for each link, whatever its weight."""
    ones = np.ones(links.nnz, np.float32)
    return csr_array((ones, links.indices, links.indptr), shape=links.shape)


def follower_counts(links: "Matrix | Binary") -> Int32s:
    """The number of links in each column."""
    return np.bincount(links.indices, minlength=links.shape[1]).astype(np.int32)


def followers_of(links: Matrix, row: int) -> Int32s:
    """The rows that link to `row`."""
    places = np.flatnonzero(links.indices == row)
    return (np.searchsorted(links.indptr, places, side="right") - 1).astype(np.int32)


def followed_by(links: Matrix, row: int) -> Int32s:
    """The rows that `row` links to."""
    return links.indices[links.indptr[row] : links.indptr[row + 1]].astype(np.int32)


def most_followed(counts: Int32s, most: int) -> Int32s:
    """At most `most` places with the highest counts above 0. A tie is kept whole or not at all."""
    bar = np.partition(counts, -most - 1)[-most - 1] if len(counts) > most else 0
    return np.flatnonzero(counts > bar).astype(np.int32)


def active_rows(links: Matrix, among: Int32s | None = None) -> Int32s:
    """Those of `among`, or of everyone, who follow anybody."""
    active = np.diff(links.indptr) > 0
    return (np.flatnonzero(active) if among is None else among[active[among]]).astype(np.int32)


def audience_rows(links: Matrix, among: Int32s | None, settings: SegmentSettings) -> Int32s:
    """The active rows, or a seeded sample of them."""
    rows = active_rows(links, among)
    if settings.audience_sample is not None and settings.audience_sample < len(rows):
        random = np.random.default_rng(settings.audience_seed)
        rows = np.sort(random.choice(rows, settings.audience_sample, replace=False))
    return rows


def select_audience(links: Matrix, among: Int32s | None, settings: SegmentSettings) -> Audience:
    """An audience, and the accounts that it follows most."""
    rows = audience_rows(links, among, settings)
    follows = binary(links)[rows]
    kept = most_followed(follower_counts(follows), settings.max_following)
    return Audience(follows[:, kept], rows, kept)
