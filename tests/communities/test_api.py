from itertools import combinations


def clique(prefix, size, text=None):
    return [
        {"type": "retweet", "source": f"{prefix}{a}", "target": f"{prefix}{b}", "text": text}
        for a, b in combinations(range(size), 2)
    ]


FLOCKS = [
    *clique("jay", 12, "acorns #corvids"),
    *clique("owl", 9, "moonlight #raptors"),
    *clique("tit", 7),
    {"type": "reply", "source": "jay3", "target": "owl4"},
    {"type": "reply", "source": "owl2", "target": "tit1"},
]


async def test_communities_are_listed_described_and_related(api):
    assert (await api.get("/v1/communities/dendrogram"))["leaves"] == []
    await api.load(FLOCKS)
    jays, owls, tits = await api.all("/v1/communities")
    assert [c["size"] for c in (jays, owls, tits)] == [12, 9, 7]
    assert (jays["terms"], jays["hashtags"]) == (["acorns"], ["#corvids"])
    assert (jays["name"], tits["name"]) == ("#corvids, acorns", "tit6, tit5, tit4")

    path = f"/v1/communities/{jays['community']}"
    (neighbour,) = (await api.get(path))["neighbours"]
    assert (neighbour["name"], neighbour["bridge"]["account"]) == (owls["name"], "jay3")
    members = await api.all(f"{path}/members")
    assert [m["account"] for m in members[:10]] == jays["leaders"]
    assert abs(sum(m["community_pagerank"] for m in members) - 1) < 1e-9
    (part,) = await api.all(f"{path}/subcommunities")
    assert await api.all(f"{path}/members", subcommunity=part["subcommunity"]) == members
    assert await api.all(f"{path}/members", subcommunity=99) == []

    tree = await api.get("/v1/communities/dendrogram")
    assert sorted(leaf["size"] for leaf in tree["leaves"]) == [7, 9, 12]
    assert [merge["node"] for merge in tree["merges"]] == [3, 4]
    for suffix in "", "/members", "/subcommunities", "/history":
        assert (await api.client.get(f"/v1/communities/77{suffix}")).status_code == 404
        assert (await api.client.get(f"/v1/communities/{2**70}{suffix}")).status_code == 422


async def test_a_name_shows_at_once_and_follows_its_community_through_changes(api):
    first = (await api.load(FLOCKS))["snapshot"]["id"]
    jays, owls, tits = (c["community"] for c in await api.all("/v1/communities"))

    async def rename(community, name):
        return await api.client.patch(f"/v1/communities/{community}", json={"name": name})

    assert (await rename(tits, " <b>Small\n birds ")).json()["name"] == "<b>Small birds"
    for bad in "<B>small birds", " ", "x" * 101, "a\x08b":
        assert (await rename(owls, bad)).status_code == 422
    assert (await rename(77, "Nobody")).status_code == 404

    await api.load(clique("tit", 20) + clique("auk", 6))
    largest = (await api.all("/v1/communities"))[0]
    assert (largest["community"], largest["name"], largest["size"]) == (tits, "<b>Small birds", 20)
    changes = await api.all("/v1/changes", since=first)
    assert sorted(change["kind"] for change in changes) == ["birth", "growth"]
    (growth,) = await api.all("/v1/changes", community=tits, kind="growth")
    assert (
        growth["text"]
        == "<b>Small birds has grown by 13 accounts beyond the changes reported so far"
    )
    assert await api.all("/v1/changes", community=jays, since=first) == []
    history = await api.all(f"/v1/communities/{tits}/history")
    assert (history[0]["size"], history[-1]["size"]) == (7, 20)
    assert not (await rename(tits, None)).json()["renamed"]
