"""`flockwatch restore`."""

from pathlib import Path

import click

from flockwatch.core.settings import Settings
from flockwatch_services.cli.options import with_settings


@click.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@with_settings("data", "url")
def command(file: Path, settings: Settings) -> None:
    """Add a backup to a data folder or a running deployment."""

    from flockwatch_services.cli.instance import with_running_instance

    settings = with_running_instance(settings)
    events = _upload(file, settings) if settings.url else _into_folder(file, settings)
    click.echo(f"restored {events:,} events", err=True)


def _into_folder(file: Path, settings: Settings) -> int:
    import shutil
    from contextlib import closing
    from tempfile import TemporaryDirectory

    from flockwatch.pipeline.backup import Restore
    from flockwatch.store.matrix import MatrixStore
    from flockwatch.store.sqlite import SqliteStore

    with closing(SqliteStore(Path(settings.data))) as store, TemporaryDirectory() as folder:
        copy = shutil.copyfile(file, Path(folder) / "backup")  # opening a database writes to it
        with closing(Restore(copy, store, settings)) as restore:
            MatrixStore(store, settings).write_all(restore.batches())
            restore.finish()
    return restore.events


def _upload(path: Path, settings: Settings) -> int:
    from flockwatch.queries.source.address import Address
    from flockwatch.queries.source.client import connected

    with connected(Address.of(settings)) as api, path.open("rb") as file:
        return int(api.post("/v1/backup", content=file, timeout=None).json()["events"])
