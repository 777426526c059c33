import asyncio
import threading

import pytest

from flockwatch.core.errors import NotFoundError
from flockwatch.pipeline import recluster
from flockwatch_services.api.bodies import MAX_EVENTS_BYTES
from flockwatch_services.api.routes import ego, exports
from tests.communities.test_shown import clique
from tests.support.api import embedded, eventually
from tests.support.events import event, json_lines

JSON = {"content-type": "application/json"}
CLIQUES = clique("jay", 6) + clique("owl", 5)
STAR = [event("retweet", f"fan{n}", "star", id=n) for n in range(12)]


async def test_an_empty_instance_answers(api):
    status = await api.caught_up()
    assert (status["events"]["accepted"], status["accounts"], status["snapshot"]) == (0, 0, None)
    for path in "/v1/rankings", "/v1/communities", "/v1/influence", "/v1/snapshots":
        page = await api.get(path)
        assert (page["snapshot"], page["total"], page["items"]) == (0, 0, [])


async def test_events_become_accounts_rankings_and_snapshots(api):
    first = (await api.load(STAR))["snapshot"]["id"]
    status = await api.load([*STAR, event("retweet", "https://a.example/@b", 732822797798539265)])
    assert (status["events"]["accepted"], status["accounts"]) == (13, 15)

    fan = await api.get("/v1/accounts/@FAN3")
    assert (fan["account"], fan["influence"]) == ("fan3", {"root": "star", "level": 1})
    assert (await api.get("/v1/accounts/star"))["rank"] == 1
    assert (await api.get("/v1/accounts/https://a.example/@b"))["influence"][
        "root"
    ] == "732822797798539265"

    ranked = await api.all("/v1/rankings")
    assert [account["account"] for account in ranked[:2]] == ["star", "732822797798539265"]
    assert sum(account["pagerank"] for account in ranked) == pytest.approx(1)
    assert (await api.get("/v1/rankings", offset=13, limit=5))["items"] == ranked[13:]

    earlier = await api.get("/v1/rankings", snapshot=first)
    assert (earlier["snapshot"], earlier["total"]) == (first, 13)
    assert (await api.get("/v1/accounts/fan3", snapshot=first))["influence"]["root"] == "star"
    assert [item["id"] for item in await api.all("/v1/snapshots")] == [first + 1, first]


async def test_a_newcomer_is_placed_before_the_next_snapshot(api, monkeypatch):
    await api.load(STAR + CLIQUES)
    monkeypatch.setattr(recluster.Reclusterer, "is_behind", lambda self: False)
    await api.post([event("retweet", "new", "fan1"), event("follow", "new", "star")])
    await api.caught_up("events", "roots")
    new, star = await api.get("/v1/accounts/new"), await api.get("/v1/accounts/star")
    assert (new["provisional"], star["provisional"]) == (True, False)
    assert new["community"] == star["community"] is not None
    assert new["influence"] is not None
    for path in "accounts/new?", "influence/accounts/new?", "recommendations?account=new&":
        assert (await api.client.get(f"/v1/{path}")).status_code == 200
        assert (await api.client.get(f"/v1/{path}snapshot={new['snapshot']}")).status_code == 404


async def test_an_id_on_two_networks_needs_its_network(api):
    await api.load([event("post", "a", network=network) for network in ("one", "two")])
    assert "one, two" in (await api.client.get("/v1/accounts/a")).json()["detail"]
    assert (await api.get("/v1/accounts/a", network="Two"))["network"] == "two"


async def test_a_handle_claimed_later_joins_and_parts_live(api):
    async def accounts_after(*events):
        status = await api.load(events)
        assert status["accounts"] == status["snapshot"]["accounts"]
        return {item["account"] for item in await api.all("/v1/rankings")}

    assert await accounts_after(event("retweet", "x", "alice")) == {"x", "alice"}
    claim = event("profile", "1", handle="alice", time="2020-01-01")
    assert await accounts_after(claim) == {"x", "1"}
    assert (await api.get("/v1/accounts/x"))["influence"]["root"] == "1"
    assert (await api.get("/v1/accounts/alice"))["account"] == "1"
    assert await accounts_after(claim | {"source": "2"}) == {"x", "alice", "1", "2"}
    assert (await api.get("/v1/accounts/x"))["influence"]["root"] == "alice"


async def test_bad_lines_are_reported_and_their_neighbours_kept(api):
    receipt = await api.post([STAR[0], event("like", "a", "b"), STAR[1]])
    assert (receipt["accepted"], receipt["rejections"][0]["line"]) == (2, 2)
    assert (await api.caught_up())["events"] == {"accepted": 2, "rejected": 1, "late": 0}
    (rejection,) = await api.all("/v1/events/rejected")
    assert "'like'" in rejection["reason"]
    assert '"like"' in rejection["content"]


async def test_late_events_are_reported(api):
    receipt = await api.post([STAR[0], event("retweet", "a", "b", time="2020-01-01")])
    assert (receipt["accepted"], receipt["late"]) == (2, 1)
    assert (await api.caught_up())["events"] == {"accepted": 1, "rejected": 0, "late": 1}


