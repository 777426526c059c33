"""Every answer says when a graph has no communities, or none that are better than chance."""

import json

import networkx
import numpy as np
import openpyxl
import polars as pl
import pytest
from scipy.spatial import KDTree

import flockwatch
from tests.communities.test_shown import clique
from tests.communities.unstructured import random_retweets
from tests.support.api import embedded
from tests.support.commands import command, run
from tests.support.events import event, json_lines

NONE, CHANCE = "No communities were found", "These 3 communities are no better than chance"
INSTEAD = "rankings and the influence clusters"


@pytest.fixture
def file(tmp_path):
    (file := tmp_path / "events.jsonl").write_bytes(json_lines(random_retweets()))
    return file


def test_analyze_says_so_and_leads_to_what_there_is(file, tmp_path):
    said = run("analyze", file, "--out", tmp_path).output
    for words in "300 accounts and no communities", NONE, INSTEAD, "influence_root":
        assert words in said
    summary = json.loads((tmp_path / "summary.json").read_text())
    assert (summary["communities"], summary["communities_significant"]) == (0, False)
    assert (summary["accounts_in_communities"], summary["accounts_in_no_community"]) == (0, 300)
    assert summary["communities_note"].startswith(NONE)
    assert pl.read_csv(tmp_path / "communities.csv").is_empty()
    assert pl.read_csv(tmp_path / "accounts.csv")["influence_root"].count()


def test_the_python_result_and_every_export_say_so(file, tmp_path):
    result = flockwatch.analyze(file)
    note = result.communities_note
    assert note.startswith(NONE)
    assert not result.communities_significant
    assert note in repr(result)
    assert note in result._repr_html_()
    for format in "json", "parquet", "xlsx", "gexf", "graphml":
        result.export(tmp_path / f"out.{format}")
    assert json.loads((tmp_path / "out.json").read_text())["communities_note"] == note
    assert pl.read_parquet_metadata(tmp_path / "out.parquet")["communities_note"] == note
    assert openpyxl.load_workbook(tmp_path / "out.xlsx")["note"]["A2"].value == note
    for format, read in ("gexf", networkx.read_gexf), ("graphml", networkx.read_graphml):
        assert note in (tmp_path / f"out.{format}").read_text()
        assert len(read(tmp_path / f"out.{format}")) == 300
    assert note in run("export", file, "--out", tmp_path / "out.csv").output


def test_the_map_does_not_gather_accounts_that_link_to_the_same_one():
    rows = [(f"fan{n}", f"star{n % 4}") for n in range(400)]
    fans = flockwatch.analyze(rows).accounts.filter(pl.col("account").str.starts_with("fan"))
    stars = fans["account"].str.strip_prefix("fan").cast(int).to_numpy() % 4
    for axes in ["x2", "y2"], ["x", "y", "z"]:
        nearest = KDTree(fans[axes]).query(fans[axes], 2)[1][:, 1]
        assert np.mean(stars[nearest] == stars) < 0.35


@pytest.mark.parametrize("name", ["recommend", "segments", "export"])
def test_a_question_about_a_community_is_told_why_there_is_none(file, name):
    said = run(name, file, "--community", 0, "--out", file.with_name("out.csv"), status=1).output
    assert NONE in said
    assert INSTEAD in said


def test_a_number_of_communities_that_was_asked_for_is_called_chance(file, tmp_path, caplog):
    assert CHANCE in run("analyze", file, "--clusters", 3, "--out", tmp_path).output
    assert pl.read_csv(tmp_path / "communities.csv")["significant"].to_list() == [False] * 3
    for ask in flockwatch.recommendations, flockwatch.audience_segments:
        caplog.clear()
        ask(file, community=0, clusters=3)
        assert CHANCE in caplog.text


def test_accounts_without_links_are_not_called_unstructured():
    result = flockwatch.analyze([event("post", name, text="hello") for name in "abc"])
    assert result.communities_note.endswith("no account follows or interacts with another.")


async def test_the_api_tells_it_from_having_no_data(tmp_path):
    async with embedded(tmp_path) as api:
        assert (await api.get("/v1/communities"))["communities_note"] is None
        note = (await api.load(random_retweets()))["snapshot"]["communities_note"]
        assert note.startswith(NONE)
        paths = "communities", "communities/dendrogram", "graph", "accounts/u1", "tables/accounts"
        for path in paths:
            assert (await api.get(f"/v1/{path}"))["communities_note"] == note
        for path in "communities/0", "recommendations?community=0", "graph?community=0":
            answer = await api.client.get(f"/v1/{path}")
            assert (answer.status_code, NONE in answer.json()["detail"]) == (404, True)
        assert (await api.get("/v1/rankings"))["total"] == 300
        said = await command("export", "--url", api.url, "--out", tmp_path / "out.csv")
        assert note in said.output


async def test_the_note_is_that_of_the_snapshot_as_communities_go_and_come(api):
    await api.load(clique("jay", 7) + clique("owl", 7))
    everyone = [f"{prefix}{number}" for prefix in ("jay", "owl") for number in range(7)]
    across = [event("retweet", jay, owl) for jay in everyone[:7] for owl in everyone[7:]]
    empty = (await api.load(across))["snapshot"]["id"]
    await api.load(clique("tit", 14))
    for path in "/v1/communities", "/v1/graph":
        assert (await api.get(path))["communities_note"] is None
        assert (await api.get(path, snapshot=empty))["communities_note"].startswith(NONE)
    assert len(await api.all("/v1/communities")) == 2
    assert (await api.get("/v1/flows"))["lanes"]
