"""Edge lists and profile tables, as people and their tools write them."""

import csv
import gzip
import json
import lzma
from datetime import datetime

import networkx as nx
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flockwatch.core.errors import InputError
from flockwatch.readers import ReadOptions, read_table
from tests.readers import samples
from tests.readers.reading import Reading, micros

PLAIN = "source,target,type,weight\nJosé,bob,reply,1.5\nbob,cy,follow,2\n"
ROWS = [("reply", "José", "bob", 1.5), ("follow", "bob", "cy", 2.0)]
SAME = {
    "plain": PLAIN,
    "tabs": PLAIN.replace(",", "\t"),
    "bars": PLAIN.replace(",", "|"),
    "aligned": PLAIN.replace(",", "  \t "),
    "padded": PLAIN.replace(",", " , "),
    "decimal comma": PLAIN.replace(",", ";").replace(".", ","),
    "CRLF": PLAIN.replace("\n", "\r\n"),
    "CR": PLAIN.replace("\n", "\r"),
    "no last line end": PLAIN.strip(),
    "mark": PLAIN.encode("utf-8-sig"),
    "UTF-16": PLAIN.encode("utf-16"),
    "Windows": PLAIN.encode("cp1252"),
    "gzip": gzip.compress(PLAIN.encode()),
    "xz": lzma.compress(PLAIN.encode()),
    "zip": samples.zipped({"a.csv": PLAIN, "__MACOSX/._a.csv": "x"}),
    "titles": "sep=,\nMy network,,,\n\n" + PLAIN,
    "blanks and comments": PLAIN.replace("\nbob", "\n\n,,,\n# a, b\n  \nbob"),
    "joined files": PLAIN.replace("\nbob", "\nsource,target,type,weight\nbob"),
    "header in a comment": "# " + PLAIN,
    "no header": PLAIN.partition("\n")[2],
    "other words": "Count,To User,From User,Interaction\n1.5,bob,José,RE\n2,cy,bob,Follows\n",
    "trailing separators": PLAIN.replace("\n", ",\n"),
    "xlsx": samples.workbook(
        Nodes=[["Handle", "Name"], ["a", "A"]], Edges=[row.split(",") for row in PLAIN.split()]
    ),
    "JSON rows": json.dumps({"links": [*csv.DictReader(PLAIN.replace("source", "from").split())]}),
}


@pytest.mark.parametrize("variation", SAME)
def test_variations_give_the_same_events(read, variation):
    reading = read(SAME[variation])
    assert reading.rows("type", "source", "target", "weight") == ROWS
    assert not reading.rejected


@pytest.mark.parametrize("name", ["淋窖焕供" * 5, "Tobi 👨‍💻 ✅", "\x1b[32mx", "#birds", "007"])
def test_names_stay_as_they_are(read, name):
    assert read(f"source,target\n{name},b\n").column("source") == [name]


@pytest.mark.parametrize(
    ("content", "options", "link"),
    [
        ("a b\n", {}, ("retweet", "a", "b")),
        ("a b\n", {"type": "Follows", "reverse": True}, ("follow", "b", "a")),
        ("followee,follower\na,b\n", {}, ("follow", "b", "a")),
        ("user_id,follower_id\n1,2\n", {}, ("follow", "2", "1")),
        ("user,following\na,b\n", {}, ("follow", "a", "b")),
        ("Source,Target,Type\na,b,Directed\n", {"type": "reply"}, ("reply", "a", "b")),
        ("source,target,type\na,b,friend\n", {"type": "follow"}, ("follow", "a", "b")),
        ("x,y,z\na,b,c\n", {"source_column": "Z", "target_column": "x"}, ("retweet", "c", "a")),
        ("a,b,c\n", {"source_column": "3", "target_column": "2"}, ("retweet", "c", "b")),
        ("# old Mac\r1 2\r", {}, ("retweet", "1", "2")),
        ("# no last line end\n1 2", {}, ("retweet", "1", "2")),
        ("source,user_id,reply_to_user_id\napp,1,2\n", {}, ("reply", "1", "2")),
        ("a mention b\n", {}, ("mention", "a", "b")),
        ("# Nodes: 2 Edges: 1\n# FromNodeId\tToNodeId\n1\t2\n", {}, ("retweet", "1", "2")),
        ("# from 2010 to 2012\n1 2\n", {}, ("retweet", "1", "2")),
        ("Ann Lee,Bob Ray\n", {}, ("retweet", "Ann Lee", "Bob Ray")),
        ('source,target\n12.0,="34"\n', {}, ("retweet", "12", "34")),
        ("source,target\n'@a,'=b\n", {}, ("retweet", "@a", "=b")),
    ],
)
def test_who_acts_on_whom(read, content, options, link):
    reading = read(content, **options)
    assert (reading.links, reading.rejected) == ([link], {})


