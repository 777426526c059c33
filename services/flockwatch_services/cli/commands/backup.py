"""`flockwatch backup`."""

import os
from pathlib import Path

import click

from flockwatch.core.settings import Settings
from flockwatch_services.cli.options import with_settings


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@with_settings("data", "url")
def command(file: Path, settings: Settings) -> None:
    """Save events, snapshots and names in FILE, from a data folder or a running deployment."""
    from contextlib import closing
    from tempfile import TemporaryDirectory

    from flockwatch.queries.source.address import Address
    from flockwatch.queries.source.client import download
    from flockwatch.store.sqlite import FILE_NAME, SqliteStore
    from flockwatch_services.cli.instance import with_running_instance

    settings = with_running_instance(settings)
    if file.name.startswith(FILE_NAME):
        raise click.UsageError(f"{FILE_NAME} is the name of a data folder's own file.")
    file.parent.mkdir(parents=True, exist_ok=True)
    # An earlier backup of the same name stays whole until the new one is.
    with TemporaryDirectory(dir=file.parent) as folder:
        partial = Path(folder) / file.name
        if settings.url:
            with partial.open("wb") as copy:
                download(Address.of(settings), "/v1/backup", copy)
                copy.flush()
                os.fsync(copy.fileno())
        else:
            from flockwatch.pipeline.backup import write_backup

            with closing(SqliteStore.existing(Path(settings.data))) as store:
                write_backup(store, settings, partial)
        partial.chmod(0o600)
        partial.replace(file)
    click.echo(f"saved {file.stat().st_size / 1e6:,.1f} MB in {file}", err=True)
