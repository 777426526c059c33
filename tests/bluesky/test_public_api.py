import asyncio
import json
import time

import httpx
import pytest
from click.testing import CliRunner

from flockwatch.core.errors import UnavailableError
from flockwatch.core.settings import Settings
from flockwatch.pipeline.inputs import Inputs
from flockwatch_services.bluesky.names import Names
from flockwatch_services.bluesky.public_api import public_api
from flockwatch_services.cli import main
from tests.bluesky.client import brief
from tests.bluesky.records import did
from tests.support.api import eventually
from tests.support.events import event, links_of


@pytest.fixture
def waits(monkeypatch):
    """The pauses before requests, which are noted and not taken."""
    noted, sleep = [], asyncio.sleep

    async def noting(seconds):
        if seconds:
            noted.append(seconds)
        await sleep(0)

    monkeypatch.setattr(asyncio, "sleep", noting)
    return noted


async def test_requests_are_batched_and_spaced(bluesky, waits):
    names = [f"a{n}" for n in range(60)]
    bluesky.know(*names[1:])
    async with public_api(Settings.load(bluesky_rate=0.01)) as api:
        found = await api.profiles([did(name) for name in names])
    assert [actor.handle for actor in found] == [f"{name}.test" for name in names[1:]]
    assert [len(query["actors"]) for _, query in bluesky.requests] == [25, 25, 10]
    assert waits[1:] == pytest.approx([100, 100], abs=30)


async def test_a_429_is_waited_out_for_as_long_as_it_asks(bluesky, waits):
    bluesky.know("a")
    reset = {"RateLimit-Reset": str(int(time.time()) + 300)}
    bluesky.refusals = {1: (502, reset), 2: (429, {"Retry-After": "100"}), 3: (429, reset)}
    async with public_api(Settings.load()) as api:
        assert len(await api.profiles([did("a")])) == 1
    assert waits[1:] == pytest.approx([0, 100, 300], abs=30)


@pytest.mark.parametrize(("status", "attempts"), [(500, 8), (403, 1)])
async def test_a_failing_api_is_an_error(bluesky, status, attempts):
    bluesky.refusals = dict.fromkeys(range(1, 20), (status, {}))
    async with public_api(Settings.load()) as api:
        with pytest.raises(UnavailableError, match=str(status)):
            await api.profiles([did("a")])
    assert len(bluesky.requests) == attempts


async def test_only_shown_accounts_are_looked_up_and_each_once(bluesky, api, monkeypatch):
    fans = [f"fan{n}" for n in range(30)]
    bluesky.know("star", "known", *fans)
    bluesky.refusals = {1: (403, {})}
    await api.load(
        [
            *(
                event("retweet", did(fan), did(star), network="bluesky")
                for fan in fans
                for star in ("star", "known", "gone")
            ),
            event("profile", did("known"), handle="known.test", network="bluesky"),
            event("retweet", "did:plc:elsewhere", "did:plc:star"),
        ]
    )
    sent, rounds, get = [], [], httpx.AsyncClient.get

    async def sink(events, imported=False):
        sent.extend(brief(events))

    async def counting(client, path, **given):
        rounds.append(path)
        return await get(client, path, **given)

    async def has_looked_often():
        return rounds.count("/v1/bluesky/unnamed") > 4

    monkeypatch.setattr(httpx.AsyncClient, "get", counting)
    async with public_api(Settings.load()) as public:
        task = asyncio.create_task(Names(public, api.client, sink, leading=3).follow(0.01))
        await eventually(has_looked_often, 60)
        task.cancel()
    assert sent == [("profile", "star", None)]
    asked = [sorted(query["actors"]) for _, query in bluesky.requests]
    assert asked == [[did("gone"), did("star")]] * 2  # the first was refused


