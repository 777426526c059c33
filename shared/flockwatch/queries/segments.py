"""Segments as people read them: named, and cut into groups."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import polars as pl

from flockwatch.analyses.segments.dendrogram import (
    Dendrogram,
    Group,
    as_svg,
    height_of_cut,
    tree_nodes,
)
from flockwatch.analyses.segments.find import Segmentation
from flockwatch.analyses.segments.hierarchy import compare_linkages, cut
from flockwatch.core.arrays import Float64s
from flockwatch.core.errors import NotFoundError
from flockwatch.model.snapshot.lookup import account_names, shown_names
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.queries.segmentation import Question, changed, segment_reach, stored_segments

_NAMED_AFTER = 3  # accounts: as many as fit a label
_LEADERS = 10  # as many as a community lists


@dataclass(frozen=True, repr=False)
class Segments:
    """The answer to a question about a snapshot."""

    snapshot: Snapshot
    question: Question
    found: Segmentation

    def __repr__(self) -> str:
        return f"Segments of an audience of {self.summary['audience']:,}\n{self.segments}"

    @cached_property
    def linkage(self) -> Float64s:
        """SciPy's linkage matrix, whose leaves are the segments."""
        return np.ascontiguousarray(self.found.tables["segment_linkage"].to_numpy(), np.float64)

    @cached_property
    def segments(self) -> pl.DataFrame:
        """segment, name, group, size, audience and leaders (most followed first)."""
        members, settings = self.found.tables["segment_members"], self.question.settings
        listed = (
            members.with_columns(leaders=shown_names(self.snapshot, members["row"]))
            .group_by("segment")
            .agg(pl.col("leaders").head(_LEADERS), size=pl.len())
        )
        segments = self.found.tables["segments"]
        groups = cut(self.linkage, settings.segment_groups, settings.cut_height)[: segments.height]
        name = pl.col("leaders").list.head(_NAMED_AFTER).list.join(", ")
        # Erasure can empty a segment, and different accounts can show the same name.
        unique = pl.when(name.is_not_null() & name.is_unique()).then(name)
        numbered = pl.concat_str(
            name, pl.format("#{}", "segment"), separator=" ", ignore_nulls=True
        )
        return segments.join(listed, on="segment", how="left", maintain_order="left").select(
            "segment",
            name=unique.otherwise(numbered),
            group=pl.Series(groups),
            size=pl.col("size").fill_null(0),
            audience="audience",
            leaders=pl.col("leaders").fill_null([]),
        )

    @cached_property
    def members(self) -> pl.DataFrame:
        """A line an account, by segment and then most followed first."""
        return self._named(self.found.tables["segment_members"])

    def members_of(self, segment: int) -> pl.DataFrame:
        """Most followed first, with those whose second segment it is."""
        return self._named(self.member_rows(segment))

    def member_rows(self, segment: int) -> pl.DataFrame:
        """`members_of`, with a `row` in place of names."""
        if not 0 <= segment < self.segments.height:
            raise NotFoundError(f"no segment {segment}")
        inside = pl.any_horizontal(pl.col("segment", "second_segment") == segment)
        members = self.found.tables["segment_members"].filter(inside)
        return members.sort("followers", descending=True, maintain_order=True)

    @property
    def summary(self) -> dict[str, Any]:
        """Counts, and how the segments were made."""
        groups = self.segments["group"].n_unique()
        return self.found.summary | {"groups": groups, "settings": self.question.settings}

    def cut(self, groups: int | None = None, height: float | None = None) -> Self:
        """The same segments in other groups."""
        settings = changed(self.question.settings, {"segment_groups": groups, "cut_height": height})
        return replace(self, question=replace(self.question, settings=settings))

    def audience(self) -> pl.DataFrame:
        """The ones of the audience-by-segment matrix: account, network and segment."""
        rows, reach = segment_reach(self.snapshot, self.question, self.found)
        members, segments = reach.sorted_indices().nonzero()
        accounts = account_names(self.snapshot, pl.Series(rows[members]))
        return accounts.select("account", "network", segment=pl.Series(segments))

    def compare_linkages(self) -> pl.DataFrame:
        """See `hierarchy.compare_linkages`."""
        return compare_linkages(segment_reach(self.snapshot, self.question, self.found)[1])

    def dendrogram(self) -> Dendrogram:
        """A group is named after the first leader of each of its largest segments."""
        leaves, merges = tree_nodes(self.linkage, self.segments)
        name = pl.col("leaders").list.first().drop_nulls().head(_NAMED_AFTER).str.join(", ")
        groups = self.segments.group_by("group").agg(name, "segment").sort("group").rows()
        height, summary = self.question.settings.cut_height, self.found.summary
        return Dendrogram(
            linkage=summary["linkage"],
            metric=summary["metric"],
            cophenetic=summary["cophenetic"],
            cut_height=height_of_cut(merges) if height is None else height,
            leaves=leaves,
            merges=merges,
            groups=[Group(*group) for group in groups],
        )

    def svg(self) -> str:
        """The dendrogram as a picture."""
        return as_svg(self.dendrogram())

    def _named(self, members: pl.DataFrame) -> pl.DataFrame:
        named = self.segments["name", "group"].rename({"name": "segment_name"})[members["segment"]]
        table = pl.concat(
            [account_names(self.snapshot, members["row"]), members, named], how="horizontal"
        )
        first = ["account", "segment", "second_segment", "group", "segment_name"]
        return table.select(*first, pl.exclude(*first, "row"))


def whole_audience_segments(snapshot: Snapshot) -> Segments:
    """The segments that were made with the snapshot."""
    stored = stored_segments(snapshot)
    return Segments(snapshot, Question(stored.settings), stored)
