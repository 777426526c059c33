"""Segments of some files, tables or a snapshot."""

from dataclasses import fields
from pathlib import Path

from flockwatch.core.settings import Settings
from flockwatch.core.settings.segments import SegmentSettings
from flockwatch.exports.csv import write_csv
from flockwatch.exports.files import write_json
from flockwatch.model.snapshot.lookup import find_account
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.pipeline.build import build_snapshot
from flockwatch.pipeline.inputs import Given, Inputs
from flockwatch.queries.segmentation import Question, changed, segments_of, stored_segments
from flockwatch.queries.segments import Segments
from flockwatch.readers.options import ReadOptions

FILES = (
    "segments.csv",
    "segment_list.csv",
    "linkages.csv",
    "segments.json",
    "dendrogram.json",
    "dendrogram.svg",
)


class AudienceSegments(Segments):
    """Segments that can be written as files."""

    def write(self, folder: str | Path) -> None:
        """The files of `flockwatch segments`."""
        out = Path(folder)
        out.mkdir(parents=True, exist_ok=True)
        members, segments, linkages, summary, dendrogram, picture = map(out.joinpath, FILES)
        write_csv(self.members, members)
        write_csv(self.segments, segments)
        write_csv(self.compare_linkages(), linkages)
        write_json(self.summary, summary)
        write_json(self.dendrogram(), dendrogram)
        picture.write_text(self.svg(), encoding="utf-8")


def audience_segments(
    source: Given | Snapshot,
    *,
    followers_of: str | None = None,
    network: str | None = None,
    community: int | None = None,
    type: str | None = None,
    **settings: object,
) -> AudienceSegments:
    """Group the accounts that an audience follows most: everyone, some followers or a community."""
    loaded = Settings.load(**settings)
    if not isinstance(source, Snapshot):
        sources = Inputs(source, ReadOptions(type=type))
        return segment_sources(sources, loaded, followers_of, network, community)
    given = {name: getattr(loaded, name) for name, value in settings.items() if value is not None}
    chosen = changed(stored_segments(source).settings, given)
    return _answer(source, chosen, followers_of, network, community)


def segment_sources(
    sources: Inputs,
    settings: Settings,
    followers_of: str | None,
    network: str | None,
    community: int | None,
) -> AudienceSegments:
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
) -> AudienceSegments:
    row = None if followers_of is None else find_account(snapshot, str(followers_of), network)
    question = Question(settings, row, community)
    return AudienceSegments(snapshot, question, segments_of(snapshot, question))
