"""`flockwatch analyze`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from flockwatch.core.settings import ANALYSIS_SETTINGS, Settings
from flockwatch.core.text.wording import counted
from flockwatch_services.cli.options import FOLDER, with_settings, with_sources
from flockwatch_services.cli.outputs import refuse_overwriting

if TYPE_CHECKING:
    from flockwatch.pipeline.inputs import Inputs


@click.command("analyze")
@click.option("--out", type=FOLDER, required=True, help="Folder for the results.")
@click.option("--data", type=FOLDER, help="Add to this state, and continue its communities.")
@with_sources()
@with_settings(*ANALYSIS_SETTINGS)
def command(sources: "Inputs", out: Path, data: Path | None, settings: Settings) -> None:
    """Make one snapshot of some files, and write it as files."""
    from flockwatch.core.threads import side_by_side
    from flockwatch.exports.results import FILES, write_results
    from flockwatch.interface.analyze import analyze_sources, notes_in
    from flockwatch_services.cli.terminal import say
    from flockwatch_services.explorer.report import write_report

    report = out / "report.html"
    refuse_overwriting([*map(out.joinpath, FILES), report], sources.given)
    out.mkdir(parents=True, exist_ok=True)
    snapshot = analyze_sources(sources, settings, data)
    notes = notes_in(data)
    side_by_side(
        partial(write_results, snapshot, out, notes),
        partial(write_report, snapshot, report, notes, sources.reports),
    )
    communities = counted(snapshot.tables["communities"].height, "community", "communities")
    say(f"{counted(snapshot.info.accounts, 'account')} in {communities}: results are in {out}")
