import asyncio
import csv
import io
import json
from xml.etree import ElementTree

import networkx as nx
import openpyxl
import polars as pl
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

import flockwatch
from flockwatch.core.errors import InputError, LimitError, NotFoundError
from flockwatch.exports import xlsx
from flockwatch.exports.formats import MEDIA_TYPES
from flockwatch.exports.markup import escaped
from flockwatch.pipeline.inputs import Inputs
from flockwatch_services.cli import main
from tests.support.events import event, graph_of_events, json_lines, links_of

TWINS = ["732822797798539264", "732822797798539265"]
FORMULAS = ["=1+1", "+1+1", "-1+1", "@SUM(A1)", "{=A1}"]
MARKUP = ['<a href="x">', "a&b 'c' 🐦", "<r><t>&</r>", "two\nlines\there", "back\bspace"]
NAMES = dict(zip([f"b{n}" for n in range(10)], FORMULAS + MARKUP, strict=True))
FLOCKS = [[*TWINS, "007", '<a&"b>', "-5", "=cmd", "a6", "a7"], list(NAMES)]
EVENTS = [
    *(event("retweet", a, b) for flock in FLOCKS for a in flock for b in flock if a != b),
    event("follow", *TWINS),
    event("reply", TWINS[0], "b0", weight=2.5),
    *(event("profile", account, name=name) for account, name in NAMES.items()),
]
ACCOUNTS = sorted(FLOCKS[0] + FLOCKS[1])
READERS = {"gexf": nx.read_gexf, "graphml": nx.read_graphml}


@pytest.fixture(scope="module")
def events_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("exports") / "events.jsonl"
    path.write_bytes(json_lines(EVENTS))
    return path


@pytest.fixture(scope="module")
def result(events_file):
    return flockwatch.analyze(events_file)


@pytest.fixture
def exported(result, tmp_path):
    def export(format, table=None, of=result, **part):
        of.export(path := tmp_path / f"out.{format}", table, **part)
        return path

    return export


def test_csv_is_verbatim_but_for_formulas(exported):
    with exported("csv").open(encoding="utf-8", newline="") as file:
        rows = {row["account"]: row for row in csv.DictReader(file)}
    assert set(rows) == set(ACCOUNTS) - {"=cmd"} | {"'=cmd"}
    expected = [f"'{name}" for name in FORMULAS[:4]] + FORMULAS[4:] + MARKUP
    assert [rows[account]["name"] for account in NAMES] == expected


def test_in_a_workbook_ids_and_names_are_text(exported):
    workbook = openpyxl.load_workbook(exported("xlsx"))
    assert {"accounts", "communities", "links"} < set(workbook.sheetnames)
    assert all(c.data_type != "f" for sheet in workbook for row in sheet.rows for c in row)
    header, *rows = workbook["accounts"].values
    names = {row[0]: row[header.index("name")] for row in rows}
    assert sorted(names) == ACCOUNTS
    unescape = openpyxl.utils.escape.unescape
    assert {account: unescape(names[account]) for account in NAMES} == NAMES
    assert sum(row[header.index("pagerank")] for row in rows) == pytest.approx(1)
    assert (*TWINS, "follow", 1) in workbook["links"].values


def test_a_table_too_long_for_a_sheet_is_refused_and_the_old_file_stays(exported, monkeypatch):
    before = (path := exported("xlsx")).read_bytes()
    monkeypatch.setattr(xlsx, "MAX_ROWS", 20)
    with pytest.raises(LimitError, match="links has 148"):
        exported("xlsx")
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_json_and_parquet_hold_everything_exactly(result, exported):
    whole = json.loads(exported("json").read_bytes())
    assert whole.pop("snapshot") == result.info.id
    assert [row["account"] for row in whole["accounts"]] == ACCOUNTS
    assert {row["account"]: row["name"] for row in whole["accounts"] if row["name"]} == NAMES
    for name, rows in whole.items():
        table = pl.read_parquet(exported("parquet", name))
        assert table.equals(result.table(name))
        assert table.height == len(rows)
        assert not [column for column in table.columns if column.endswith("row")]