@pytest.fixture
def audience(bluesky, tmp_path):
    """Runs the command for `star`, who has 12 followers and follows two accounts."""
    fans = [f"fan{n}" for n in range(12)]
    bluesky.know("star", "idol", "peer", *fans)
    bluesky.page_size = 5
    bluesky.follows = {
        did(fan): [*(did(f"brand{n + k}") for k in range(6)), did("star")]
        for n, fan in enumerate(fans)
    } | {did("star"): [did("idol"), did("peer")], did("idol"): [did("peer")]}

    def run(*options, handle="@Star.test", out="events.jsonl"):
        arguments = ["audience", handle, "--out", str(tmp_path / out), *map(str, options)]
        return CliRunner().invoke(main, arguments)

    return run


def follows_in(path):
    return {(source, target) for _, source, target in links_of(Inputs(path).graph())}


def test_a_whole_audience_and_ego_network(bluesky, audience, tmp_path):
    bluesky.refusals = {3: (429, {}), 9: (429, {})}
    result = audience("--ego")
    assert "12 of all 12 followers" in result.output
    expected = {(source, t) for source, targets in bluesky.follows.items() for t in targets}
    assert follows_in(tmp_path / "events.jsonl") == expected
    assert Inputs(tmp_path / "events.jsonl").graph().accounts["handle"].null_count() == 0
    assert [path.name for path in tmp_path.iterdir()] == ["events.jsonl"]
    next_step = result.output.splitlines()[-1].split()[2:-1]
    assert "audience of 12" in CliRunner().invoke(main, [*next_step, str(tmp_path / "s")]).output


def test_a_sample_is_cut_as_asked_and_says_so(bluesky, audience, tmp_path):
    assert (
        "4 of the newest 10 followers" in audience("--sample=4", "--scan=10", "--follows=3").output
    )
    follows = follows_in(tmp_path / "events.jsonl")
    fans = {source for source, target in follows if target == did("star")}
    assert len(fans) == 4
    assert len(follows) == 4 * (3 + 1) + 2
    bluesky.page_size = 2
    audience("--sample=4", "--scan=10", "--follows=3")
    assert follows_in(tmp_path / "events.jsonl") == follows


@pytest.mark.parametrize("failing", [3, 6, 12])
def test_a_stopped_load_resumes(bluesky, audience, tmp_path, failing):
    audience("--sample=3", out="whole.jsonl")
    needed = len(bluesky.requests)
    bluesky.refusals = {needed + failing: (403, {})}
    assert audience("--sample=3").exit_code == 1
    with (tmp_path / "events.jsonl.part").open("a") as part:
        part.write('{"type": "fol')
    assert "another load" in audience("--sample=4").output
    assert audience("--sample=3").exit_code == 0
    assert len(bluesky.requests) <= 2 * needed + 3
    assert follows_in(tmp_path / "events.jsonl") == follows_in(tmp_path / "whole.jsonl")
    assert all(map(json.loads, (tmp_path / "events.jsonl").read_text().splitlines()))


def test_an_audience_has_no_private_name_and_no_invalid_handle(bluesky, audience, tmp_path):
    for name in "star", "fan1", "brand3":
        bluesky.make_private(name)
    bluesky.views[did("fan2")] = {"handle": "handle.invalid"}
    assert audience().exit_code == 0
    text = (tmp_path / "events.jsonl").read_text()
    assert not [word for word in ("Star", '"Fan1"', "Brand3", "secret", "invalid") if word in text]
    accounts = Inputs(tmp_path / "events.jsonl").graph().accounts
    shown = {account: rest for account, *rest in accounts["account", "handle", "name"].rows()}
    assert shown[did("fan1")] == ["fan1.test", None]
    assert shown[did("fan2")] == [None, "Fan2"]


def test_accounts_that_are_gone(bluesky, audience, tmp_path):
    assert "knows no account nobody.test" in audience(handle="nobody.test").output
    del bluesky.names[did("fan3")]
    assert "1 accounts were gone" in audience().output
    assert did("fan3") not in (tmp_path / "events.jsonl").read_text()
