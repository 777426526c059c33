"""`flockwatch analyze`."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from flockwatch.settings import ANALYSIS_SETTINGS, Settings
from flockwatch_services.cli.options import with_settings, with_sources

if TYPE_CHECKING:
    from flockwatch.sources import Sources
    from flockwatch.store.notes import Notes

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command("analyze")
@click.option("--out", type=_FOLDER, required=True, help="Folder for the results.")
@click.option("--data", type=_FOLDER, help="Add to this state, and continue its communities.")
@with_sources()
@with_settings(*ANALYSIS_SETTINGS)
def command(sources: "Sources", out: Path, data: Path | None, settings: Settings) -> None:
    """Make one snapshot of some files, and write it as files."""
    from flockwatch.exports.results import write_results
    from flockwatch.interface.analyze import analyze_sources
    from flockwatch_services.cli.terminal import say
    from flockwatch_services.explorer.report import write_report

    out.mkdir(parents=True, exist_ok=True)
    snapshot = analyze_sources(sources, settings, data)
    write_results(snapshot, out)
    write_report(snapshot, out / "report.html", _notes(data), sources.reports)
    communities = snapshot.tables["communities"].height
    say(f"{snapshot.info.accounts:,} accounts in {communities:,} communities: results are in {out}")


def _notes(data: Path | None) -> "Notes":
    """What users have set, such as the names of communities."""
    from flockwatch.store.notes import read_notes
    from flockwatch.store.sqlite import SqliteStore

    if data is None:
        return {}
    with closing(SqliteStore(data)) as store:
        return read_notes(store)