@pytest.mark.parametrize(
    "content",
    ["source,target\n", samples.parquet(source=[], target=[]), "<gexf><graph/></gexf>"],
    ids=["CSV", "Parquet", "GEXF"],
)
def test_a_graph_with_no_edges_is_no_error(read, content):
    reading = read(content)
    assert (reading.events, reading.notes) == ([], "it lists no edges")


def test_what_was_assumed_is_said(read):
    reading = read("1 2 0.5 1341100972\n")
    assert reading.rows("weight", "time") == [(0.5, 1341100972 * 10**6)]
    assert "column 3 is the weight" in reading.notes
    assert "taken as retweets" in reading.notes
    assert read(PLAIN).notes == ""


def test_an_unknown_header_needs_accounts_on_both_sides(read):
    assert read("foo,bar\n1,2\n2,3\n").column("line") == [2, 3]
    with pytest.raises(InputError, match=r"'price'.*--source-column"):
        read("item,price\n1,20\n2,30\n")


def test_a_row_that_looks_like_a_header_does_not_hide_the_rows_above(read):
    assert len(read("a,b\n" * 10 + "from,to\n").links) == 11


def test_undirected_edges_go_both_ways(read):
    links = read("Source,Target,Type\na,b,Undirected\nb,c,Directed\n").rows("source", "target")
    assert links == [("a", "b"), ("b", "a"), ("b", "c")]


def test_long_ids_stay_apart_and_rounded_ones_are_refused(read):
    reading = read("source,target\n732822797798539264,732822797798539265\n9.06E+17,1\nNA,1\n")
    assert reading.links == [("retweet", "732822797798539264", "732822797798539265")]
    assert "spreadsheet rounded" in reading.rejected[3]
    assert "missing" in reading.rejected[4]


def test_a_workbook_keeps_text_ids_and_refuses_long_numbers(read):
    day = datetime(2024, 5, 13, 12)
    rows = [["From", "To", "Time"], ["732822797798539265", 12.0, day], [], [732822797798539265, 1]]
    reading = read(samples.workbook(Sheet=rows))
    assert reading.rows("source", "target", "time") == [
        ("732822797798539265", "12", micros(2024, 5, 13, 12))
    ]
    assert "spreadsheet rounded" in reading.rejected[4]


def test_ids_from_a_data_frame_stay_text(read):
    columns = {
        "source": [123.0, None, float("nan"), 9.06e17],
        "target": [732822797798539265, 1, 1, 1],
        "time": [datetime(2024, 5, 13)] * 4,
    }
    for reading in (
        Reading(read_table(pl.DataFrame(columns), ReadOptions())),
        read(samples.parquet(**columns)),
    ):
        assert reading.rows("source", "target", "time") == [
            ("123", "732822797798539265", micros(2024, 5, 13))
        ]
        assert reading.rejected[2] == reading.rejected[3] == "no source"
        assert "rounded" in reading.rejected[4]


@pytest.mark.parametrize("bad", [b'"a,b,x', b'a,"b"c,x', b"a,b,x,y", b"a", b'a,b,"x'])
@pytest.mark.usefixtures("small_blocks")
def test_a_bad_row_costs_only_its_line(read, bad):
    good = b'a,b,"one, two"\na,b,plain\n' * 20
    reading = read(b"source,target,text\n" + good + bad + b"\n" + good + bad + b"\n" + good)
    assert list(reading.rejected) == [42, 83]
    assert reading.column("line") == [n for n in range(2, 124) if n not in (42, 83)]


