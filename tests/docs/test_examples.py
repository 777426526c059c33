"""Every example in the manual runs as written, and gives what its page says."""

import asyncio
import json
import shutil
from pathlib import Path

import networkx as nx
import polars as pl
import pytest
from openpyxl import load_workbook

from flockwatch.core.settings import Settings, variable_name
from flockwatch.queries.source.address import announced
from tests.bluesky import records
from tests.bluesky.server import LocalBluesky
from tests.docs.pages import PAGES, Reader, examples
from tests.docs.samples import ACCOUNTS, CLUBS, FOLLOWS, LINKS, write_samples
from tests.support.api import embedded, eventually
from tests.support.events import event
from tests.support.processes import Deployment
from tests.support.servers import tool

TESTED = {"CONTRIBUTING"}  # its example is run by tests/pipeline/test_new_part.py
ALICE_FOLLOWS = {target for source, target in FOLLOWS if source == "alice"}


def reads(page):
    """Marks the test that runs all the examples of a page."""
    TESTED.add(page)
    return pytest.mark.parametrize("reader", [page], indirect=True)


class Bluesky(LocalBluesky):
    """With handles as the manual spells them."""

    def _view(self, account):
        view = super()._view(account)
        return view | {"handle": view["handle"].replace(".test", ".bsky.social")}


@pytest.fixture
def bluesky():
    with Bluesky() as server:
        yield server


@pytest.fixture
def reader(request, bluesky, tmp_path, monkeypatch):
    """In a folder of sample files, with any free port, and the local Bluesky for the real one."""
    monkeypatch.chdir(tmp_path)
    write_samples()
    settings = {"port": 0, "interval": 0.1, **bluesky.settings()}
    reader = Reader(PAGES[request.param], {variable_name(k): v for k, v in settings.items()})
    yield reader
    assert list(reader.left) == [], "the page's test does not run these examples"


@pytest.fixture
async def running(reader):
    """An instance on the default data folder, as `flockwatch run` leaves it."""
    data = Path(Settings.data)
    async with embedded(data) as reader.api:
        with announced(data, reader.api.url, Settings()):
            yield reader.api


def summary(folder):
    return json.loads(Path(folder, "summary.json").read_text())


def clubs(accounts):
    """The accounts of each community in a table."""
    return sorted(map(sorted, accounts.group_by("community").agg("account")["account"]))


async def links_served(api, count):
    """The (source, target) pairs of the first snapshot with so many links."""

    async def has_them():
        return ((await api.get("/v1/status"))["snapshot"] or {}).get("links", 0) >= count

    await eventually(has_them, seconds=60)
    links = (await api.get("/v1/exports/json", table="links"))["links"]
    return {(link["source"], link["target"]) for link in links}


def dids(pairs):
    return {(records.did(source), records.did(target)) for source, target in pairs}


def test_every_page_with_examples_has_a_test():
    assert {name for name, page in PAGES.items() if examples(page.read_text())} == TESTED


def test_no_fence_hides_an_example():
    page = "```sh\ncat <<'END'\na\nEND\nls\n```\n```text\nmake up\nflockwatch demo\n```\n"
    assert examples(page) == ["cat <<'END'\na\nEND", "ls", "flockwatch demo"]


@reads("README")
async def test_readme(reader, bluesky):
    await reader.run("analyze")
    assert summary("results")["communities"] == len(CLUBS)
    assert Path("results/report.html").read_text().startswith("<!doctype html>")

    async with reader.start("run edges.csv") as process:
        assert await links_served(process.api(), len(LINKS)) == set(LINKS)
    bluesky.add(records.repost("alice", "1", "bob"), seconds_ago=30)
    async with reader.start("--bluesky") as process:
        assert await links_served(process.api(), len(LINKS) + 1) > dids([("alice", "bob")])


@reads("first-analysis")
async def test_first_analysis(reader):
    await reader.run("cat > retweets.csv")
    await reader.run("analyze")
    names = pl.read_csv((await reader.run("cat results")).encode())["name"]
    assert [("sourdough" in name, "chess" in name) for name in names] == [(1, 0), (0, 1)]

    for hint in "--data state", "printf", "more.csv --data state":
        await reader.run(hint)
    found = summary("results")
    assert (found["accounts"], found["communities"], found["snapshot"]) == (10, 2, 2)

    await reader.run("influence")
    assert {"ana", "eli"} <= set(pl.read_csv("influence.csv")["root"])
    await reader.run("recommend")
    assert pl.read_csv("follow.csv").filter(account="kim")["candidate"][0] == "cy"
    await reader.run("export")
    assert nx.read_gexf("graph.gexf").number_of_edges() == 15
    lines = (await reader.run("events")).splitlines()
    assert [json.loads(line)["target"] for line in lines] == ["bo", "cy"]


