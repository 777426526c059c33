"""`flockwatch ego`."""

from pathlib import Path
from typing import Any

import click

from flockwatch.core.files import draft_folder
from flockwatch.core.text.wording import counted
from flockwatch_services.cli.options import FOLDER
from flockwatch_services.cli.outputs import refuse_overwriting
from flockwatch_services.cli.source import with_source
lazy from flockwatch.interface.ego_network import FILES, ego_network
lazy from flockwatch.queries.source.source import Source
lazy from flockwatch_services.cli.terminal import say


@click.command("ego")
@click.option("--out", type=FOLDER, required=True, help="Folder for the results.")
@click.option("--of", metavar="ACCOUNT", help="Whose follows; the whole graph if not given.")
@click.option("--network", help="That account's network, if several have it.")
@click.option("--clusters", type=int, help="Number of clusters; at most 10 if not given.")
@click.option("--min-followers", default=0, help="Write only those with this many followers in it.")
@with_source("relation", "recipe")
def command(source: Source, out: Path, of: str | None, **options: Any) -> None:
    """Rank, cluster and place those whom an account follows."""
    refuse_overwriting(map(out.joinpath, FILES), source.paths)
    with draft_folder(out) as draft:
        ego = ego_network(source, of, **options)
        ego.write(draft)
    accounts, clusters, iterations = (
        counted(ego.summary[f"{noun}s"], noun) for noun in ("account", "cluster", "iteration")
    )
    say(f"{accounts} in {clusters}, ranked in {iterations}: results are in {out}")
    if left_out := ego.summary["left_out"]:
        say(f"Past the limit, and left out as the least followed: {counted(left_out, 'account')}.")
