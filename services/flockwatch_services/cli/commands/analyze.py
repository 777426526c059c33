"""`flockwatch analyze`."""

from functools import partial
from pathlib import Path

import click

from flockwatch.core.files import draft_folder
from flockwatch.core.settings import ANALYSIS_SETTINGS
from flockwatch_services.cli.options import FOLDER
from flockwatch_services.cli.outputs import refuse_overwriting
from flockwatch_services.cli.source import with_source
lazy from flockwatch.core.threads import side_by_side
lazy from flockwatch.exports.results import result_files, write_results
lazy from flockwatch.interface.analyze import analyze
lazy from flockwatch.queries.attributes import attribute_notes
lazy from flockwatch.queries.communities import membership_phrase
lazy from flockwatch.queries.source.source import Source
lazy from flockwatch_services.cli.terminal import say
lazy from flockwatch_services.explorer.report import write_report

_REPORT = "report.html"


@click.command("analyze")
@click.option("--out", type=FOLDER, required=True, help="Folder for the results.")
@with_source(*ANALYSIS_SETTINGS)
def command(source: Source, out: Path) -> None:
    """Write all results of some files, a data folder or a running instance.

    With both FILE and --data, the files are added to that folder, and its communities continue.
    """
    refuse_overwriting(map(out.joinpath, [*result_files(), _REPORT]), source.paths)
    with draft_folder(out) as draft:
        results = analyze(source)
        side_by_side(
            partial(write_results, results, draft), partial(write_report, results, draft / _REPORT)
        )
    say(f"{membership_phrase(results.snapshot)}: results are in {out}")
    for line in attribute_notes(results.snapshot):
        say(line)
    if note := results.communities_note:
        say(note)
        if results.info.links:
            say(f"They are in {_REPORT}, and in accounts.csv as pagerank and influence_root.")
