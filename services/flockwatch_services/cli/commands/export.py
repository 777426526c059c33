"""`flockwatch export`."""

import asyncio
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click

from flockwatch.core.errors import NotFoundError
from flockwatch.core.settings import ANALYSIS_SETTINGS, Settings
from flockwatch.exports.files import replacing
from flockwatch.exports.formats import TableName, format_of
from flockwatch_services.cli.options import with_settings, with_sources

if TYPE_CHECKING:
    from flockwatch.model.notes import Notes
    from flockwatch.model.snapshot.snapshot import Snapshot
    from flockwatch.pipeline.inputs import Inputs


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
    sources: "Inputs",
    out: Path,
    table: TableName | None,
    community: int | None,
    most: int | None,
    snapshot_id: int | None,
    settings: Settings,
) -> None:
    """Write the results for some files, or those of a running --url, or those in --data."""
    from flockwatch_services.cli.instance import with_running_instance
    from flockwatch_services.cli.terminal import say

    format, flags = format_of(out), click.get_current_context().params
    if sum(map(bool, [sources.given, flags["data"], flags["url"]])) > 1:
        raise click.UsageError("Give only one of files, --data and --url.")
    if sources.given and snapshot_id is not None:
        raise click.UsageError("--snapshot needs --data or --url.")
    settings = with_running_instance(replace(settings, url=None) if flags["data"] else settings)
    with replacing(out) as file:
        if settings.url and not sources.given:
            from flockwatch_services.runtime.client import download

            query = {"table": table, "community": community, "top": most, "snapshot": snapshot_id}
            given = {name: value for name, value in query.items() if value is not None}
            asyncio.run(download(settings, f"/v1/exports/{format}", file, given))
        else:
            from flockwatch.exports.export import export
            from flockwatch.exports.selection import Selection

            snapshot, notes = _snapshot(sources, settings, snapshot_id)
            export(Selection(snapshot, community, most, notes), file, format, table)
    say(f"wrote {out}")


def _snapshot(
    sources: "Inputs", settings: Settings, snapshot_id: int | None
) -> tuple["Snapshot", "Notes"]:
    from flockwatch.interface.analyze import analyze_sources
    from flockwatch.pipeline.recluster import Reclusterer
    from flockwatch.store.erased import ErasedSet
    from flockwatch.store.matrix import MatrixStore
    from flockwatch.store.notes import read_notes
    from flockwatch.store.snapshots import SnapshotStore
    from flockwatch.store.sqlite import SqliteStore

    if sources.given:
        return analyze_sources(sources, settings, None), {}
    with closing(SqliteStore.existing(Path(settings.data))) as store:
        snapshots = SnapshotStore(store)
        behind = snapshots.catalogue().position != MatrixStore(store, settings).position()
        if behind and snapshot_id is None:  # it stopped before its next snapshot
            Reclusterer(store, settings).run(sources.progress)
        catalogue = snapshots.catalogue()
        entry = catalogue.latest if snapshot_id is None else catalogue.entry(snapshot_id)
        if entry is None:
            raise NotFoundError(f"{settings.data} holds no snapshot yet")
        from flockwatch.pipeline.published import load_snapshot

        return load_snapshot(snapshots, entry, ErasedSet(store).current()), read_notes(store)
