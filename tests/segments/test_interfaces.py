"""Segments through Python, the command line and the API."""

import json
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import polars as pl
import pytest
from click.testing import CliRunner
from scipy.cluster.hierarchy import linkage

import flockwatch
from benchmarks.graphs import planted
from flockwatch.core.errors import InputError, NotFoundError
from flockwatch.queries.results import Results
from flockwatch_services.cli import main
from tests.support.events import event, json_lines

MODEL = planted(240, 6000, 4, 0.1, 0)
EVENTS = [event("follow", f"u{s}", f"u{t}") for s, t in zip(*MODEL.matrix().nonzero(), strict=True)]
TABLE = pl.DataFrame(EVENTS)
STAR = TABLE["target"].mode().min()


@pytest.fixture(scope="module")
def analysis():
    return flockwatch.analyze(TABLE)


def test_the_snapshot_holds_the_same_segments_as_a_direct_call(analysis):
    stored, direct = flockwatch.audience_segments(analysis), flockwatch.audience_segments(TABLE)
    assert stored.members.equals(direct.members)
    assert stored.segments["name"].n_unique() == 4
    expected = analysis.accounts["account", "segment"].drop_nulls()
    assert sorted(stored.members["account", "segment"].rows()) == sorted(expected.rows())


def test_another_linkage_is_scipys_on_the_audience_by_segment_matrix(analysis):
    found = flockwatch.audience_segments(analysis, linkage="complete", metric="jaccard")
    seats = found.members.unpivot(["segment", "second_segment"], index="account").drop_nulls()
    pairs = TABLE.join(seats, left_on="target", right_on="account")["source", "value"].unique()
    assert sorted(found.audience()["account", "segment"].rows()) == sorted(pairs.rows())
    dense = [
        TABLE["source"].unique().sort().is_in(pairs.filter(value=n)["source"].implode())
        for n in range(4)
    ]
    np.testing.assert_allclose(found.linkage, linkage(np.array(dense), "complete", "jaccard"))
    assert [found.cut(groups=n).summary["groups"] for n in (1, 3, 9)] == [1, 3, 4]
    assert found.cut(height=0).summary["groups"] == 4
    tree = found.cut(groups=3).dendrogram()
    assert [merge.height < tree.cut_height for merge in tree.merges] == [True, False, False]


def test_audiences(analysis):
    followers = set(TABLE.filter(target=STAR)["source"])
    members = set(analysis.accounts.filter(community=analysis.accounts["community"][0])["account"])
    community = {"community": analysis.accounts["community"][0]}
    for options, audience in (
        ({"followers_of": STAR}, followers),
        (community, members),
        ({"followers_of": STAR, **community}, followers & members),
    ):
        found = flockwatch.audience_segments(analysis, **options)
        counts = TABLE.filter(pl.col("source").is_in(audience))["target"].value_counts()
        assert found.summary["audience"] == len(audience)
        assert set(found.members["account", "followers"].rows()) <= set(counts.rows())
    assert flockwatch.audience_segments(analysis, audience_sample=50).summary["audience"] == 50


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"linkage": "ward", "metric": "cosine"}, InputError),
        ({"segment_groups": 2, "cut_height": 1}, InputError),
        ({"max_following": 10**6}, InputError),
        ({"recipe": "best"}, InputError),
        ({"port": 1}, InputError),
        ({"followers_of": "nobody"}, NotFoundError),
        ({"community": 999}, NotFoundError),
    ],
)
def test_refusals(analysis, options, error):
    with pytest.raises(error):
        flockwatch.audience_segments(analysis, **options)


def test_a_segment_emptied_by_erasure_keeps_a_name(analysis):
    snapshot = analysis.snapshot
    members = snapshot.tables["segment_members"].filter(pl.col("segment") != 3)
    erased = replace(snapshot, tables={**snapshot.tables, "segment_members": members})
    found = flockwatch.audience_segments(Results(erased), linkage="single")
    assert found.segments["name", "size"].row(3) == ("#3", 0)
    assert len(found.dendrogram().leaves) == 4


def test_the_command_writes_tables_and_a_picture_where_names_stay_text(tmp_path):
    name = '=<a href="x">&\x08🐦'
    profiles = [{"type": "profile", "source": f"u{n}", "name": name} for n in range(240)]
    (tmp_path / "in.jsonl").write_bytes(json_lines(EVENTS + profiles))
    options = ["--recipe", "paper", "--segments", "5", "--segment-groups", "2", "--write-audience"]
    done = CliRunner().invoke(
        main, ["segments", f"{tmp_path}/in.jsonl", "--out", tmp_path, *options]
    )
    assert done.exit_code == 0, done.output
    members, listed = (pl.read_csv(tmp_path / f"{n}.csv") for n in ("segments", "segment_list"))
    assert (
        members["segment"].value_counts().sort("segment").rows() == listed["segment", "size"].rows()
    )
    assert listed["name"].n_unique() == 5
    assert listed["name"].str.starts_with("'=").all()
    assert pl.read_csv(tmp_path / "audience.csv").height == listed["audience"].sum()
    tree = json.loads((tmp_path / "dendrogram.json").read_text())
    assert (tree["linkage"], len(tree["merges"]), len(tree["groups"])) == ("ward", 4, 2)
    svg = ElementTree.parse(tmp_path / "dendrogram.svg")
    assert sum('<a href="x">&' in (text.text or "") for text in svg.findall("{*}text")) == 5


def test_the_command_says_when_there_is_nothing_to_segment(tmp_path):
    (tmp_path / "in.jsonl").write_bytes(json_lines(EVENTS[:1]))
    done = CliRunner().invoke(main, ["segments", f"{tmp_path}/in.jsonl", "--out", tmp_path])
    assert (done.exit_code, pl.read_csv(tmp_path / "segments.csv").height) == (0, 0)
    assert "No two accounts share" in done.output


async def test_the_api(api, analysis):
    assert await api.all("/v1/segments") == await api.all("/v1/segments/linkages") == []
    assert (await api.get("/v1/segments/dendrogram"))["dendrogram"]["leaves"] == []
    await api.load(EVENTS)
    for options in {}, {"metric": "euclidean", "segment_groups": 3}, {"followers_of": STAR}:
        expected = flockwatch.audience_segments(analysis, **options)
        assert await api.all("/v1/segments", **options) == expected.segments.to_dicts()
        assert (
            await api.all("/v1/segments/linkages", **options)
            == expected.compare_linkages().to_dicts()
        )
        tree = (await api.get("/v1/segments/dendrogram", **options))["dendrogram"]
        assert [merge["height"] for merge in tree["merges"]] == expected.linkage[:, 2].tolist()
        assert (
            await api.client.get("/v1/segments/dendrogram.svg", params=options)
        ).text == expected.svg()
        members = await api.all("/v1/segments/1/members", **options)
        own = [member["account"] for member in members if member["segment"] == 1]
        assert own == expected.members.filter(segment=1)["account"].to_list()
    for query, status in {
        "?linkage=ward&metric=cosine": 422,
        "?cut_height=nan": 422,
        "?segments=0": 422,
        "?max_following=2001": 413,
        "?followers_of=nobody": 404,
        "/4/members": 404,
    }.items():
        assert (await api.client.get(f"/v1/segments{query}")).status_code == status, query
