"""Segments of any audience in a snapshot, with as little new work as the settings allow."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace

import numpy as np

from flockwatch.analyses.segments.audience import audience_rows
from flockwatch.analyses.segments.find import Segmentation, find_segments, relinked
from flockwatch.analyses.segments.hierarchy import audience_by_segment
from flockwatch.core.arrays import Int32s
from flockwatch.core.errors import InputError, LimitError
from flockwatch.core.settings.segments import MOST_ACCOUNTS, SegmentSettings
from flockwatch.core.sparse import Binary, binary, followers_of
from flockwatch.model.graph.relations import relation_links
from flockwatch.model.snapshot.lookup import community_rows, graph_of
from flockwatch.model.snapshot.snapshot import Snapshot

_TABLES = ("segments", "segment_members", "segment_linkage")


@dataclass(frozen=True)
class Question:
    """Whose follows to segment, and how. With a row and a community: its followers in there."""

    settings: SegmentSettings
    followed_row: int | None = None
    community: int | None = None

    def uncut(self) -> "Question":
        """Without the cut, which changes nothing in a `Segmentation`."""
        return replace(self, settings=replace(self.settings, segment_groups=None, cut_height=None))


def changed(settings: SegmentSettings, changes: Mapping[str, object]) -> SegmentSettings:
    """`settings` with the changes that are not None. A new cut replaces one of the other kind."""
    given = {name: value for name, value in changes.items() if value is not None}
    if given.keys() & {"segment_groups", "cut_height"}:
        given = {"segment_groups": None, "cut_height": None} | given
    if unknown := sorted(given.keys() - asdict(settings).keys()):
        raise InputError(f"no such setting of segments: {', '.join(unknown)}")
    result = replace(settings, **given)  # type: ignore[arg-type]
    result.check_segments()
    return result


def stored_segments(snapshot: Snapshot) -> Segmentation:
    """The segments of the whole audience that were made with the snapshot."""
    tables = {name: snapshot.tables[name] for name in _TABLES}
    return Segmentation(tables, snapshot.info.summary["segments"])


def segments_of(snapshot: Snapshot, question: Question, most: int = MOST_ACCOUNTS) -> Segmentation:
    """Stored segments if they answer the question; else new ones, of at most `most` accounts."""
    settings = question.settings
    if "segments" in snapshot.info.summary:
        stored = stored_segments(snapshot)
        if Question(stored.settings).uncut() == question.uncut():
            return stored
        linked = replace(stored.settings, linkage=settings.linkage, metric=settings.metric)
        if Question(linked).uncut() == question.uncut():
            return relinked(stored, segment_reach(snapshot, question, stored)[1], settings)
    if settings.max_following > most:
        raise LimitError(
            f"a request segments at most {most:,} accounts: lower max_following, "
            "or use `flockwatch segments`"
        )
    return find_segments(graph_of(snapshot), settings, _among(snapshot, question))


def segment_reach(
    snapshot: Snapshot, question: Question, found: Segmentation
) -> tuple[Int32s, Binary]:
    """The rows of the audience, and the audience-by-segment matrix."""
    links = relation_links(graph_of(snapshot), question.settings.relation)
    rows = audience_rows(links, _among(snapshot, question), question.settings)
    members = found.tables["segment_members"].fill_null(-1)
    kept, segment, second = (members[c].to_numpy() for c in ("row", "segment", "second_segment"))
    follows, count = binary(links)[:, kept][rows], found.tables["segments"].height
    return rows, audience_by_segment(follows, segment, second, count)


def _among(snapshot: Snapshot, question: Question) -> Int32s | None:
    members = None if question.community is None else community_rows(snapshot, question.community)
    if question.followed_row is None:
        return members
    links = relation_links(graph_of(snapshot), question.settings.relation)
    followers = followers_of(links, question.followed_row)
    return followers if members is None else np.intersect1d(members, followers)
