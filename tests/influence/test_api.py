"""The paper's example. With two roots, they are 1 and 11: both have two retweeters, and low ids."""

import pytest

from tests.influence.graphs import PAPER
from tests.support.api import embedded
from tests.support.events import event

RETWEETS = [event("retweet", f"u/{a}", f"u/{b}", id=f"{a}-{b}") for a, b in PAPER]


def ids(accounts):
    return [int(account["account"].removeprefix("u/")) for account in accounts]


async def place(api, account, **params):
    answer = await api.get(f"/v1/influence/accounts/u/{account}", **params)
    return answer["level"], ids(answer["chain"]), ids(answer["ancestors"])


async def members(api, root, **params):
    items = await api.all(f"/v1/influence/clusters/u/{root}", **params)
    return dict(zip(ids(items), (item["level"] for item in items), strict=True))


async def test_live_clusters_equal_the_snapshots_and_survive_a_restart(tmp_path):
    async with embedded(tmp_path, top=25) as api:
        profile = event("profile", "u/12", handle="Twelve", name="XII")
        first = (await api.load([*RETWEETS, profile]))["snapshot"]["id"]
        for params in {}, {"snapshot": first}:
            page = await api.get("/v1/influence", **params)
            assert page["live"] == (not params)
            clusters = [(c["account"], c["rank"], c["size"], c["parent"]) for c in page["items"]]
            assert clusters == [("u/11", 2, 6, "u/1"), ("u/1", 1, 4, None)]
            assert ids(await api.all("/v1/influence", parent="u/1", **params)) == [11]
            assert await members(api, 1, **params) == {1: 0, 8: 1, 6: 2, 12: 2}
            assert await place(api, 5, **params) == (4, [5, 10, 9, 2, 11], [1])
            by_handle = await api.get("/v1/influence/accounts/@twelve", **params)
            assert (by_handle["account"], by_handle["name"]) == ("u/12", "XII")
        report = await api.get("/v1/influence/report")
        counts = [report[name] for name in ("accounts", "duplicates_before", "duplicates_after")]
        assert (counts, ids(report["prominent"])) == ([10, 9, 1], [11, 1])
        assert ids(await api.all("/v1/influence/memberships/u/3")) == [11, 1]

        await api.load([event("delete", "u/10", id="10-9")])
        assert await place(api, 5) == (None, [], [])
        assert (await place(api, 5, snapshot=first))[0] == 4
        before = await api.all("/v1/influence")
    async with embedded(tmp_path, top=25) as api:
        await api.caught_up()
        assert await api.all("/v1/influence") == before
        assert await place(api, 9) == (2, [9, 2, 11], [1])


@pytest.mark.parametrize(
    ("rule", "of_11", "chain"),
    [("first", {9: 2}, [2, 11, 1]), ("none", {11: 0, 2: 1, 3: 1, 8: 2, 9: 2}, [2, 11])],
)
async def test_the_other_rules_come_from_the_snapshot(tmp_path, rule, of_11, chain):
    async with embedded(tmp_path, top=25, level=2, rule=rule) as api:
        await api.load(RETWEETS)
        page = await api.get("/v1/influence")
        assert (page["rule"], page["live"]) == (rule, False)
        assert await members(api, 11) == of_11
        assert (await place(api, 2))[1] == chain


async def test_nothing_to_find_and_roots_that_retweet_each_other(api):
    assert (await api.get("/v1/influence"))["items"] == []
    assert (await api.get("/v1/influence/report"))["clusters"] == 0
    await api.load([event("reply", f"u/{a}", f"u/{b}") for a, b in [(1, 2), (2, 1), (3, 1)]])
    assert await place(api, 3) == (1, [3, 1], [2])
    assert (await api.get("/v1/influence", offset=5))["items"] == []
    for path in "/accounts/nobody", "/clusters/u/3", "/memberships/", "?parent=x", "?snapshot=99":
        assert (await api.client.get(f"/v1/influence{path}")).status_code == 404


async def test_an_erased_root_is_gone_from_the_current_answers(tmp_path):
    async with embedded(tmp_path, top=25) as api:
        await api.load(RETWEETS)
        latest = (await api.load([event("erase", "u/11")]))["snapshot"]["id"]
        for params in {}, {"snapshot": latest}:
            for path in "", "/report", "/accounts/u/9", "/clusters/u/2", "/memberships/u/9":
                assert "u/11" not in str(await api.get(f"/v1/influence{path}", **params))
        assert (await api.client.get("/v1/influence/clusters/u/11")).status_code == 404
