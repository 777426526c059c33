"""`flockwatch segments`."""

from pathlib import Path

import click

from flockwatch.core.files import draft_folder
from flockwatch.core.settings.communities import CommunitySettings
from flockwatch.core.settings.segments import SegmentSettings
from flockwatch.core.text.wording import counted
from flockwatch_services.cli.options import FOLDER
from flockwatch_services.cli.outputs import refuse_overwriting
from flockwatch_services.cli.source import with_source
lazy from flockwatch.exports.csv import write_csv
lazy from flockwatch.interface.audience_segments import FILES, audience_segments
lazy from flockwatch.queries.source.source import Source
lazy from flockwatch_services.cli.terminal import say

_AUDIENCE = "audience.csv"


@click.command("segments")
@click.option("--out", type=FOLDER, required=True, help="Folder for the results.")
@click.option("--followers-of", metavar="ACCOUNT", help="The audience is this account's followers.")
@click.option("--network", help="That account's network, if several have it.")
@click.option("--community", type=int, help="The audience is this community.")
@click.option("--write-audience", is_flag=True, help="Also write who follows which segments.")
@with_source(SegmentSettings, CommunitySettings)
def command(
    source: Source,
    out: Path,
    followers_of: str | None,
    network: str | None,
    community: int | None,
    write_audience: bool,
) -> None:
    """Group the well-followed accounts that share an audience."""
    refuse_overwriting(map(out.joinpath, [*FILES, *[_AUDIENCE] * write_audience]), source.paths)
    with draft_folder(out) as draft:
        found = audience_segments(
            source, followers_of=followers_of, network=network, community=community
        )
        found.write(draft)
        if write_audience:
            write_csv(found.audience(), draft / _AUDIENCE)
    accounts, segments = (counted(found.summary[f"{n}s"], n) for n in ("account", "segment"))
    audience = f"an audience of {found.summary['audience']:,}"
    say(f"{accounts} in {segments}, from {audience}: results are in {out}")
    if not found.members.height:
        say(
            f"No two accounts share an audience of {found.summary['relation']}, or a tie at the "
            "top is larger than --max-following."
        )
