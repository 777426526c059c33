"""Inputs that could pass for another graph: each is read rightly, or refused with the cause."""

import io
import json

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from xlsxwriter import Workbook

from flockwatch.core.errors import InputError
from flockwatch.readers import ReadOptions
from flockwatch.readers.in_memory import read_object
from tests.readers import samples
from tests.readers.reading import Reading, micros

PATH = [("a", "b"), ("b", "c")]


def ends(reading):
    assert not reading.rejected
    return [link[1:] for link in reading.links]


def held(given):
    return Reading(read_object(given, ReadOptions()))


@pytest.mark.parametrize(
    "names",
    [["alice", "bob", "John Smith"], ["A B", "C D", "E F", "g"], ["a", "b", "Smith, John"]],
)
def test_a_follow_list_may_have_separators_in_its_names(read, names):
    assert read("\n".join(names), account="me").links == [("follow", "me", n) for n in names]


def test_a_list_with_no_owner_is_no_edge_list(read):
    with pytest.raises(InputError, match="--account"):
        read("alice\nbob\nJohn Smith\n")


def test_an_option_that_is_not_used_is_named(read):
    assert "--account is not used" in read("a b\n", account="me").notes
    assert "not used" not in read("a\n", account="me", reverse=True).notes
    event = json.dumps({"type": "reply", "source": "a", "target": "b"})
    assert "--reverse is not used" in read(event, reverse=True).notes
    owner = samples.script("account", {"account": {"accountId": "1", "username": "ann"}})
    assert "--account is not used" in read(owner, account="me").notes


@pytest.mark.parametrize("names", ["abcde", range(5), range(3), [7, 3]])
def test_an_adjacency_matrix_is_read_from_pandas_and_refused_as_text(read, names):
    matrix = nx.to_pandas_adjacency(graph := nx.path_graph(names, nx.DiGraph))
    edges = [(str(source), str(target)) for source, target in graph.edges]
    assert ends(held(matrix)) == ends(held(matrix.iloc[:, ::-1])) == edges
    texts = [matrix.to_csv(), matrix.to_csv(index=False), matrix.to_csv(index=False, header=False)]
    for text in texts if len(names) > 2 else texts[:1]:
        with pytest.raises(InputError, match="adjacency matrix"):
            read(text)


def test_a_square_of_edges_is_no_matrix(read):
    table = pd.DataFrame([[0, 1], [1, 2]])
    assert ends(held(table)) == ends(read(table.to_csv())) == [("0", "1"), ("1", "2")]


def test_a_list_of_accounts_is_an_event_for_each(read):
    expected = [("a", "b"), ("a", "c")]
    for kind in (list, tuple, np.array):
        assert ends(held(pd.DataFrame({"source": ["a"], "target": [kind(["b", "c"])]}))) == expected
    assert ends(read(samples.parquet(source=["a"], target=[["b", "c"]]))) == expected
    rows = [{"from": ["a", "b"], "to": "c"}, {"from": ["a", "b"], "to": ["c", "d"]}]
    reading = read(samples.lines(*rows))
    assert reading.rows("source", "target") == [("a", "c"), ("b", "c")]
    assert reading.rejected == {2: "both source and target are lists"}
    printed = read("source,target\na,\"['b', 'c']\"\na,[bot]\n")
    assert (printed.column("target"), list(printed.rejected)) == (["[bot]"], [2])
    assert ends(held(nx.DiGraph([((0, 0), (0, 1))]))) == [("(0, 0)", "(0, 1)")]


@pytest.mark.parametrize(
    "content",
    [
        '"","V1","V2"\n"1","a","b"\n"2","b","c"\n',
        '"V1" "V2"\n"1" "a" "b"\n"2" "b" "c"\n',
        ",0,1\n0,a,b\n1,b,c\n",
        ",who,whom\n7,a,b\n3,b,c\n",
        *(f"{titles}\na,b\nb,c\n" for titles in ("0,1", "V1,V2", "person1,person2", "quelle,ziel")),
        *(
            f"\ufeff{titles}a,b\n\ufeff{titles}b,c\n"
            for titles in ("", "source,target\n", '"from","to"\r\n', "person1,person2\n")
        ),
    ],
)
def test_headers_row_numbers_and_marks_are_no_accounts(read, content):
    assert ends(read(content)) == PATH


@pytest.mark.parametrize("content", [",b,reply\nx,y,reply\n", ",5,0.5\n1,2,3\n"])
def test_a_first_row_with_no_source_is_no_header(read, content):
    assert read(content).rejected == {1: "no source"}


@pytest.mark.parametrize("first", ["wer,wen", "person1,person2"])
def test_a_first_row_that_is_taken_as_an_edge_is_quoted(read, first):
    reading = read(f"{first}\nperson3,person4\n")
    assert len(ends(reading)) == 2
    assert "line 1 ('{}', '{}') is taken as an edge".format(*first.split(",")) in reading.notes


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("\n".join(nx.generate_gml(nx.Graph(PATH))), "GML"),
        ('Creator "igraph"\nVersion 1\ngraph\n[\n  directed 0\n]\n', "GML"),
        ("\n".join(nx.generate_pajek(nx.Graph(PATH))), "Pajek"),
        ("digraph G {\n a -> b;\n}\n", "DOT"),
        ("DL n=2\nformat = edgelist1\ndata:\n1 2\n", "UCINET"),
        ("nodedef>name VARCHAR,label VARCHAR\na,A\n", "GDF"),
    ],
)
def test_other_graph_formats_are_refused_by_name(read, content, name):
    with pytest.raises(InputError, match=f"{name}.*GraphML"):
        read(content)


@pytest.mark.parametrize(
    ("times", "expected"),
    [
        (["2019", "1999.0"], [micros(2019, 1, 1), micros(1999, 1, 1)]),
        (["201905", "2020"], [micros(2019, 5, 1), micros(2020, 1, 1)]),
        (
            ["2020-02-03", "2019", "2019-05"],
            [micros(2020, 2, 3), *(micros(2019, m, 1) for m in (1, 5))],
        ),
        (["2019", "7"], [2019 * 10**6, 7 * 10**6]),
    ],
)
def test_years_and_months_are_no_unix_times(read, times, expected):
    assert read("from,to,time\n" + "".join(f"a,b,{t}\n" for t in times)).column("time") == expected


@pytest.mark.parametrize("inline", [False, True])
def test_a_workbook_gives_back_what_was_escaped(read, inline):
    names, content = ["a\bb", "a_x0008_b", "_x005F_", "x005F_", "_xD83D_"], io.BytesIO()
    with Workbook(content, {"constant_memory": inline}) as book:
        sheet = book.add_worksheet()
        for at, row in enumerate([["source", "target"], *([name, "b"] for name in names)]):
            sheet.write_row(at, 0, row)
    assert read(content.getvalue()).column("source") == names


def test_unfollows_without_times_get_a_note(read):
    assert "unfollows have no time" in read("type,from,to\nfollow,a,b\nunfollow,a,b\n").notes
    event = {"type": "Unfollow", "source": "a", "target": "b"}
    assert "unfollows have no time" in read(json.dumps(event)).notes
    assert read(json.dumps(event | {"time": "2024-05-13"})).notes == ""
