"""`flockwatch export`."""

from pathlib import Path

import click

from flockwatch.core.files import replacing
from flockwatch.core.settings import ANALYSIS_SETTINGS
from flockwatch.exports.formats import format_of
from flockwatch_services.cli.source import with_source
lazy from flockwatch.exports.export import export
lazy from flockwatch.model.snapshot.structure import communities_note
lazy from flockwatch.queries.source.client import download
lazy from flockwatch.queries.source.source import Source
lazy from flockwatch.queries.tables import Extract, check_table
lazy from flockwatch_services.cli.terminal import say


@click.command("export")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="Its ending is the format: .csv, .xlsx, .parquet, .json, .gexf or .graphml.",
)
@click.option(
    "--table",
    help="Such as communities, people or links. "
    "Unless given: accounts as CSV or Parquet, all as xlsx or JSON.",
)
@click.option("--community", type=int, help="Only this community's members.")
@click.option("--top-accounts", "most", type=click.IntRange(min=1), help="Only so many, by rank.")
@with_source(*ANALYSIS_SETTINGS)
def command(
    source: Source, out: Path, table: str | None, community: int | None, most: int | None
) -> None:
    """Write a table or the graph of some files, a data folder or a running instance."""
    format = format_of(out)
    with replacing(out) as file:
        # An instance runs the same query itself, and the file may be far smaller than its snapshot.
        if (address := source.instance()) and set(source.chosen.values()) == {None}:
            part = {"table": table, "community": community, "top": most}
            query = part | {"snapshot": source.snapshot}
            headers = download(address, f"/v1/exports/{format}", file, query)
            note = headers.get("Flockwatch-Communities-Note")
        else:
            check_table(table)
            results = source.open()
            export(Extract(results, community, most), file, format, table)
            note = communities_note(results.snapshot.info)
    say(f"wrote {out}")
    if note:
        say(note)
