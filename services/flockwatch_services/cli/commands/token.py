"""`flockwatch token`."""

from contextlib import closing
from urllib.parse import urlencode

import click

from flockwatch.core.settings import Settings
from flockwatch_services.cli.options import with_settings
lazy from flockwatch.store.redis import RedisStore
lazy from flockwatch.store.tokens import with_tokens
lazy from flockwatch_services.api.guard import SIGN_IN_PATH
lazy from flockwatch_services.cli.instance import with_running_instance
lazy from flockwatch_services.runtime.client import api_url


@click.command("token")
@click.option("--read", is_flag=True, help="The token that may only read.")
@click.option("--link", is_flag=True, help="A link that signs the explorer in, instead.")
@with_settings("data", "url")
def command(read: bool, link: bool, settings: Settings) -> None:
    """Print the API's token: the running instance's, or with FLOCKWATCH_REDIS a deployment's."""
    if settings.redis:
        with closing(RedisStore(settings.redis, settings.prefix)) as store:
            settings = with_tokens(settings, store)
    else:
        settings = with_running_instance(settings)
    if not (token := settings.read_token if read else settings.token):
        if settings.url or settings.redis:
            raise click.ClickException("this flockwatch listens on loopback, and needs no token")
        raise click.ClickException(f"no flockwatch is running on {settings.data}")
    click.echo(
        f"{api_url(settings)}{SIGN_IN_PATH}?{urlencode({'token': token})}" if link else token
    )
