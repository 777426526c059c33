"""report.html answers as the API does, for every account and group of a small graph."""

from urllib.parse import quote

import pytest

from tests.explorer import story
from tests.support.api import embedded
from tests.support.commands import run
from tests.support.events import event, json_lines

pytestmark = [pytest.mark.browser, pytest.mark.asyncio(loop_scope="module")]

ASK = """async (questions) => {
    const { reportSource } = await import("offline/source.js");
    const source = await reportSource(document.getElementById("data").textContent);
    return Promise.all(questions.map(([path, options]) => source.get(path, options)));
}"""


def names(lines, *fields):
    return [tuple(line[field] for field in ("account", "network", *fields)) for line in lines]


def listed(*fields):
    return lambda page: (page["total"], [[line[f] for f in fields] for line in page["items"]])


def ego(answer):
    accounts = names(answer["accounts"], "followers")
    return (
        answer["relation"],
        answer["left_out"],
        set(accounts),
        {(accounts[a], accounts[b]) for a, b in answer["links"]},
    )


async def questions(api):
    """Each is a path, the options of both, those of the API alone, and what must be the same."""
    accounts = listed("account", "network")
    for each in await api.all("/v1/rankings"):
        path, network = quote(each["account"], safe=""), {"network": each["network"]}
        asked = {"account": each["account"], **network}
        leaders = {"basis": "leaders"} | (
            {} if each["community"] is None else {"community": each["community"]}
        )
        yield f"influence/accounts/{path}", network, {}, lambda place: names(place["chain"])
        yield (
            "recommendations",
            asked | {"limit": 10},
            leaders,
            lambda p: names(p["items"], "reason"),
        )
        yield "people", asked, {}, listed("person", "place", "accounts")
        if each["account"].endswith("_7"):
            yield "ego", asked, {}, ego
    for root in await api.all("/v1/influence"):
        path, network = quote(root["account"], safe=""), {"network": root["network"]}
        yield f"influence/trees/{path}", network, {}, lambda tree: names(tree["nodes"], "size")
        yield f"influence/accounts/{path}", network, {}, lambda place: names(place["ancestors"])
        yield "influence", {"parent": root["account"], "limit": 12, **network}, {}, accounts
    for each in await api.all("/v1/communities"):
        path = f"communities/{each['community']}"
        yield f"{path}/members", {}, {}, accounts
        yield f"{path}/leaders", {}, {}, lambda lists: names(lists["leaders"])
        yield f"{path}/history", {}, {}, listed("created", "size")
        yield f"{path}/subcommunities", {}, {}, listed("name", "size")
    for community in range(6):
        yield "changes", {"community": community}, {}, listed("created", "text")
    for each in await api.all("/v1/segments"):
        yield f"segments/{each['segment']}/members", {}, {}, accounts
    for each in await api.all("/v1/topics"):
        yield "people", {"topic": each["topic"]}, {}, listed("person")
    for text in "ZOE", "@jazz_1", "g 2", "_2", "nobody":
        yield "search", {"q": text}, {}, accounts


@pytest.mark.parametrize("rule", ["nearest", "first", "none"])
async def test_every_answer_equals_the_apis(visit, tmp_path, rule):
    chain = [event("retweet", f"step{n + 1}", f"step{n}" if n else story.STAR) for n in range(3)]
    data, settings = tmp_path / "data", {"rule": rule, "top": 8.0}
    for events in story.beginning() + chain, story.merger():
        (tmp_path / "events").write_bytes(json_lines(events))
        flags = (part for name, value in settings.items() for part in (f"--{name}", value))
        run("analyze", tmp_path / "events", "--data", data, "--out", tmp_path, *flags)
    visitor = await visit((tmp_path / "report.html").as_uri(), bypass_csp=True)
    await visitor.open("status", "Events stored")
    async with embedded(data, **settings) as api:
        snapshot = (await api.caught_up())["snapshot"]["id"]
        asked = [question async for question in questions(api)]
        held = await visitor.page.evaluate(ASK, [question[:2] for question in asked])
        for (path, options, own, essence), answer in zip(asked, held, strict=True):
            served = await api.get(f"/v1/{path}", snapshot=snapshot, **options, **own)
            assert essence(answer) == essence(served), (path, options)
    assert max(len(answer.get("chain", [])) for answer in held) > 2
