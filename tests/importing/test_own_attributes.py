"""The user's own columns, from every way in to every way out."""

import asyncio
import csv
import json

import networkx as nx
import pandas as pd
import polars as pl
import pytest
from openpyxl import load_workbook
from polars.testing import assert_frame_equal

import flockwatch
from flockwatch.model.events.times import NO_TIME
from flockwatch.model.graph.build import build_graph
from flockwatch.model.graph.state import state_of
from flockwatch.queries import attributes as query
from tests.support.api import eventually
from tests.support.commands import command, run
from tests.support.events import event, imported, json_lines, streamed
from tests.support.processes import flockwatch as process
from tests.support.stored import backup_bytes, found_in, sqlite_bytes

RED, BLUE = ([f"{camp}{n}" for n in range(size)] for camp, size in (("red", 8), ("blue", 6)))
LINKS = [event("follow", a, b) for camp in (RED, BLUE) for a in camp for b in camp if a != b]
PARTIES = "account,party,age\nRED0,Left,20\nred1,Left,30.5\nred2,Right,70\nblue0,Right,\nzed,Left,9"
AWKWARD = {
    "Community": "theirs",
    "weight": 3,
    "=1+1": "=2+2",
    "^a.*$": "<r>&\"'",
    'b "{}" <&>': True,
    "boss_row": 7,
    "long id": "732822797798539265",
}


def annotation(account, **attributes):
    return event("profile", account, attributes=attributes)


def attributes_in(*batches):
    graph = build_graph(state_of(batches, NO_TIME))
    found = {
        graph.accounts["account"][row]: json.loads(own) for row, own in graph.attributes.rows()
    }
    return found, graph.unmatched_attributes


@pytest.fixture
def files(tmp_path):
    (tmp_path / "links.jsonl").write_bytes(json_lines(LINKS))
    (tmp_path / "parties.csv").write_text(PARTIES)
    return tmp_path / "links.jsonl", tmp_path / "parties.csv"


def test_analyze_writes_them_beside_unchanged_results(files, tmp_path):
    links, parties = files
    said = run("analyze", links, "--attributes", parties, "--out", tmp_path / "out").output
    assert "match 4 accounts, and 1 of their rows match none" in said
    accounts = pl.read_csv(tmp_path / "out/accounts.csv")
    assert accounts.drop_nulls("party")["account", "party", "age"].rows() == [
        ("blue0", "Right", None),
        ("red0", "Left", 20),
        ("red1", "Left", 30.5),
        ("red2", "Right", 70),
    ]
    run("analyze", links, "--out", tmp_path / "plain")
    assert_frame_equal(accounts.drop("party", "age"), pl.read_csv(tmp_path / "plain/accounts.csv"))
    assert json.loads((tmp_path / "out/summary.json").read_text())["people"] == 0

    table = pl.read_csv(tmp_path / "out/community_attributes.csv")
    shares = table.filter(attribute="party")
    assert shares["size", "known", "value", "accounts", "share", "overall_share"].rows() == [
        (8, 3, "Left", 2, 2 / 3, 0.5),
        (8, 3, "Right", 1, 1 / 3, 0.5),
        (6, 1, "Right", 1, 1, 0.5),
    ]
    ages = table.filter(attribute="age")["size", "known", "value", "mean", "median", "min", "max"]
    assert ages.rows() == [(8, 3, None, pytest.approx(120.5 / 3), 30.5, 20, 70)]


