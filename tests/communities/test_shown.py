"""What users are shown of the communities: counts, lists, stability and their own names."""

import gzip
import json
from dataclasses import replace
from itertools import combinations

import polars as pl

import flockwatch
from flockwatch.store.sqlite import FILE_NAME
from tests.store.test_released_formats import FORMATS
from tests.support.api import embedded
from tests.support.commands import run
from tests.support.events import event, json_lines


def clique(prefix, size):
    pairs = combinations(range(size), 2)
    return [event("retweet", f"{prefix}{a}", f"{prefix}{b}") for a, b in pairs]


FLOCKS = [
    *clique("jay", 12),
    *clique("owl", 9),
    *(event("mention", f"jay{number}", "cat") for number in range(12)),
    *(event("post", f"loner{number}", text="hello") for number in range(5)),
]


def test_both_counts_are_given(tmp_path):
    (file := tmp_path / "events.jsonl").write_bytes(json_lines(FLOCKS))
    phrase, result = "22 accounts in 2 communities and 5 in none", flockwatch.analyze(file)
    assert phrase in run("analyze", file, "--out", tmp_path).output
    assert phrase in repr(result)
    assert phrase in result._repr_html_()
    summary = json.loads((tmp_path / "summary.json").read_text())
    assert (summary["accounts_in_communities"], summary["accounts_in_no_community"]) == (22, 5)
    assert summary["communities_note"] is None
    assert pl.read_csv(tmp_path / "communities.csv")["talked_about"].to_list() == ["cat", None]


def test_stability_reaches_the_tables_and_the_summary(tmp_path):
    result = flockwatch.analyze(FLOCKS)
    stored = result.snapshot.tables["communities"].with_columns(stability=0.875)
    tables = result.snapshot.tables | {"communities": stored}
    result = replace(result, snapshot=replace(result.snapshot, tables=tables))
    result.write(tmp_path)
    assert pl.read_csv(tmp_path / "communities.csv")["stability"].to_list() == [0.875] * 2
    assert "(13; stability 0.88)" in repr(result)


async def test_the_api_lists_leaders_apart_from_those_who_are_talked_about(api):
    await api.load(FLOCKS)
    jays = (await api.all("/v1/communities"))[0]
    lists = await api.get(f"/v1/communities/{jays['community']}/leaders")
    assert (jays["talked_about"], "cat" in jays["leaders"]) == (["cat"], False)
    for name in "leaders", "talked_about":
        assert [line["account"] for line in lists[name]] == jays[name]


async def test_a_snapshot_of_an_earlier_release_is_served_without_what_it_lacks(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(gzip.decompress((FORMATS / "1.sqlite.gz").read_bytes()))
    assert "stability" not in repr(flockwatch.analyze(data=tmp_path, snapshot=1))
    async with embedded(tmp_path) as api:
        old = await api.get("/v1/communities/0", snapshot=1)
        assert (old["stability"], old["talked_about"]) == (None, [])
        assert (await api.get("/v1/communities/0/leaders", snapshot=1))["leaders"]


async def test_a_rename_changes_only_the_name(tmp_path):
    async with embedded(tmp_path, keep_snapshots=3) as api:
        await api.load(FLOCKS)
        await api.load(clique("jay", 15))
        snapshots, before = await api.all("/v1/snapshots"), await api.all("/v1/communities")
        assert before[0]["growth"] == 3
        path = f"/v1/communities/{before[0]['community']}"
        for number in range(20):
            (await api.client.patch(path, json={"name": f"Jays {number}"})).raise_for_status()
            await api.caught_up()
        before[0] |= {"name": "Jays 19", "renamed": True}
        assert await api.all("/v1/communities") == before
        assert await api.all("/v1/snapshots") == snapshots
    again = flockwatch.analyze(data=tmp_path)
    assert again.communities["name", "growth"].row(0) == ("Jays 19", 3)
