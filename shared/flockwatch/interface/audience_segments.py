"""Segments of some files, tables or a snapshot."""

from dataclasses import fields

from flockwatch.readers.options import ReadOptions
from flockwatch.segments.query import Question, changed, segments_of, stored_segments
from flockwatch.segments.readable import Segments
from flockwatch.settings import Settings
from flockwatch.settings.segments import SegmentSettings
from flockwatch.snapshot.build import build_snapshot
from flockwatch.snapshot.lookup import find_account
from flockwatch.snapshot.snapshot import Snapshot
from flockwatch.sources import Given, Sources


def audience_segments(
    source: Given | Snapshot,
    *,
    followers_of: str | None = None,
    network: str | None = None,
    community: int | None = None,
    type: str | None = None,
    **settings: object,
) -> Segments:
    """Group the accounts that an audience follows most: everyone, some followers or a community."""
    loaded = Settings.load(**settings)
    if not isinstance(source, Snapshot):
        sources = Sources(source, ReadOptions(type=type))
        return segment_sources(sources, loaded, followers_of, network, community)
    given = {name: getattr(loaded, name) for name, value in settings.items() if value is not None}
    chosen = changed(stored_segments(source).settings, given)
    return _answer(source, chosen, followers_of, network, community)


def segment_sources(
    sources: Sources,
    settings: Settings,
    followers_of: str | None,
    network: str | None,
    community: int | None,
) -> Segments:
    """`audience_segments` with its arguments already gathered."""
    own = {setting.name: getattr(settings, setting.name) for setting in fields(SegmentSettings)}
    chosen = changed(SegmentSettings(), own)
    parts = [] if community is None else ["communities"]
    snapshot = build_snapshot(
        sources.graph(settings), settings, only=parts, progress=sources.progress
    )
    return _answer(snapshot, chosen, followers_of, network, community)


def _answer(
    snapshot: Snapshot,
    settings: SegmentSettings,
    followers_of: str | None,
    network: str | None,
    community: int | None,
) -> Segments:
    row = None if followers_of is None else find_account(snapshot, str(followers_of), network)
    question = Question(settings, row, community)
    return Segments(snapshot, question, segments_of(snapshot, question))
