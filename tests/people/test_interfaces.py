import json

import polars as pl
import pytest
from click.testing import CliRunner

from flockwatch_services.cli import main
from tests.support.api import eventually
from tests.support.events import event, json_lines

ADA = [{"account": "adalovelace", "network": "github"}, {"account": "ada_lovelace"}]


async def test_people_and_topics_over_http(api, town):
    for path in ("people", "people/decisions", "topics", "topics/counts"):
        assert (await api.get(f"/v1/{path}"))["items"] == []
    await api.load(town)

    (ada,) = await api.all("/v1/people", linked=True)
    assert [each["network"] for each in ada["accounts"]] == ["github", "mastodon", "twitter"]
    assert await api.all("/v1/people", account="lovelace") == [ada]
    evidence = (await api.get(f"/v1/people/{ada['person']}"))["evidence"]
    assert min(link["score"] for link in evidence) >= 0.8
    assert min(link["names"] for link in evidence) > 0

    assert len(await api.all("/v1/people", skill="Python", place="Londres")) == 5
    assert len(await api.all("/v1/people", skill="nodejs", place="UK")) == 1
    assert len(await api.all("/v1/people", topic=ada["topic"])) == 13
    assert "python" in (await api.get(f"/v1/topics/{ada['topic']}"))["terms"]
    assert [topic["people"] for topic in await api.all("/v1/topics")] == [13, 12, 12]
    assert [t["people"] for t in await api.all("/v1/topics", place="NYC", clusters=3)] == [8] * 3
    counts = await api.all("/v1/topics/counts", skill=["python", "c++"], by="country")
    assert [(c["skill"], c["place"], c["people"]) for c in counts] == [
        ("python", "United States", 8),
        ("python", "United Kingdom", 5),
        ("c++", "United Kingdom", 1),
    ]

    labels = {"labels": [{"account": f"{n}", "label": f"{n % 3}"} for n in range(36)]}
    assert (await api.client.post("/v1/topics/scores", json=labels)).json()["jaccard"] == 1
    assert (await api.client.post("/v1/people/scores", json=labels)).json()["recall"] == 0
    for path, status in {
        "people/999": 404,
        "topics/999": 404,
        "people?account=nobody": 404,
        "people?place=Narnia": 422,
        "people?skill=42": 422,
        "people?skill=(a%2B%2B[": 200,
        "topics?skill=unheard": 200,
        "topics?clusters=0": 422,
    }.items():
        assert (await api.client.get(f"/v1/{path}")).status_code == status, path


async def test_decisions_and_erasure_over_http(api, town):
    await api.load(town)

    async def together(decision, accounts):
        body = {"accounts": accounts, "decision": decision}
        answer = await api.client.put("/v1/people/decisions", json=body)
        assert answer.status_code == 200

        async def published():
            return (await api.get("/v1/status"))["snapshot"]["id"] > answer.json()["snapshot"]

        await eventually(published)
        one, other = [await api.all("/v1/people", **account) for account in accounts]
        return one == other

    assert not await together("forbid", ADA)
    assert [each["decision"] for each in await api.all("/v1/people/decisions")] == ["forbid"]
    assert await together("automatic", ADA)
    assert await together("force", [{"account": "1"}, {"account": "2"}])

    earlier = (await api.get("/v1/people"))["snapshot"]
    await api.load([event("erase", "adalovelace", network="github")])
    for when in {}, {"snapshot": earlier}:
        (ada,) = await api.all("/v1/people", account="lovelace", **when)
        assert (len(ada["accounts"]), ada["bio"]) == (2, None)
        assert len((await api.get(f"/v1/people/{ada['person']}", **when))["evidence"]) == 1


@pytest.fixture
def run(tmp_path, town, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "town.jsonl").write_bytes(json_lines(town))
    return lambda *options: CliRunner().invoke(
        main, ["people", "town.jsonl", "--out", ".", *options]
    )


