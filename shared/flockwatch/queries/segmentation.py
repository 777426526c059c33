"""Segments of any audience in a snapshot, with as little new work as the settings allow."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace

import numpy as np

from flockwatch.analyses.segments.audience import audience_rows
from flockwatch.analyses.segments.find import Segmentation, find_segments, relinked
from flockwatch.analyses.segments.hierarchy import audience_by_segment
from flockwatch.core import sparse
from flockwatch.core.arrays import Int32s
from flockwatch.core.errors import InputError, LimitError
from flockwatch.core.settings.segments import MAX_ACCOUNTS, SegmentSettings
from flockwatch.core.sparse import Binary, binary
from flockwatch.model.graph.relations import relation_links
from flockwatch.model.snapshot.lookup import community_rows, find_account, graph_of
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.pipeline.parts.segments import TABLES
from flockwatch.queries.results import settings_of


@dataclass(frozen=True)
class Question:
    """Whose follows to segment, and how. With a row and a community: its followers in there."""

    settings: SegmentSettings
    followed_row: int | None = None
    community: int | None = None

    def uncut(self) -> Question:
        """Without the cut, which changes nothing in a `Segmentation`."""
        return replace(self, settings=replace(self.settings, segment_groups=None, cut_height=None))


def question_about(
    snapshot: Snapshot,
    changes: Mapping[str, object],
    followers_of: str | None = None,
    network: str | None = None,
    community: int | None = None,
) -> Question:
    """The question as a user puts it. It starts from the settings that shaped the snapshot."""
    if "segments" in snapshot.info.summary:
        own = stored_segments(snapshot).settings
    else:
        shaping = settings_of(snapshot.info)
        own = SegmentSettings(**{f.name: getattr(shaping, f.name) for f in fields(SegmentSettings)})
    row = None if followers_of is None else find_account(snapshot, followers_of, network)
    return Question(changed(own, changes), row, community)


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
    tables = {name: snapshot.tables[name] for name in TABLES}
    return Segmentation(tables, snapshot.info.summary["segments"])


def segments_of(snapshot: Snapshot, question: Question, most: int = MAX_ACCOUNTS) -> Segmentation:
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
    followers = sparse.followers_of(links, question.followed_row)
    return followers if members is None else np.intersect1d(members, followers)