@pytest.mark.parametrize("format", READERS)
def test_graphs_load_in_networkx_and_in_flockwatch(exported, format):
    graph = READERS[format](path := exported(format))
    assert sorted(graph) == ACCOUNTS
    labels = {account: graph.nodes[account]["label"] for account in NAMES}
    assert labels == {account: name.replace("\b", "\ufffd") for account, name in NAMES.items()}
    links = {(d["kind"], one, other): d["weight"] for one, other, d in graph.edges(data=True)}
    assert links == links_of(graph_of_events(EVENTS)) == links_of(Inputs(path).graph())


@pytest.mark.parametrize(("format", "attribute"), [("gexf", "kind"), ("graphml", "label")])
def test_kinds_stand_where_gephi_looks_for_them(exported, format, attribute):
    """Gephi Toolkit 0.10.1 adds up the edges of a pair that do not differ in this attribute."""
    kinds = ["retweet", "retweet", "reply", "follow"]
    result = flockwatch.analyze([event(kind, *TWINS) for kind in kinds])
    edges = ElementTree.parse(exported(format, of=result)).findall(".//{*}edge")
    weights = [edge.get("weight") or edge.findtext("{*}data[@key='weight']") for edge in edges]
    found = {
        edge.get(attribute): float(weight) for edge, weight in zip(edges, weights, strict=True)
    }
    assert found == {"retweet": 2, "reply": 1, "follow": 1}


def test_the_drawing_shows_communities_and_rank(result, exported):
    nodes = dict(nx.read_gexf(exported("gexf")).nodes(data=True))
    colours = {(n["community"], *map(n["viz"]["color"].get, "rgb")) for n in nodes.values()}
    assert len(colours) == len({colour[1:] for colour in colours}) == len(result.communities) > 1
    sizes = [nodes[account]["viz"]["size"] for account in result.rankings["account"]]
    assert sizes == sorted(sizes, reverse=True)
    assert sizes[0] > sizes[-1]
    assert len({tuple(node["viz"]["position"].values()) for node in nodes.values()}) == len(nodes)
    for account, node in nx.read_graphml(exported("graphml")).nodes(data=True):
        drawn = nodes[account]["viz"]
        assert (node["x"], node["y"]) == (drawn["position"]["x"], drawn["position"]["y"])
        assert (node["r"], node["size"]) == (drawn["color"]["r"], drawn["size"])


@given(st.lists(st.text(), min_size=1))
def test_any_text_is_valid_xml(texts):
    written = pl.DataFrame({"text": texts}).select(escaped(pl.col("text")))["text"]
    for text, markup in zip(texts, written, strict=True):
        element = ElementTree.fromstring(f'<a b="{markup}">{markup}</a>')
        allowed = (
            c if c in "\t\n\r" or (c >= " " and c not in "\ufffe\uffff") else "\ufffd" for c in text
        )
        assert element.get("b") == (element.text or "") == "".join(allowed)


@pytest.mark.parametrize(
    "events",
    [
        [event("follow", "a", "b", network="one"), event("follow", "a", "b", network="two")],
        [event("follow", "a\x01a", "b"), event("follow", "a\x02a", "c")],
    ],
)
def test_accounts_that_would_share_a_node_id_stay_apart(exported, events):
    graph = nx.read_graphml(exported("graphml", of=flockwatch.analyze(events)))
    assert sorted(degree for _, degree in graph.degree) == [1, 1, 1, 1]


@pytest.mark.parametrize(("member", "top"), [("b3", None), (None, 5), ("007", 3), (None, 999)])
def test_a_part_has_all_of_its_links_and_no_others(result, exported, member, top):
    community = member and result.account(member)["community"]
    ranked = result.rankings.filter(pl.col("community") == community if member else True)
    expected = set(ranked["account"][:top])
    part = json.loads(exported("json", community=community, top=top).read_bytes())
    assert {row["account"] for row in part["accounts"]} == expected
    present = {row["community"] for row in part["accounts"]}
    assert {row["community"] for row in part["communities"]} == present
    inside = {link for link in links_of(graph_of_events(EVENTS)) if expected >= set(link[1:])}
    assert {(row["kind"], row["source"], row["target"]) for row in part["links"]} == inside
    graph = nx.read_gexf(exported("gexf", community=community, top=top))
    assert set(graph) == expected
    assert {(d["kind"], one, other) for one, other, d in graph.edges(data=True)} == inside


