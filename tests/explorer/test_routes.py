"""The routes that were made for the explorer."""

import gzip
from collections import Counter
from urllib.parse import quote

import pytest

from flockwatch_services.api.routes import files
from flockwatch_services.api.routes.graph import Map
from tests.explorer import story
from tests.explorer.story import LONG_ID, STAR
from tests.support.api import embedded

pytestmark = pytest.mark.asyncio(loop_scope="module")

EVENTS = story.beginning() + story.merger()
PAIRS = {(e["source"], e["target"]) for e in EVENTS if e["target"] not in (None, e["source"])}


@pytest.mark.parametrize("limit", [0, 1, 17, 1000])
async def test_a_cut_graph_has_the_top_accounts_and_just_the_links_among_them(served, limit):
    answer = Map(**await served.get("/v1/graph", limit=limit))
    ids = answer.accounts.account
    assert ids == [each["account"] for each in await served.all("/v1/rankings")][:limit]
    links = [
        (ids[a], ids[b]) for a, b in zip(answer.links.source, answer.links.target, strict=True)
    ]
    assert sorted(links) == sorted(pair for pair in PAIRS if set(pair) <= set(ids))
    assert (answer.total, answer.total_links) == (128, len(links))


async def test_the_graph_is_filtered_by_community_and_followers(served):
    community = (await served.get(f"/v1/accounts/{LONG_ID}"))["community"]
    answer = await served.get("/v1/graph", community=community, min_followers=8, links=5)
    followers = Counter(target for _, target in PAIRS)
    jazz = [story.member("jazz", number) for number in range(story.SIZE)]
    accounts = dict(
        zip(answer["accounts"]["account"], answer["accounts"]["followers"], strict=True)
    )
    assert accounts == {account: followers[account] for account in jazz if followers[account] >= 8}
    assert len(answer["links"]["source"]) == 5
    assert (await served.client.get("/v1/graph?community=77")).status_code == 404


@pytest.mark.parametrize("limit", [0, 1, 2, 100])
async def test_principal_components_place_any_number_of_accounts(served, limit):
    answer = Map(**await served.get("/v1/graph", coordinates="pca", limit=limit))
    assert len(answer.accounts.x) == limit
    assert answer.explained_variance == sorted(answer.explained_variance, reverse=True)


@pytest.mark.parametrize(
    ("query", "first", "total"),
    [
        ("@JAZZ_1", "jazz_1", 12),
        ("  baking   29 ", "baking_29", 1),
        ("zoe", STAR, 2),
        (LONG_ID[5:], LONG_ID, 2),
        (".*", None, 0),
        ("", None, 0),
    ],
)
async def test_search(served, query, first, total):
    answer = await served.get("/v1/search", q=query)
    assert answer["total"] == total
    assert next((each["account"] for each in answer["items"]), None) == first


@pytest.mark.parametrize("source", [{}, {"snapshot": 2}], ids=["live", "snapshot"])
async def test_a_tree_counts_the_chains_that_pass_through_each_node(served, source):
    root = (await served.get("/v1/influence", **source))["items"][0]["account"]
    members = await served.all(f"/v1/influence/clusters/{quote(root, safe='')}", **source)
    paths = [f"/v1/influence/accounts/{quote(each['account'], safe='')}" for each in members]
    chains = [[step["account"] for step in (await served.get(p, **source))["chain"]] for p in paths]
    tree = await served.get(f"/v1/influence/trees/{quote(root, safe='')}", **source)
    assert tree["levels"] == [n for _, n in sorted(Counter(len(chain) for chain in chains).items())]
    assert len(tree["levels"]) > 2
    for node in tree["nodes"]:
        assert node["size"] == sum(node["account"] in chain for chain in chains)
        above = [] if node["above"] is None else [tree["nodes"][node["above"]]["account"]]
        assert [node["account"], *above] in [chain[:2] for chain in chains]


async def test_flows_show_the_merge(served):
    flows = await served.get("/v1/flows")
    sizes = {lane["community"]: lane["sizes"] for lane in flows["lanes"]}
    (merge,) = flows["turns"]
    assert (sizes[merge["community"]], sizes[merge["other"]]) == ([30, None], [30, 60])


async def test_an_uploaded_file_counts_once_and_is_refused_past_the_limits(tmp_path, monkeypatch):
    async with embedded(tmp_path) as api:
        body, options = gzip.compress(b"a b\nb c\n"), {"type": "reply", "reverse": True}
        for _ in range(2):
            receipt = await api.client.post("/v1/files", content=body, params=options)
            assert receipt.json()["read"] == {"reply": 2}
        assert (await api.caught_up())["events"]["accepted"] == 2
        assert (await api.get("/v1/rankings"))["items"][0]["account"] == "a"

        refusal = await api.client.post("/v1/files?name=../x", content=b"\0\1\2")
        assert refusal.status_code == 422
        assert refusal.json()["detail"].startswith("../x")
        monkeypatch.setattr(files, "MAX_FILE_EVENTS", 1)
        assert (await api.client.post("/v1/files", content=body, params=options)).status_code == 413


async def test_the_page_and_its_files_come_with_the_policy(served):
    for path in "/", "/static/app.js", "/static/index.html":
        policy = (await served.client.get(path)).headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
