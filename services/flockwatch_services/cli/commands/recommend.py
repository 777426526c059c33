"""`flockwatch recommend`."""

from pathlib import Path
from typing import Any

import click

from flockwatch.core.files import replacing
from flockwatch.core.settings.communities import CommunitySettings
from flockwatch.core.text.wording import counted
from flockwatch_services.cli.source import with_source
lazy from flockwatch.exports.csv import write_csv
lazy from flockwatch.interface.recommendations import recommendations
lazy from flockwatch.queries.source.source import Source
lazy from flockwatch_services.cli.terminal import say

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("recommend")
@click.option("--out", type=_FILE, required=True, help="The CSV file to write.")
@click.option("--top", default=10, show_default=True, help="Candidates for each account.")
@click.option("--for", "accounts", metavar="ACCOUNT", multiple=True, help="Only for this account.")
@click.option("--network", help="Its network, if several have it.")
@click.option(
    "--basis",
    type=click.Choice(["personal", "leaders"]),
    default="personal",
    show_default=True,
    help="leaders: whom the top-ranked follow; one list for the graph, unless --for is given.",
)
@click.option("--community", type=int, help="Go by the leaders of this community.")
@click.option("--reasons", is_flag=True, help="Add a column that says why.")
@with_source(CommunitySettings)
def command(source: Source, out: Path, accounts: tuple[str, ...], **options: Any) -> None:
    """Say whom each account should follow."""
    with replacing(out) as file:
        table = recommendations(source, accounts or None, **options)
        write_csv(table, file)
    say(f"{counted(table.height, 'recommendation')}: results are in {out}")
