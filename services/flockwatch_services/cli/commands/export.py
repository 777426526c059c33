"""`flockwatch export`."""

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import IO, TYPE_CHECKING, get_args

import click

from flockwatch.errors import InputError, NotFoundError, UnavailableError
from flockwatch.exports.files import replacing
from flockwatch.exports.formats import TableName, format_of
from flockwatch.settings import ANALYSIS_SETTINGS, Settings
from flockwatch_services.cli.options import with_settings, with_sources

if TYPE_CHECKING:
    from flockwatch.snapshot.snapshot import Snapshot
    from flockwatch.sources import Sources
    from flockwatch.store.notes import Notes


@click.command("export")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="Its ending is the format: .csv, .xlsx, .parquet, .json, .gexf or .graphml.",
)
@click.option(
    "--table",
    type=click.Choice(get_args(TableName)),
    help="Unless given: accounts as CSV or Parquet, all as xlsx or JSON.",
)
@click.option("--community", type=int, help="Only this community's members.")
@click.option("--top-accounts", "most", type=click.IntRange(min=1), help="Only so many, by rank.")
@click.option("--snapshot", "snapshot_id", type=int, help="A retained snapshot, not the latest.")
@with_sources(required=False)
@with_settings("data", "url", *ANALYSIS_SETTINGS)
def command(
    sources: "Sources",
    out: Path,
    table: TableName | None,
    community: int | None,
    most: int | None,
    snapshot_id: int | None,
    settings: Settings,
) -> None:
    """Write the results for some files, or those of a running --url, or those in --data."""
    from flockwatch_services.cli.terminal import say

    format, flags = format_of(out), click.get_current_context().params
    if sum(map(bool, [sources.given, flags["data"], flags["url"]])) > 1:
        raise click.UsageError("Give only one of files, --data and --url.")
    if sources.given and snapshot_id is not None:
        raise click.UsageError("--snapshot needs --data or --url.")
    with replacing(out) as file:
        if settings.url and not (sources.given or flags["data"]):
            query = {"table": table, "community": community, "top": most, "snapshot": snapshot_id}
            _download(f"{settings.url.rstrip('/')}/v1/exports/{format}", query, file)
        else:
            from flockwatch.exports.export import export
            from flockwatch.exports.selection import Selection

            snapshot, notes = _snapshot(sources, settings, snapshot_id)
            export(Selection(snapshot, community, most, notes), file, format, table)
    say(f"wrote {out}")


def _snapshot(
    sources: "Sources", settings: Settings, snapshot_id: int | None
) -> tuple["Snapshot", "Notes"]:
    from flockwatch.interface.analyze import analyze_sources
    from flockwatch.store.notes import read_notes
    from flockwatch.store.snapshots import SnapshotStore
    from flockwatch.store.sqlite import FILE_NAME, SqliteStore

    if sources.given:
        return analyze_sources(sources, settings, None), {}
    if not (Path(settings.data) / FILE_NAME).exists():
        raise NotFoundError(f"{settings.data} is no data folder: give files, --data or --url")
    with closing(SqliteStore(Path(settings.data))) as store:
        snapshots = SnapshotStore(store)
        catalogue = snapshots.catalogue()
        entry = catalogue.latest if snapshot_id is None else catalogue.entry(snapshot_id)
        if entry is None:
            raise NotFoundError(f"{settings.data} holds no snapshot yet")
        return snapshots.load(entry), read_notes(store)


def _download(url: str, query: Mapping[str, str | int | None], file: IO[bytes]) -> None:
    import httpx

    given = {name: value for name, value in query.items() if value is not None}
    try:
        with httpx.stream("GET", url, params=given, timeout=httpx.Timeout(30, read=None)) as answer:
            if not answer.is_success:
                answer.read()
                raise InputError(f"{url} answered {answer.status_code}: {answer.text[:500]}")
            file.writelines(answer.iter_bytes())
    except (httpx.RequestError, httpx.InvalidURL) as error:
        raise UnavailableError(f"no flockwatch answers at {url}: {error!r}") from error
