"""`flockwatch restore`."""

import shutil
from contextlib import closing
from pathlib import Path
from typing import Any

import click
lazy import msgspec

from flockwatch.core.files import scratch_folder
from flockwatch.core.settings import Settings
from flockwatch_services.cli.options import with_settings
lazy from flockwatch.pipeline.backup import Restore
lazy from flockwatch.pipeline.offline import add_while_stopped
lazy from flockwatch.queries.source.address import Address
lazy from flockwatch.queries.source.client import connected
lazy from flockwatch.store.sqlite import SqliteStore
lazy from flockwatch.store.window import StoredWindow
lazy from flockwatch_services.cli.instance import with_running_instance


@click.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@with_settings("data", "url", "window")
def command(file: Path, settings: Settings) -> None:
    """Add a backup to a data folder or a running deployment."""
    settings = with_running_instance(settings)
    if settings.url and click.get_current_context().params["window"] is not None:
        raise click.UsageError("A running instance takes --window when it is started.")
    outcome = _upload(file, settings) if settings.url else _into_folder(file, settings)
    click.echo(f"restored {outcome['events']:,} events", err=True)
    if late := outcome.get("late"):
        click.echo(
            f"{late:,} more are older than this data's window of {outcome['window']:g} days: "
            "give a longer --window, to a running instance at its start, and restore again",
            err=True,
        )


def _into_folder(file: Path, settings: Settings) -> dict[str, Any]:
    with (
        closing(SqliteStore(Path(settings.data))) as store,
        scratch_folder() as folder,
        closing(Restore(shutil.copyfile(file, folder / "backup"), store)) as restore,
    ):
        StoredWindow(store).choose(settings.window)
        add_while_stopped(store, restore.batches())
        restore.finish()
    return msgspec.structs.asdict(restore.outcome)


def _upload(path: Path, settings: Settings) -> dict[str, Any]:
    with connected(Address.of(settings)) as api, path.open("rb") as file:
        return dict(api.post("/v1/backup", content=file, timeout=None).json())
