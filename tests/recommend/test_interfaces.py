"""Recommendations through Python, the command line and the API."""

import polars as pl
import pytest
from click.testing import CliRunner

import flockwatch
from benchmarks.graphs import planted
from flockwatch.core.errors import InputError, NotFoundError
from flockwatch_services.cli import main
from tests.support.api import embedded, eventually
from tests.support.events import event, json_lines

PAIRS = [(f"u{s}", f"u{t}") for s, t in zip(*planted(90, 900, 3).matrix().nonzero(), strict=True)]
EVENTS = [event("follow", *pair) for pair in PAIRS]


@pytest.fixture(scope="module")
def snapshot():
    return flockwatch.analyze(pl.DataFrame(EVENTS))


def reasons(type, pairs, account):
    table = pl.DataFrame([event(type, *pair) for pair in pairs.split()])
    return dict(flockwatch.recommendations(table, account)["candidate", "reason"].rows())


def test_reasons_are_sentences():
    pairs = "ab ac bd cd ea fb xy bc"
    assert reasons("follow", pairs, "a") == {
        "d": "Followed by b and 1 other, whom you follow",
        "e": "Follows you",
        "f": "Follows b, as you do",
        "y": "Followed by top-ranked x",
    }
    assert reasons("retweet", pairs, "a")["f"] == "Interacts with b, as you do"


def test_groups_get_one_list_and_an_account_gets_it_without_its_follows(snapshot):
    for options in {"basis": "leaders"}, {"community": snapshot.accounts["community"][0]}:
        group = flockwatch.recommendations(snapshot, top=100, **options)
        assert group["account"].is_null().all()
        own = flockwatch.recommendations(snapshot, "u1", **options)["candidate"].to_list()
        assert own == [c for c in group["candidate"] if c != "u1" and ("u1", c) not in PAIRS][:10]


def test_refusals(snapshot):
    for options in {"top": 0}, {"top": 101}, {"basis": "magic"}:
        with pytest.raises(InputError):
            flockwatch.recommendations(snapshot, **options)
    for options in {"account": "nobody"}, {"community": 99}:
        with pytest.raises(NotFoundError):
            flockwatch.recommendations(snapshot, **options)


def test_the_command(tmp_path, snapshot):
    def run(events, *options):
        (tmp_path / "in.jsonl").write_bytes(json_lines(events))
        arguments = ["recommend", f"{tmp_path}/in.jsonl", "--out", tmp_path / "out.csv", *options]
        done = CliRunner().invoke(main, arguments)
        assert done.exit_code == 0, done.output
        return pl.read_csv(tmp_path / "out.csv")

    table = run(EVENTS, "--top", "3")
    assert table.columns == ["account", "rank", "candidate", "score"]
    assert table.height == 3 * 90
    assert not set(table["account", "candidate"].rows()) & set(PAIRS)
    some = run(EVENTS, "--for", "u1", "--for", "@U2", "--reasons")
    assert some.rows() == flockwatch.recommendations(snapshot, ["u1", "u2"]).rows()
    assert run([event("follow", "a", "a")]).height == 0


async def test_the_api(api, snapshot):
    assert await api.all("/v1/recommendations") == []
    await api.load(EVENTS)
    for options in {"account": "u1"}, {"account": "u1", "basis": "leaders"}, {"basis": "leaders"}:
        items = (await api.get("/v1/recommendations", limit=10, **options))["items"]
        expected = flockwatch.recommendations(snapshot, **options)["candidate", "reason"]
        assert [(item["account"], item["reason"]) for item in items] == expected.rows()
    for query, status in {"account=nobody": 404, "community=99": 404, "basis=magic": 422}.items():
        assert (await api.client.get(f"/v1/recommendations?{query}")).status_code == status


async def test_an_account_newer_than_the_snapshot_goes_by_the_leaders(tmp_path):
    (tmp_path / "in.jsonl").write_bytes(json_lines(EVENTS))
    async with embedded(tmp_path / "data", [tmp_path / "in.jsonl"], interval=600) as api:

        async def listed():
            answer = await api.client.get("/v1/recommendations", params={"account": "new"})
            return answer.status_code == 200 and answer.json()["items"]

        await api.caught_up()
        first, *others = [item["account"] for item in await api.all("/v1/recommendations")]
        await api.post([event("follow", "new", first)])
        assert [item["account"] for item in await eventually(listed)] == others