@reads("inputs")
async def test_inputs(reader):
    lines = (await reader.run("events")).splitlines()
    assert len(lines) == 10
    assert {json.loads(line)["source"] for line in lines} <= {str(100 + n) for n in range(72)}
    await reader.run("follows.csv")
    assert summary("result")["links"] == len(FOLLOWS)
    await reader.run("archive.zip nodexl.xlsx")
    accounts = set(pl.read_csv("result/accounts.csv", infer_schema=False)["account"])
    assert accounts == {"1", "2", "3", "4", "dee"}
    async with reader.start("following_accounts.csv") as process:
        assert await links_served(process.api(), 1) == {("you@example.social", "bob@far.example")}


@reads("sources")
async def test_sources(reader, running):
    await running.load([event("retweet", *link) for link in LINKS])
    await reader.run("--data kept")
    await reader.run("--community 0")
    members = pl.read_csv("results/accounts.csv").filter(community=0)["account"]
    assert pl.read_csv("list.csv")["candidate"][0] in members
    await reader.run("--url")
    served = await running.all("/v1/segments")
    assert pl.read_csv("segments/segment_list.csv")["name"].to_list() == [s["name"] for s in served]
    advised, clusters = await asyncio.to_thread(reader.python, "data=")
    assert advised["candidate"].equals(pl.read_csv("list.csv")["candidate"])
    assert clusters.report.level == 2


@reads("attributes")
async def test_attributes(reader, running):
    await running.post([event("retweet", *link) for link in LINKS])
    await reader.run("members.csv")
    await reader.run("ages.csv")
    first = pl.read_csv("results/accounts.csv")["account", "age", "party"].row(0)
    assert first == ("alice", 25, "a")
    assert json.loads(await reader.run("/v1/files"))["read"] == {"profile": len(ACCOUNTS)}
    await running.caught_up()
    assert json.loads(await reader.run("attribute=party"))["total"] == len(CLUBS)
    accounts, lines = reader.python("attributes=")
    assert accounts.drop_nulls().height == lines["accounts"].sum() == len(ACCOUNTS)


@reads("communities")
async def test_communities(reader):
    await reader.run("analyze")
    assert clubs(pl.read_csv("results/accounts.csv")) == sorted(map(sorted, CLUBS.values()))
    await reader.run("--clusters 5")
    assert pl.read_csv("results/communities.csv").height == 5
    await reader.run("--data state")
    async with embedded(Path("state")) as api:
        assert (await api.get("/v1/communities"))["total"] == len(CLUBS)


@reads("influence")
async def test_influence(reader):
    await reader.run("influence")
    members, roots = pl.read_csv("members.csv"), pl.read_csv("roots.csv")
    report = json.loads(Path("report.json").read_text())
    assert members.columns == ["root", "account", "level"]
    assert members.height == members["account"].n_unique() == roots["size"].sum()
    assert (report["clusters"], report["accounts"]) == (roots.height, members.height)

    reader.python("influence_clusters")
    found = reader.names["clusters"]
    assert (found.roots.height, found.roots["audience"][0]) == (1, roots["audience"].max())
    assert 0 < found.members["level"].max() <= 4


@reads("segments")
async def test_segments(reader):
    await reader.run("segments")
    assert pl.read_csv("results/segment_list.csv").height == len(CLUBS)
    await reader.run("--segments 30")
    assert pl.read_csv("results/segment_list.csv").height == 30

    (segments, members, linkage, audience, linkages), svg = reader.python("audience_segments")
    assert segments.height == members["segment"].n_unique() == len(linkage) + 1 == len(CLUBS)
    assert (len(audience) > 0, "average" in linkages["method"], "<svg" in svg) == (1, 1, 1)

    await reader.run("ego")
    ego = pl.read_csv("results/ego.csv")
    assert set(ego["account"]) < ALICE_FOLLOWS
    assert ego["followers"].min() == 5


@reads("recommendations")
async def test_recommendations(reader):
    await reader.run("--top 10")
    everybody = pl.read_csv("all.csv")
    assert everybody.columns == ["account", "rank", "candidate", "score"]
    assert (set(everybody["account"]), everybody["rank"].max()) == (set(ACCOUNTS), 10)
    assert not set(everybody["account", "candidate"].rows()) & set(FOLLOWS)
    await reader.run("--for alice")
    best = pl.read_csv("alice.csv").row(0, named=True)
    assert best["candidate"] in set(CLUBS["chess"]) - ALICE_FOLLOWS
    assert best["reason"].startswith("Follow")
    await reader.run("--basis leaders")
    assert pl.read_csv("popular.csv")["candidate"][0] == "alice"


@reads("people")
async def test_people(reader):
    await reader.run("people")
    people = pl.read_csv("results/people.csv")
    assert (people.height, people.filter(handle="ada")["person"].n_unique()) == (38, 1)
    await reader.run("--skill python")
    assert pl.read_csv("results/matches.csv").height == 7
    assert pl.read_csv("results/counts.csv")["people"].sum() == 2 * 13

    tables, experts, subtopics, counts, scores = reader.python("link_people")
    assert [table.height for table in tables[:3]] == [38, 37, 1]
    assert (experts.height, subtopics.height, subtopics["people"].sum()) == (6, 3, 6)
    assert sorted(counts["people"]) == [6, 6, 7, 7]
    assert (scores.compared, scores.precision) == (38, 1)
    apart = reader.names["apart"]
    assert (apart.people.height, apart.topics.height) == (38, 5)