def test_python_takes_frames_and_adds_to_a_folder(files, tmp_path):
    links, parties = files
    first = flockwatch.analyze(links, data=tmp_path / "data")
    with pytest.warns(UserWarning, match="1 of their rows match none"):
        flockwatch.analyze(data=tmp_path / "data", attributes=parties)
    classes = pd.DataFrame(
        {"party": ["Centre", None], "class": [1, 2]}, pd.Index(RED[:2], name="x")
    )
    with pytest.warns(UserWarning, match="match none"):
        result = flockwatch.analyze(data=tmp_path / "data", attributes=classes)
    rows = result.accounts.drop_nulls("class")["account", "party", "age", "class"].rows()
    assert rows == [("red0", "Centre", 20, 1), ("red1", "Left", 30.5, 2)]
    assert result.accounts["community"].equals(first.accounts["community"])
    lines = result.community_attributes.filter(attribute="class")["value", "accounts", "mean"]
    assert lines.rows() == [(None, None, 1.5), ("1", 1, None), ("2", 1, None)]
    assert result.table("community_attributes", community=1)["value"].to_list() == ["Right"]

    for source in None, result:
        with pytest.raises(flockwatch.InputError, match="attributes"):
            flockwatch.analyze(source, attributes=parties)
    result.export(graph := tmp_path / "graph.gexf")
    with pytest.raises(flockwatch.InputError, match="attributes= takes a table"):
        flockwatch.analyze(links, attributes=graph)


def test_a_row_without_usable_values_makes_no_account(files, tmp_path):
    links, parties = files
    parties.write_text(f"account,party\nred0,Left\nempty,\nlong,{'x' * 100_001}\n")
    with pytest.warns(UserWarning, match="line 4: its attributes are longer"):
        assert flockwatch.analyze(links, attributes=parties).info.accounts == len(RED + BLUE)


def test_a_networkx_node_keeps_its_own_and_stays_without_a_link():
    graph = nx.DiGraph([("a", "b")])
    graph.add_nodes_from(["a", "alone"], club="chess")
    result = flockwatch.analyze(graph)
    rows = result.accounts["account", "club"].rows()
    assert rows == [("a", "chess"), ("alone", "chess"), ("b", None)]
    assert result.account("a")["person"] is None


def test_any_title_in_a_file_is_only_a_name(files):
    links, parties = files
    parties.write_text("account,^a$,*,{}\nred0,1,x,true\n")
    account = flockwatch.analyze(links, attributes=parties).account("red0")
    assert [account[f"attribute_{title}"] for title in ("^a$", "*", "{}")] == [1, "x", True]


def test_the_latest_value_of_each_column_counts_under_any_name_of_the_account():
    graph = imported([event("follow", "7", "bob"), event("profile", "7", handle="ann")])
    old = imported([annotation("@Ann", party="A", age=1, town="X"), annotation("bob", age=2)])
    new = imported([annotation("7", party="B", town=""), annotation("bob", age="")])
    for batches in (graph, old, new), (new, old, graph, new):
        assert attributes_in(*batches) == ({"7": {"party": "B", "age": 1}}, 0)
    again = imported([annotation("@Ann", party="A", age=1, town="X")])
    assert attributes_in(graph, old, new, again)[0]["7"]["party"] == "A"


def test_profiles_that_differ_only_in_their_columns_add_up():
    one, other = (imported([event("profile", "a", name="A", attributes={k: 1})]) for k in "xy")
    assert attributes_in(one, other) == ({"a": {"x": 1, "y": 1}}, 0)


def test_those_of_a_private_or_inactive_account_are_not_shown():
    events = [event("follow", name, "star") for name in "abc"]
    events += [annotation(name, x=1) for name in "abc"]
    events += [event("profile", "a", visibility="private"), event("deactivate", "b")]
    assert attributes_in(streamed(events)) == ({"c": {"x": 1}}, 0)


def test_past_the_limit_the_rarest_columns_are_left_out(monkeypatch):
    monkeypatch.setattr(query, "MAX_ATTRIBUTES", 2)
    rows = [{"id": "red0", "rare": 1, "one": 1, "two": 1}, {"id": "red1", "one": 1, "two": 1}]
    with pytest.warns(UserWarning, match="leave out 1 more"):
        result = flockwatch.analyze(LINKS, attributes=rows)
    assert {"rare", "one", "two"} & set(result.accounts.columns) == {"one", "two"}


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    path = tmp_path_factory.mktemp("awkward") / "events.jsonl"
    own = [
        annotation("red0", **AWKWARD),
        annotation("red1", mixed=1),
        annotation("red2", mixed="x"),
    ]
    path.write_bytes(json_lines(LINKS + own))
    return flockwatch.analyze(path)


