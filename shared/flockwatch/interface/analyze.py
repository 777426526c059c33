"""All results of some files or tables, of a data folder or of a running instance."""

from typing import Any

from flockwatch.core.settings import ANALYSIS_SETTINGS
from flockwatch.interface.analysis import Analysis
from flockwatch.interface.arguments import Folder, source_of, warn
from flockwatch.pipeline.inputs import Given
from flockwatch.queries.attributes import attribute_notes


def analyze(
    source: Given = None,
    *,
    data: Folder = None,
    url: str | None = None,
    snapshot: int | None = None,
    attributes: Given = None,
    **options: Any,
) -> Analysis:
    """Find the communities, influence clusters, segments and ranks in some events.

    `source` is a path, a pandas, Polars or Arrow table, a list of rows, a SciPy sparse matrix, a
    NetworkX graph, or a list of those. With `data`, it is added to that folder, whose communities
    are continued. Without a `source`, the results are those of the folder `data` or of the
    instance at `url`, from its latest snapshot or a retained `snapshot`.

    `attributes` is a path or a table with the user's own columns about accounts, or a list of them.

    `options` say how to read a source: `type`, `account`, `source_column`, `target_column`,
    `author_column`, `text_column`, `time_column`, `weight_column`, `reverse` and `day_first`.
    They may also be settings, such as `clusters`. Rejected rows are reported in a warning.
    """
    asked = source_of(source, data, url, snapshot, options | {"attributes": attributes})
    results = asked.open_or_continue(*ANALYSIS_SETTINGS)
    if attributes is not None:
        for note in attribute_notes(results.snapshot):
            warn(note)
    return Analysis(results.snapshot, results.notes, results.reports)