@pytest.mark.usefixtures("small_blocks")
@settings(max_examples=60)
@given(
    st.lists(
        st.text('ab,;" \n\té', max_size=40).map(lambda text: f"<{text}>"), min_size=1, max_size=30
    ),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_whatever_the_csv_module_writes_comes_back_with_its_line(read, texts, separator, quoting):
    rows = [["source", "text", "target"], *(["a", text, "b"] for text in texts)]
    reading = read(samples.table(*rows, delimiter=separator, quoting=quoting))
    starts = [2 + sum(text.count("\n") + 1 for text in texts[:at]) for at in range(len(texts))]
    assert reading.rows("line", "text") == list(zip(starts, texts, strict=True))


@pytest.mark.parametrize(
    "time",
    [
        "2024-05-13T15:04:00+02:00",
        "2024-05-13 13:04:00 UTC",
        "2024/5/13 13:04",
        "13/05/2024 13:04",
        "5/13/24 1:04 PM",
        "13.05.2024 13:04:00",
        "13-May-2024 13:04",
        "13-05-24 13:04",
        "May 13th, 2024 at 1:04pm",
        "Mon, 13 May 2024 09:04:00 -0400",
        "Mon May 13 13:04:00 +0000 2024",
        "20240513130400",
        "1715605440000",
        "45425.5444444",
        "<[2024-05-13T13:04:00.000Z]>",
    ],
)
def test_date_spellings(read, time):
    assert read(f"source\ttarget\ttime\na\tb\t{time}\n").column("time") == [
        micros(2024, 5, 13, 13, 4)
    ]


@pytest.mark.parametrize(
    "content", ["from,to,time,date\na,b,13:04,2024-05-13\n", "a b 2024-05-13 13:04\n"]
)
def test_a_date_and_a_time_of_day_in_two_columns(read, content):
    assert read(content).column("time") == [micros(2024, 5, 13, 13, 4)]


@pytest.mark.usefixtures("small_blocks")
def test_the_whole_column_settles_the_order_of_day_and_month(read):
    doubtful = "source,target,date\n" + "a,b,01/02/2024\n" * 100
    assert read(doubtful + "a,b,13/02/2024\n").column("time")[:100] == [micros(2024, 2, 1)] * 100
    assert read(doubtful + "a,b,02/13/2024\n").column("time")[0] == micros(2024, 1, 2)
    assert read(doubtful, day_first=True).column("time")[0] == micros(2024, 2, 1)
    with pytest.raises(InputError, match=r"line 2: time '01/02/2024'.*--day-first"):
        read(doubtful)
    with pytest.raises(InputError, match="disagree"):
        read("source,target,date\na,b,13/02/2024\na,b,02/13/2024\na,b,01/02/2024\n")


@pytest.mark.parametrize(
    ("weights", "expected"),
    [
        (["1.234", "0,5"], [1234, 0.5]),
        (["1.234", "0.5"], [1.234, 0.5]),
        (["1,234", "1,000,000"], [1234, 10**6]),
        (["1,234", "1.234,5", "NA"], [1.234, 1234.5, 1]),
    ],
)
def test_the_whole_column_settles_the_decimal_mark(read, weights, expected):
    assert (
        read("from;to;weight\n" + "".join(f"a;b;{w}\n" for w in weights)).column("weight")
        == expected
    )


@pytest.mark.parametrize("weight", ["1.234", "1,234"])
def test_a_number_in_doubt_is_refused(read, weight):
    with pytest.raises(InputError, match=f"line 3: weight '{weight}'"):
        read(f"from;to;weight\na;b;2\na;b;{weight}\n")


@pytest.mark.parametrize("write", [nx.write_edgelist, nx.write_gexf, nx.write_graphml])
def test_what_networkx_writes(read, tmp_path, write):
    graph = nx.gnm_random_graph(20, 60, seed=1, directed=True)
    for source, target, values in graph.edges(data=True):
        values.update(weight=source / 4, interaction="reply" if target % 2 else "follow")
    write(graph, tmp_path / "graph")
    expected = [
        (str(s), str(t), v["weight"], v["interaction"]) for s, t, v in graph.edges(data=True)
    ]
    assert (
        read((tmp_path / "graph").read_bytes()).rows("source", "target", "weight", "type")
        == expected
    )


def test_gexf_and_graphml(read):
    reading = read(samples.GEXF)
    assert reading.links == [("reply", "1", "2"), ("follow", "2", "3"), ("follow", "3", "2")]
    assert reading.rejected == {9: "no target"}
    profiles = [reading.profile(account) for account in "123"]
    assert profiles == [{"handle": "Ann"}, {"handle": "2", "name": "Bob & Co"}, {}]
    assert read(samples.GRAPHML).rows("source", "target", "weight") == [("ann", "bob", 3)]


def test_profile_tables(read):
    reading = read("Network,Handle,Name,Bio,Following\nx,@Ann,Ann Lee,,12\ny,NA,,=1+1,0\n")
    assert reading.rows("type", "network", "source") == [
        ("profile", "x", "@Ann"),
        ("profile", "y", "NA"),
    ]
    assert reading.profile("@Ann") == {"handle": "@Ann", "name": "Ann Lee"}
    assert read("id,screen_name\n7,Ann\n").profile("7") == {"handle": "Ann"}
    mixed = read("type,source,target,text,bio\nreply,a,b,hi,\nprofile,a,,junk,Birds\n")
    assert mixed.column("text") == ["hi", '{"bio":"Birds"}']
    one_line = json.dumps([{"from": name, "to": "", "bio": name} for name in "ab"])
    assert read(one_line, type="profile").column("text") == ['{"bio":"a"}', '{"bio":"b"}']