def exported_account(path):
    match path.suffix:
        case ".csv":
            rows = csv.DictReader(path.read_text().splitlines())
        case ".parquet":
            rows = pl.read_parquet(path).to_dicts()
        case ".json":
            rows = json.loads(path.read_text())["accounts"]
        case ".xlsx":
            header, *cells = load_workbook(path, data_only=True)["accounts"].values
            rows = [dict(zip(header, row, strict=True)) for row in cells]
        case _:
            return getattr(nx, f"read_{path.suffix[1:]}")(path).nodes["red0"]
    return next(row for row in rows if row["account"] == "red0")


@pytest.mark.parametrize("format", ["csv", "parquet", "json", "xlsx", "gexf", "graphml"])
def test_every_export_has_them_whatever_their_names(awkward, format, tmp_path):
    awkward.export(path := tmp_path / f"out.{format}")
    expected = {
        "community": 0,
        "attribute_Community": "theirs",
        "weight": 3,
        "attribute_=1+1": "=2+2",
        "attribute_^a.*$": "<r>&\"'",
        'b "{}" <&>': True,
        "boss_row": 7,
        "long id": "732822797798539265",
    }
    if format == "csv":
        expected = {k: json.dumps(v) if isinstance(v, int) else v for k, v in expected.items()}
        expected["attribute_=1+1"] = "'=2+2"
    assert exported_account(path).items() >= expected.items()


def test_a_column_of_numbers_and_words_is_text(awkward):
    assert awkward.accounts["mixed"].drop_nulls().to_list() == ["1", "x"]


async def test_an_instance_serves_them_and_an_erasure_wipes_them(api, files, tmp_path):
    secrets = ["wombatology", "quokkaname", "numbatist", "bilbyist"]
    await api.post(
        [*LINKS, event("profile", "9001", handle="ann"), event("follow", "9001", "red0")]
    )
    await asyncio.to_thread(process, "send", "--attributes", files[1], "--url", api.url)
    own = "handle,party,quokkaname\nann,wombatology,numbatist\nnobody,bilbyist,\n"
    await api.client.post("/v1/files?attributes=true", content=own)
    assert (await api.caught_up())["accounts"] == len(RED + BLUE) + 1
    assert (await api.client.get("/v1/accounts/zed")).status_code == 404
    assert (await api.get("/v1/accounts/red1"))["attributes"] == {"party": "Left", "age": 30.5}
    listed = await api.get("/v1/attributes")
    assert [(each["name"], each["type"], each["accounts"]) for each in listed["items"]] == [
        ("age", "number", 3),
        ("party", "text", 5),
        ("quokkaname", "text", 1),
    ]
    assert listed["unmatched"] == 2
    largest, _ = await api.all("/v1/attributes/communities", attribute="party")
    assert [(v["value"], v["accounts"]) for v in largest["values"]] == [
        ("Left", 2),
        ("Right", 1),
        ("wombatology", 1),
    ]
    assert (await api.client.get("/v1/attributes/communities?attribute=x")).status_code == 404
    assert found_in(sqlite_bytes(api.store, tmp_path / "data"), secrets) == sorted(secrets)

    async def is_wiped():
        stored = await asyncio.to_thread(sqlite_bytes, api.store, tmp_path / "data")
        return not found_in(stored, secrets)

    await api.load([event("erase", "9001"), event("erase", "nobody")])
    for snapshot in await api.all("/v1/snapshots"):
        answer = await api.client.get("/v1/exports/json", params={"snapshot": snapshot["id"]})
        assert found_in(answer.content, secrets) == []
    await command("backup", tmp_path / "backup", "--url", api.url)
    assert found_in(backup_bytes(tmp_path / "backup"), [*secrets, "right"]) == ["right"]
    await eventually(is_wiped, 60, pause=0.3)