@reads("python")
async def test_python(reader):
    result, communities, accounts, alice, _ = reader.python("analyze")
    assert "communities" in result._repr_html_()
    assert (communities.height, len(accounts)) == (len(CLUBS), len(ACCOUNTS))
    assert (alice["account"], alice["handle"]) == ("100", "alice")
    assert nx.read_gexf("graph.gexf").number_of_nodes() == 12

    reader.python("matrix")
    first, second = reader.names["labels"].reshape(2, 6)
    assert len({*first}) == len({*second}) == 1
    assert first[0] != second[0]


@reads("api")
async def test_api(reader, running):
    assert json.loads(await reader.run("/v1/events"))["accepted"] == 1
    assert json.loads(await reader.run("/v1/files"))["read"] == {"follow": len(LINKS)}
    await running.caught_up()
    assert json.loads(await reader.run("/v1/status"))["events"]["accepted"] == len(LINKS) + 1
    page = json.loads(await reader.run("/v1/communities"))
    assert (page["total"], len(page["items"])) == (len(CLUBS), 3)
    assert json.loads(await reader.run("PATCH"))["name"] == "Cyclists"


@reads("exports")
async def test_exports(reader, running):
    await running.load([event("follow", *link) for link in LINKS])
    await reader.run("graph.gexf")
    assert nx.read_gexf("graph.gexf").number_of_edges() == len(LINKS)
    await reader.run("results.xlsx")
    assert load_workbook("results.xlsx")["accounts"].max_row == 1 + len(ACCOUNTS)
    await reader.run("c3.csv")
    assert pl.read_csv("c3.csv")["community"].to_list() == [3] * 12
    await reader.run("curl")
    (download,) = Path().glob("flockwatch-*-links.parquet")
    assert set(pl.read_parquet(download)["source", "target"].rows()) == set(LINKS)


@reads("bluesky")
async def test_bluesky(reader, bluesky, api):
    bluesky.know(*ACCOUNTS)
    bluesky.add(
        records.post("anna", "p", "Das Klima kippt", langs=["de"]),
        records.post("bob", "p", "Klima is German for climate"),
        *(records.repost(fan, "r", star) for fan, star in [("cy", "bob"), ("alice", "anna")]),
        records.repost("dee", "r", "abc"),
        records.repost("eli", "r", "anna"),
        seconds_ago=30,
    )
    everything = [("cy", "bob"), ("alice", "anna"), ("dee", "abc"), ("eli", "anna")]
    for hint, kept in [
        ("the whole network", everything),
        ("--bluesky-keywords", [("alice", "anna"), ("eli", "anna")]),
        ("--bluesky-accounts", [("alice", "anna"), ("dee", "abc")]),
    ]:
        async with reader.start(hint) as process:
            assert await links_served(process.api(), len(kept)) == dids(kept)
        shutil.rmtree(Settings.data)  # the lines are alternatives
    reader.api = api
    async with reader.start("send"):
        assert await links_served(api, len(everything)) == dids(everything)
    shutil.rmtree(Settings.data)

    for source, target in sorted(dids(FOLLOWS)):
        bluesky.follows.setdefault(source, []).append(target)
    await reader.run("audience")
    await reader.run("segments")
    assert pl.read_csv("segments/segment_list.csv").height == len(CLUBS)
    async with reader.start("run alice.jsonl") as process:
        assert await links_served(process.api(), len(FOLLOWS)) == dids(FOLLOWS)


@reads("operations")
@pytest.mark.servers
async def test_operations(reader, running, kafka, redis, monkeypatch):
    reader.kafka = kafka
    monkeypatch.setenv("PATH", str(Path(tool("kcat")).parent), prepend=":")
    with Deployment(".", kafka, redis, FLOCKWATCH_PREFIX="") as deployment:
        deployment.start("gateway", "matrix", "dedup", "api")
        api = await asyncio.to_thread(deployment.api)
        await api.caught_up("events")
        await reader.run("kcat")
        await api.caught_up("events", "roots")
        assert (await api.get("/v1/accounts/alice"))["influence"] == {"root": "bob", "level": 1}

    await running.load([event("retweet", "alice", "bob"), event("retwet", "cy", "bob")])
    assert "'retwet'" in json.loads(await reader.run("rejected"))["reason"]
    await reader.run("> bad.jsonl")
    Path("bad.jsonl").write_text(Path("bad.jsonl").read_text().replace("retwet", "retweet"))
    await reader.run("send --stream")
    both = {("alice", "bob"), ("cy", "bob")}
    assert await links_served(running, 2) == both

    await reader.run("backup")
    await reader.run("--data copy")
    async with embedded(Path("copy")) as api:
        assert await links_served(api, 2) == both
    async with embedded(Path("elsewhere")) as reader.api:
        await reader.run("--url")
        assert await links_served(reader.api, 2) == both