@pytest.mark.parametrize(
    ("events", "accounts"),
    [
        ([], 0),
        ([event("post", "a", text="hello")], 1),
        ([event("follow", "a", "b")], 2),
        ([event("reply", "a", "b", weight=0)], 2),
    ],
)
def test_trivial_snapshots_export(exported, events, accounts):
    trivial = flockwatch.analyze(events)
    paths = {format: exported(format, of=trivial) for format in MEDIA_TYPES}
    assert len(nx.read_gexf(paths["gexf"])) == len(nx.read_graphml(paths["graphml"])) == accounts
    assert b"NaN" not in paths["gexf"].read_bytes()
    assert len(json.loads(paths["json"].read_bytes())["accounts"]) == accounts
    assert pl.read_csv(paths["csv"]).height == pl.read_parquet(paths["parquet"]).height == accounts
    assert openpyxl.load_workbook(paths["xlsx"])["accounts"].max_row == accounts + 1


def test_tables_longer_than_one_slice(exported):
    result = flockwatch.analyze([(a, b) for a in range(230) for b in range(230)], clusters=1)
    assert len(json.loads(exported("json", "links", of=result).read_bytes())["links"]) == 230 * 229
    assert exported("graphml", of=result).read_bytes().count(b"</edge>") == 230 * 229


def test_bad_requests_are_named(exported):
    with pytest.raises(NotFoundError, match="no community 99"):
        exported("csv", community=99)
    for format, table in ("pdf", None), ("gexf", "links"), ("csv", "birds"):
        with pytest.raises(InputError, match=f"{format}|birds"):
            exported(format, table)


def run(*arguments):
    return CliRunner().invoke(main, ["export", *map(str, arguments)])


def test_the_command_exports_files_or_a_data_folder(events_file, tmp_path):
    out, data = tmp_path / "new" / "top.CSV", tmp_path / "data"
    assert run(events_file, "--out", out, "--top-accounts", 4).exit_code == 0
    assert pl.read_csv(out).height == 4
    assert "holds no flockwatch data" in run("--data", data, "--out", out).output
    assert not data.exists()
    flockwatch.analyze(events_file, data=data)
    flockwatch.analyze([event("follow", "new", "b0")], data=data)
    for options, accounts in ([], 19), (["--snapshot", 1], 18):
        assert run("--data", data, "--out", out, *options).exit_code == 0
        assert pl.read_csv(out).height == accounts
    assert "only one of" in run(events_file, "--data", data, "--out", out).output


async def test_the_api_serves_each_format(api, tmp_path):
    assert (await api.client.get("/v1/exports/gexf")).status_code == 200
    number = (await api.load(EVENTS))["snapshot"]["id"]
    offered = await api.get("/v1/exports")
    for format in offered["formats"]:
        answer = await api.client.get(f"/v1/exports/{format}")
        assert answer.headers["content-type"].startswith(MEDIA_TYPES[format])
        assert f'"flockwatch-{number}.{format}"' in answer.headers["content-disposition"]
        assert len(answer.content) == int(answer.headers["content-length"]) > 0
    community = (await api.get("/v1/accounts/b0"))["community"]
    answer = await api.client.get("/v1/exports/graphml", params={"community": community})
    members = {a["account"] for a in await api.all("/v1/rankings") if a["community"] == community}
    assert set(nx.read_graphml(io.BytesIO(answer.content))) == members < set(ACCOUNTS)
    for query, status in {"csv?community=99": 404, "gexf?table=links": 422, "pdf": 422}.items():
        assert (await api.client.get(f"/v1/exports/{query}")).status_code == status

    out = tmp_path / "links.parquet"
    await asyncio.to_thread(run, "--url", api.url, "--out", out, "--table", "links")
    assert pl.read_parquet(out).height == 148
    refused = await asyncio.to_thread(run, "--url", api.url, "--out", out, "--community", 99)
    assert "no community 99" in refused.output


def test_a_failed_write_leaves_the_earlier_results(result, tmp_path, monkeypatch):
    def fail_midway(table, file):
        file.write_bytes(b"account")
        raise OSError("No space left on device")

    result.write(tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    monkeypatch.setattr("flockwatch.exports.results.write_csv", fail_midway)
    with pytest.raises(OSError, match="No space"):
        result.write(tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
