"""From a graph to its segments and their dendrogram."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
import polars as pl

from flockwatch.analyses.segments import normalised, paper
from flockwatch.analyses.segments.assignment import Assignment, assign
from flockwatch.analyses.segments.audience import select_audience
from flockwatch.analyses.segments.distances import column_distances
from flockwatch.analyses.segments.hierarchy import audience_by_segment, cophenetic, link
from flockwatch.core.arrays import Int32s
from flockwatch.core.blas import single_threaded
from flockwatch.core.settings.segments import SegmentSettings
from flockwatch.core.sparse import Binary, follower_counts
from flockwatch.model.graph.graph import Graph
from flockwatch.model.graph.relations import chosen_relation, relation_links

_LINKAGE = {"left": pl.Int32, "right": pl.Int32, "height": pl.Float64, "size": pl.Int32}


@dataclass(frozen=True)
class Segmentation:
    """What a snapshot keeps of its segments."""

    # segments: segment, audience (those who follow any of its accounts).
    # segment_members: row, segment, second_segment, followers (in the audience), distance.
    # segment_linkage: SciPy's linkage matrix as left, right, height, size.
    tables: dict[str, pl.DataFrame]
    summary: dict[str, Any]

    @property
    def settings(self) -> SegmentSettings:
        """Those that it was made with."""
        return SegmentSettings(**self.summary["settings"])


def find_segments(
    graph: Graph, settings: SegmentSettings, among: Int32s | None = None
) -> Segmentation:
    """Cluster the most followed accounts by who follows them, and relate the clusters in a tree.

    Both recipes are k-means, which minimises the sum of squared distances to the centres. They
    differ in the points. `paper` takes the rows of the accounts' covariance matrix, as does the
    article on clustering Twitter handles that docs/segments.md describes. `normalised` takes unit
    vectors in a regularised spectral embedding. The segments are then clustered agglomeratively by
    their audiences.

    `among` holds the rows of the audience; by default it is everyone who follows anybody. Returns
    the members, the segments and SciPy's linkage matrix as tables, with a summary.
    """
    settings.check_segments()
    follows, rows, kept = select_audience(relation_links(graph, settings.relation), among, settings)
    segment, second, distance = cluster_accounts(follows, settings)
    members = pl.DataFrame(
        {
            "row": kept,
            "segment": segment,
            "second_segment": pl.Series(second).replace(-1, None),
            "followers": follower_counts(follows),
            "distance": distance,
        }
    ).filter(pl.col("segment") >= 0)
    incidence = audience_by_segment(follows, segment, second, int(segment.max(initial=-1)) + 1)
    hierarchy = _hierarchy_of(incidence, settings)
    members = members.sort("segment", "followers", "row", descending=[False, True, False])
    summary = {
        "relation": chosen_relation(graph, settings.relation),
        "audience": len(rows),
        "accounts": members.height,
        "unplaced": len(kept) - members.height,
    }
    return Segmentation(
        {"segment_members": members, **hierarchy.tables}, summary | hierarchy.summary
    )


def relinked(found: Segmentation, incidence: Binary, settings: SegmentSettings) -> Segmentation:
    """The same segments under another linkage, given their audience-by-segment matrix."""
    hierarchy = _hierarchy_of(incidence, settings)
    return Segmentation(found.tables | hierarchy.tables, found.summary | hierarchy.summary)


def cluster_accounts(follows: Binary, settings: SegmentSettings) -> Assignment:
    """The segments of the columns; -1 for one that shares no audience with any segment."""
    width = follows.shape[1]
    whole = Assignment(np.full(width, -1, np.int32), np.full(width, -1, np.int32), np.zeros(width))
    if not width:
        return whole
    count, share, tie = settings.segments, settings.explained_variance, settings.near_tie
    if count is None and (share is not None or settings.recipe == "paper"):
        share = paper.EXPLAINED_VARIANCE if share is None else share
        count = paper.count_by_variance(follows, share, settings.max_segments)
    if count and settings.recipe == "paper":
        distances = paper.covariance_distances(follows, count)
        return assign(distances, paper.NEAR_TIE if tie is None else tie)
    with single_threaded():
        most = count or settings.max_segments
        spectrum, chance = normalised.similarity_spectrum(follows, most, settings.audience_seed)
        count = count or normalised.count_by_signal(spectrum.values, chance)
        points, placed = normalised.directions(spectrum, count)
        if len(points):
            distances = normalised.centre_distances(points, count)
            found = assign(distances, normalised.NEAR_TIE if tie is None else tie)
            whole.segment[placed], whole.second[placed], whole.distance[placed] = found
    return whole


def _hierarchy_of(incidence: Binary, settings: SegmentSettings) -> Segmentation:
    """The dendrogram of the columns of an audience-by-segment matrix."""
    count = incidence.shape[1]
    method, metric = settings.method_and_metric()
    distances = column_distances(incidence, [metric])[metric]
    tree = link(distances, method)
    segments = {"segment": np.arange(count, dtype=np.int32), "audience": follower_counts(incidence)}
    tables = {
        "segments": pl.DataFrame(segments),
        "segment_linkage": pl.DataFrame(dict(zip(_LINKAGE, tree.T, strict=True))).cast(
            pl.Schema(_LINKAGE)
        ),
    }
    summary = {
        "segments": count,
        "linkage": method,
        "metric": metric,
        "cophenetic": cophenetic(tree, distances),
        "settings": {one.name: getattr(settings, one.name) for one in fields(SegmentSettings)},
    }
    return Segmentation(tables, summary)