def test_the_command(run, tmp_path):
    (tmp_path / "labels.csv").write_text("handle,label\n0,a\n3,a\n1,b\n")
    header = "network,handle,other_network,other_handle,decision\n"
    (tmp_path / "rules.csv").write_text(header + "twitter,0,twitter,3,force\n")
    options = "--clusters 3 --labels labels.csv --decisions rules.csv --skill bread --place NYC"
    result = run(*options.split())
    assert result.exit_code == 0, result.output
    people = pl.read_csv("people.csv", infer_schema=False)
    assert people.columns == ["network", "handle", "person", "topic", "place"]
    assert (people.height, people["person"].n_unique(), people["topic"].n_unique()) == (39, 36, 3)
    assert people.filter(handle="lovelace")["place"].item() == "London, England, United Kingdom"
    assert pl.read_csv("matches.csv").height == pl.read_csv("subtopics.csv")["people"].sum() == 6
    assert json.loads((tmp_path / "scores.json").read_text())["error_rate"] == 0
    assert run().exit_code == 0
    assert not {"matches", "subtopics", "scores"} & {path.stem for path in tmp_path.iterdir()}
    (tmp_path / "labels.csv").rename("matches.csv")
    assert run("--labels", "matches.csv").exit_code == 0
    assert (tmp_path / "matches.csv").exists()


def test_an_edge_list_is_refused_with_a_hint(tmp_path):
    (edges := tmp_path / "edges.csv").write_text("source,target\na,b\nb,c\n")
    result = CliRunner().invoke(main, ["people", str(edges), "--out", str(tmp_path)])
    assert result.exit_code
    assert "no profiles and no posts" in result.output


@pytest.mark.parametrize(
    ("option", "content", "message"),
    [
        ("--labels", b"who,what\n1,2\n", "needs the columns label"),
        ("--labels", b"handle,label\n1,a\n1,b\n", "two different labels"),
        ("--labels", b"handle,label\nnobody,a\n", "none of the labelled"),
        ("--labels", b"", "needs the columns"),
        ("--labels", b"handle,label\n1,a\n2,a,b\n", "line 3: more than 2 cells"),
        ("--labels", b"handle,label\n", "none of the labelled"),
        ("--decisions", b"a,b\n", "needs the columns"),
    ],
)
def test_bad_side_files_get_a_clear_error(run, tmp_path, option, content, message):
    (tmp_path / "given.csv").write_bytes(content)
    result = run(option, "given.csv")
    assert result.exit_code
    assert message in " ".join(result.output.split())
    assert not (tmp_path / "people.csv").exists()


def test_side_files_are_read_as_a_spreadsheet_saves_them(run, tmp_path):
    rows = "".join(f"{n}; {n % 3}\r\n" for n in range(36))
    (tmp_path / "given.csv").write_text(f"My labels\r\n\r\nHandle;Label\r\n{rows};\r\n", "utf-16")
    assert run("--labels", "given.csv", "--clusters", "3").exit_code == 0
    scores = json.loads((tmp_path / "scores.json").read_text())
    assert (scores["compared"], scores["jaccard"]) == (36, 1)


@pytest.mark.parametrize("name", ["people.csv", "links.csv", "matches.csv"])
def test_no_result_replaces_an_input(tmp_path, name):
    (given := tmp_path / name).write_text(content := "network,handle,bio\ngithub,ada,rust\n")
    result = CliRunner().invoke(main, ["people", str(given), "--out", tmp_path, "--skill", "rust"])
    assert "would be overwritten" in result.output
    assert given.read_text() == content


def test_one_of_a_thing_is_singular(tmp_path):
    (given := tmp_path / "in.csv").write_text("network,handle,bio\ngithub,ada,rust\n")
    result = CliRunner().invoke(main, ["people", str(given), "--out", tmp_path])
    assert "1 profile of 1 person in 0 topics" in result.output
