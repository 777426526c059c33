"""`run --bluesky` and `send --bluesky` as real processes."""

import asyncio

import polars as pl
import pytest
from click.testing import CliRunner

from flockwatch.core.settings import variable_name
from flockwatch_services.cli import main
from tests.bluesky import records as r
from tests.support.api import eventually
from tests.support.processes import Deployment, Process


def two_flocks(bluesky):
    for flock in "ab":
        names = [f"{flock}{n}" for n in range(6)]
        bluesky.know(*names)
        pairs = [(one, other) for one in names for other in names if one != other]
        bluesky.add(*(r.repost(one, other, other) for one, other in pairs), seconds_ago=30)


def started(bluesky, log, *arguments, **variables):
    addresses = {variable_name(name): value for name, value in bluesky.settings().items()}
    return Process(log, *arguments, "--bluesky", **addresses, **variables)


async def handles_shown(api, count):
    async def all_named():
        handles = [account["handle"] for account in await api.all("/v1/rankings")]
        return len(handles) == count and all(handles) and handles

    return await eventually(all_named)


async def test_run_shows_named_accounts_and_survives_a_kill(bluesky, tmp_path):
    two_flocks(bluesky)
    arguments = ["run", "--data", tmp_path / "data", "--port", 0, "--interval", 0.1]
    with started(bluesky, tmp_path / "first.log", *arguments) as process:
        api = process.api()
        assert "a0.test" in await handles_shown(api, 12)
        accepted = (await api.caught_up())["events"]["accepted"]
    assert accepted == 60 + 12
    bluesky.faults = [("replay", None)]
    bluesky.add(r.account("a0", "deleted"))
    with started(bluesky, tmp_path / "second.log", *arguments) as process:
        api = process.api()
        assert "a0.test" not in await handles_shown(api, 11)
        out = tmp_path / "links.csv"
        export = ["export", "--data", str(tmp_path / "data"), "--table=links", f"--out={out}"]
        await asyncio.to_thread(CliRunner().invoke, main, export)
        assert pl.read_csv(out)["weight"].sum() == 50
        assert process.stop() == 0
    assert bluesky.subscriptions[1] == (2, bluesky.first_seq + 59)
    assert len(bluesky.requests) == 1


async def test_send_feeds_a_running_api_and_names_its_accounts(bluesky, api, tmp_path):
    two_flocks(bluesky)
    arguments = ["send", "--url", api.url, "--data", tmp_path / "sender"]
    with started(bluesky, tmp_path / "send.log", *arguments) as process:
        await handles_shown(api, 12)
        assert process.stop() == 0
    assert len(list((tmp_path / "sender").glob("bluesky-*/flockwatch.sqlite"))) == 1


@pytest.mark.servers
async def test_send_feeds_kafka_and_finds_the_token_for_names(bluesky, kafka, redis, tmp_path):
    two_flocks(bluesky)
    token = "a-token-that-may-only-read"
    with Deployment(
        tmp_path, kafka, redis, FLOCKWATCH_INTERVAL=0.1, FLOCKWATCH_READ_TOKEN=token
    ) as deployment:
        api = deployment.start().api()
        api.client.headers["Authorization"] = f"Bearer {token}"
        # As in the compose stack, where the token is generated and the sender is not told it.
        variables = deployment.variables | {"FLOCKWATCH_READ_TOKEN": "", "FLOCKWATCH_HOST": "api"}
        arguments = ["send", "--bluesky-names-for", api.url, "--data", tmp_path / "sender"]
        with started(bluesky, tmp_path / "send.log", *arguments, **variables):
            await handles_shown(api, 12)


@pytest.mark.parametrize("command", ["run", "send"])
def test_a_filter_without_bluesky_is_refused(command):
    result = CliRunner().invoke(main, [command, "--bluesky-keywords", "art"])
    assert "--bluesky-keywords needs --bluesky" in result.output
