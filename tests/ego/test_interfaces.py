"""Ego networks through Python, the command line and the API."""

import json

import polars as pl
import pytest
from click.testing import CliRunner

import flockwatch
from benchmarks.graphs import planted
from flockwatch_services.api.routes import ego as route
from flockwatch_services.cli import main
from tests.support.events import event, json_lines

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

PAIRS = zip(*planted(60, 900, 3).matrix().nonzero(), strict=True)
EVENTS = [event("follow", f"u{source}", f"u{target}") for source, target in PAIRS]
EVENTS += [event("follow", "a/b", f"u{target}") for target in range(40)]


@pytest.fixture(scope="module")
def expected():
    return flockwatch.ego_network(pl.DataFrame(EVENTS), "a/b", clusters=3, min_followers=5)


def test_python_names_the_accounts(expected):
    shown = set(expected.accounts["account"])
    assert set() < shown < {f"u{number}" for number in range(40)}
    links = {(e["source"], e["target"]) for e in EVENTS if {e["source"], e["target"]} <= shown}
    assert set(expected.links.rows()) == links


def test_the_command(tmp_path, expected):
    (tmp_path / "in.jsonl").write_bytes(json_lines(EVENTS))
    options = ["--out", tmp_path, "--of", "a/b", "--clusters", "3", "--min-followers", "5"]
    done = CliRunner().invoke(main, ["ego", f"{tmp_path}/in.jsonl", *options])
    assert done.exit_code == 0, done.output
    columns = "account", "pagerank", "kmeans", "spectral", "x"
    assert pl.read_csv(tmp_path / "ego.csv")[columns].rows() == expected.accounts[columns].rows()
    assert pl.read_csv(tmp_path / "ego_links.csv").equals(expected.links)
    assert pl.read_csv(tmp_path / "elbow.csv").height == 20
    assert json.loads((tmp_path / "ego.json").read_text()) == expected.summary


async def test_the_api(api, expected, monkeypatch):
    assert (await api.get("/v1/ego"))["accounts"] == []
    await api.load(EVENTS)
    ego = await api.get("/v1/ego", account="a/b", clusters=3, min_followers=5)
    assert ego["accounts"] == expected.accounts.to_dicts()
    ids = expected.accounts["account"]
    assert {(ids[s], ids[t]) for s, t in ego["links"]} == set(expected.links.rows())
    assert (await api.get("/v1/ego", min_followers=999))["links"] == []
    monkeypatch.setattr(route, "MAX_LINKS", 7)
    whole = await api.get("/v1/ego")
    assert (len(whole["accounts"]), len(whole["links"]), whole["total_links"]) == (
        61,
        7,
        len(EVENTS),
    )
    for query, status in {"account=nobody": 404, "clusters=51": 422}.items():
        assert (await api.client.get(f"/v1/ego?{query}")).status_code == status


def test_one_of_a_thing_is_singular(tmp_path):
    (given := tmp_path / "in.csv").write_text("source,target\na,b\n")
    done = CliRunner().invoke(main, ["ego", str(given), "--out", tmp_path, "--of", "a"])
    assert "1 account in 0 clusters" in done.output


def test_no_result_replaces_an_input(tmp_path):
    (given := tmp_path / "ego.csv").write_text(content := "source,target\na,b\n")
    done = CliRunner().invoke(main, ["ego", str(given), "--out", tmp_path])
    assert "would be overwritten" in done.output
    assert given.read_text() == content