async def test_refusals_name_their_cause(api):
    async def endless():
        for _ in range(MAX_EVENTS_BYTES // 2**20 + 1):
            yield b" " * 2**20

    client, foreign = api.client, {"origin": "https://other.example"}
    for status, cause, answer in [
        (404, "no account 'x'", await client.get("/v1/accounts/x")),
        (404, "snapshot 9 is not retained", await client.get("/v1/rankings?snapshot=9")),
        (422, "limit", await client.get("/v1/rankings?limit=1001")),
        (422, "line 1: not a JSON event", await client.post("/v1/events", content=b"a,b")),
        (413, "32 MiB", await client.post("/v1/events", content=endless())),
        (
            403,
            "other web pages",
            await client.post("/v1/events", content=json_lines(STAR), headers=foreign),
        ),
        (403, "host name", await client.get("/v1/status", headers={"host": "other.example"})),
    ]:
        assert (answer.status_code, cause in answer.json()["detail"]) == (status, True), answer.text
    assert (await api.caught_up())["events"]["accepted"] == 0


@pytest.mark.parametrize(
    ("method", "path", "body", "cause"),
    [
        ("GET", "rankings?community=1", {}, "'community': this route takes limit, offset, snap"),
        ("GET", "status?snapshot=1", {}, "'snapshot': this route takes none"),
        ("POST", "files?typ=follow", {"content": b"a,b"}, "no parameter 'typ'"),
        ("POST", "files", {"files": {"file": b"source,target\na,b"}}, "not a form"),
        ("POST", "people/scores", {"data": {"labels": ""}}, "Content-Type: application/json"),
        ("POST", "people/scores", {"json": {"labels": [{"account": "a"}]}}, "labels.0.label: "),
        ("POST", "people/scores", {"content": b"{", "headers": JSON}, "the body is not JSON"),
    ],
)
async def test_a_mistaken_request_is_refused_with_what_to_change(api, method, path, body, cause):
    answer = await api.client.request(method, f"/v1/{path}", **body)
    assert answer.status_code == 422
    assert cause in answer.json()["detail"]
    assert (await api.caught_up())["events"]["accepted"] == 0


async def test_a_file_takes_every_flag_for_reading(api):
    body = b"source,target,likes,shares\na,b,7,3\n"
    await api.client.post("/v1/files?weight_column=shares", content=body)
    await api.caught_up()
    assert (await api.get("/v1/exports/json", table="links"))["links"][0]["weight"] == 3


async def test_a_cancelled_upload_is_not_an_error_and_frees_its_turn(api, caplog):
    async def upload_status():
        return (await api.client.post("/v1/files", content=b"")).status_code

    async def stalled_upload():
        """One that has the turn. The probe may come first, and then it is tried again."""
        url = api.client.base_url
        _, writer = await asyncio.open_connection(url.host, url.port)
        writer.write(
            b"POST /v1/files HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\na,b\n"
        )
        await asyncio.sleep(0.2)
        return writer if await upload_status() == 429 else writer.close()

    async def is_free():
        return await upload_status() == 422

    await api.caught_up()
    (await eventually(stalled_upload)).close()
    await eventually(is_free)
    assert [record for record in caplog.records if record.exc_info] == []


async def test_slow_exports_and_analyses_hold_up_no_list(api, monkeypatch):
    await api.load(STAR + CLIQUES)
    begun, go_on = [], threading.Event()

    def stuck(*arguments):
        begun.append(arguments)
        go_on.wait()
        raise NotFoundError("released")

    async def all_have_begun():
        return len(begun) == len(slow)

    monkeypatch.setattr(exports, "export", stuck)
    monkeypatch.setattr(ego, "ego_of", stuck)
    paths = "exports/csv", "exports/xlsx", "ego?account=fan1", "ego?account=fan2"
    slow = [asyncio.create_task(api.client.get(f"/v1/{path}")) for path in paths]
    try:
        await eventually(all_have_begun, seconds=60)
        assert (await api.get("/v1/communities"))["total"] == 3
    finally:
        go_on.set()
        await asyncio.gather(*slow)


async def test_every_route_has_a_typed_answer(api):
    paths = (await api.get("/openapi.json"))["paths"]
    assert {"/v1/status", "/v1/events", "/v1/communities", "/v1/influence"} <= paths.keys()
    for path, methods in paths.items():
        for operation in methods.values():
            success = next(
                answer for code, answer in operation["responses"].items() if code < "300"
            )
            assert success.get("content", {}).get("application/json") != {"schema": {}}, path
    assert (await api.client.get("/docs")).status_code == 200


async def test_a_failed_recluster_leaves_the_last_snapshot_served(api, monkeypatch):
    served = (await api.load(STAR))["snapshot"]

    def fail(*arguments, **options):
        raise MemoryError

    async def reports_the_problem():
        return (await api.get("/v1/status"))["problems"] == {"recluster": "MemoryError()"}

    with monkeypatch.context() as patch:
        patch.setattr(recluster, "build_snapshot", fail)
        await api.post([event("post", "other")])
        await eventually(reports_the_problem)
        assert (await api.get("/v1/rankings"))["snapshot"] == served["id"]

    async def has_recovered():
        status = await api.get("/v1/status")
        return status["snapshot"]["id"] > served["id"] and not status["problems"]

    await eventually(has_recovered)


async def test_an_acknowledged_event_outlives_the_process(tmp_path):
    async with embedded(tmp_path) as api:
        await asyncio.gather(*(api.post([item]) for item in STAR))
    async with embedded(tmp_path) as api:
        status = await api.caught_up()
    assert (status["events"]["accepted"], status["snapshot"]["accounts"]) == (12, 13)


async def test_a_look_up_without_a_query_answers_as_one_with_it(api):
    number = (await api.load(STAR + CLIQUES))["snapshot"]["id"]
    paths = {
        "accounts/STAR": 200,
        "accounts/nobody": 404,
        f"accounts/{'x' * 600}": 422,
        "communities/0": 200,
        "communities/9": 404,
        "communities/-1": 422,
        "communities/first": 422,
    }
    for path, status in paths.items():
        direct = await api.client.get(f"/v1/{path}")
        asked = await api.client.get(f"/v1/{path}", params={"snapshot": number})
        assert (direct.status_code, direct.json()) == (status, asked.json())
