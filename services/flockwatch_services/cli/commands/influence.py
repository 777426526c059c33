"""`flockwatch influence`."""

from collections.abc import Iterator
from pathlib import Path

import click
import msgspec

from flockwatch.core.files import draft_files
from flockwatch.core.settings.influence import InfluenceSettings
from flockwatch_services.cli.source import with_source
lazy from flockwatch.exports.csv import write_csv
lazy from flockwatch.exports.json import write_json
lazy from flockwatch.interface.influence_clusters import InfluenceClusters, influence_clusters
lazy from flockwatch.queries.source.source import Source
lazy from flockwatch_services.cli.terminal import say

_FILE = click.Path(dir_okay=False, writable=True, path_type=Path)


@click.command("influence")
@click.option("--out", type=_FILE, help="CSV file for the members: root, account, level.")
@click.option("--roots", type=_FILE, help="CSV file for the roots, with their sizes and parents.")
@click.option("--report", type=_FILE, help="JSON file for the report that is printed.")
@with_source(InfluenceSettings)
def command(
    source: Source,
    out: Path | None,
    roots: Path | None,
    report: Path | None,
) -> None:
    """Group accounts around those whose posts reach them by retweet and reply."""
    with draft_files(*filter(None, (report, roots, out))) as drafts:
        clusters = influence_clusters(source)
        for line in _report_lines(clusters):
            say(line)
        unwritten = iter(drafts)
        if report:
            content = msgspec.to_builtins(clusters.report)
            content["prominent"] = clusters.prominent.to_dicts()
            write_json(content, next(unwritten))
        if roots:
            write_csv(clusters.roots, next(unwritten))
        if out:
            write_csv(clusters.members, next(unwritten))


def _report_lines(clusters: InfluenceClusters) -> Iterator[str]:
    report = clusters.report
    if not report.clusters:
        yield (
            "No influence clusters: --top is 0, or no account retweets or replies to another. "
            "If the rows of an edge list are retweets, say --type retweet."
        )
        return
    yield (
        f"{report.clusters:,} influence clusters hold {report.accounts:,} accounts "
        f"(level {report.level}, roots by {report.rank}, rule {report.rule})"
    )
    yield f"Duplicates: {report.duplicates_before:,} before, {report.duplicates_after:,} after"
    if report.reach_error:
        yield f"Overlap and reach are estimates, with a standard error of {report.reach_error:.0%}"
    yield f"{'members':>16}{'clusters':>10}"
    for least, most, count in map(msgspec.structs.astuple, report.sizes):
        upper = "" if most == least else " or more" if most is None else f" to {most:,}"
        if count:
            yield f"{f'{least:,}{upper}':>16}{count:>10,}"
    yield f"{'members':>16}{'audience':>10}{'reach':>12}  most prominent roots"
    for root in clusters.prominent.iter_rows(named=True):
        yield f"{root['size']:>16,}{root['audience']:>10,}{root['reach']:>12,}  {root['root']}"
