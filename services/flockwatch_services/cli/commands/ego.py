"""`flockwatch ego`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from flockwatch.core.settings import Settings
from flockwatch.core.text.wording import counted
from flockwatch_services.cli.options import FOLDER, with_settings, with_sources
from flockwatch_services.cli.outputs import refuse_overwriting

if TYPE_CHECKING:
    from flockwatch.pipeline.inputs import Inputs


@click.command("ego")
@click.option("--out", type=FOLDER, required=True, help="Folder for the results.")
@click.option("--of", metavar="ACCOUNT", help="Whose follows; the whole graph if not given.")
@click.option("--network", help="That account's network, if several have it.")
@click.option("--clusters", type=int, help="Number of clusters; at most 10 if not given.")
@click.option("--min-followers", default=0, help="Write only those with this many followers in it.")
@with_sources()
@with_settings("relation", "recipe")
def command(
    sources: "Inputs", out: Path, of: str | None, settings: Settings, **options: Any
) -> None:
    """Rank, cluster and place those whom an account follows."""
    from flockwatch.interface.ego_network import FILES, ego_network
    from flockwatch_services.cli.terminal import say

    refuse_overwriting(map(out.joinpath, FILES), sources.given)
    out.mkdir(parents=True, exist_ok=True)
    ego = ego_network(sources, of, relation=settings.relation, recipe=settings.recipe, **options)
    ego.write(out)
    accounts, clusters, iterations = (
        counted(ego.summary[f"{noun}s"], noun) for noun in ("account", "cluster", "iteration")
    )
    say(f"{accounts} in {clusters}, ranked in {iterations}: results are in {out}")
    if left_out := ego.summary["left_out"]:
        say(f"Past the limit, and left out as the least followed: {counted(left_out, 'account')}.")
