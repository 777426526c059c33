"""`flockwatch backup`."""

from contextlib import closing
from pathlib import Path

import click

from flockwatch.core.files import draft_files
from flockwatch.core.settings import Settings
from flockwatch_services.cli.options import with_settings
lazy from flockwatch.pipeline.backup import write_backup
lazy from flockwatch.queries.source.address import Address
lazy from flockwatch.queries.source.client import download
lazy from flockwatch.store.sqlite import FILE_NAME, SqliteStore
lazy from flockwatch_services.cli.instance import with_running_instance


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@with_settings("data", "url")
def command(file: Path, settings: Settings) -> None:
    """Save events, snapshots and names in FILE, from a data folder or a running deployment."""
    settings = with_running_instance(settings)
    if file.name.startswith(FILE_NAME):
        raise click.UsageError(f"{FILE_NAME} is the name of a data folder's own file.")
    with draft_files(file) as (draft,):
        if settings.url:
            with draft.open("wb") as copy:
                download(Address.of(settings), "/v1/backup", copy)
        else:
            with closing(SqliteStore.existing(Path(settings.data))) as store:
                write_backup(store, draft)
        draft.chmod(0o600)
        size = draft.stat().st_size
    click.echo(f"saved {size / 1e6:,.1f} MB in {file}", err=True)
