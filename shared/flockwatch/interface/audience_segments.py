"""Which accounts share an audience."""

from pathlib import Path
from typing import Any

from flockwatch.core.files import draft_files
from flockwatch.core.settings.segments import SegmentSettings
from flockwatch.exports.csv import write_csv
from flockwatch.exports.json import write_json
from flockwatch.interface.arguments import Folder, source_of, warn_of_chance
from flockwatch.pipeline.inputs import Given
from flockwatch.queries.segmentation import question_about, segments_of
from flockwatch.queries.segments import Segments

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
        with draft_files(*map(Path(folder).joinpath, FILES)) as drafts:
            members, segments, linkages, summary, dendrogram, picture = drafts
            write_csv(self.members, members)
            write_csv(self.segments, segments)
            write_csv(self.compare_linkages(), linkages)
            write_json(self.summary, summary)
            write_json(self.dendrogram(), dendrogram)
            picture.write_text(self.svg(), encoding="utf-8")


def audience_segments(
    source: Given = None,
    *,
    followers_of: str | None = None,
    network: str | None = None,
    community: int | None = None,
    data: Folder = None,
    url: str | None = None,
    snapshot: int | None = None,
    **options: Any,
) -> AudienceSegments:
    """Group the accounts that an audience follows most: everyone, some followers or a community.

    `source`, `data`, `url`, `snapshot` and the `options` are as in `analyze`.
    """
    asked = source_of(source, data, url, snapshot, options)
    changes = asked.chosen_of(SegmentSettings)
    found = asked.open([] if community is None else ["communities"], adjustable=changes).snapshot
    followed = None if followers_of is None else str(followers_of)
    question = question_about(found, changes, followed, network, community)
    segments = segments_of(found, question)
    warn_of_chance(found, community)
    return AudienceSegments(found, question, segments)
