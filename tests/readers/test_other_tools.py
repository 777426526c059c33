"""Tables and graphs in the shapes that Gephi, SNAP, NetworkX and public data sets have."""

import json

import networkx as nx
import pandas as pd
import pytest

from flockwatch.core.errors import InputError
from flockwatch.model.events.kinds import Kind
from flockwatch.pipeline.inputs import Inputs
from flockwatch.readers import ReadOptions
from tests.readers import samples
from tests.readers.reading import micros

NOON = micros(2024, 5, 13, 12)


@pytest.mark.parametrize(
    "content",
    [
        "Source,Target,Type,Kind,Id,Weight\n1,2,Undirected,reply,0,2\n",
        "Source,Target,Type,Id,Label\n1,2,Undirected,0,Replies\n",
        "# Undirected graph: x.ungraph.txt\n# FromNodeId\tToNodeId\n1\t2\n",
        "% sym unweighted\n1 2\n",
        json.dumps(nx.node_link_data(nx.Graph([(1, 2)]))),
        json.dumps(nx.node_link_data(nx.Graph([(1, 2, {"type": "reply"})]))),
    ],
)
def test_an_undirected_edge_goes_both_ways_whoever_says_so(read, content):
    reading = read(content, type=None if "repl" in content.lower() else "reply")
    assert reading.links == [("reply", "1", "2"), ("reply", "2", "1")]
    assert "one event each way" in reading.notes


def test_gephi_nodes_are_profiles_and_their_sheet_comes_after_the_edges(read):
    reading = read("Id,Label,timeset,modularity_class\nann,Ann Lee,,1\n")
    assert (reading.links, reading.profile("ann")) == ([], {"name": "Ann Lee"})
    edges = [["Source", "Target", "Id", "Label"], ["a", "b", 0, ""]]
    book = samples.workbook(Nodes=[["Id", "Label"], ["a", "A"]], Edges=edges)
    assert read(book).links == [("retweet", "a", "b")]


def test_numbered_nodes_with_one_label_stay_apart(read):
    reading = read(samples.GRAPHML.replace("bob", "ann"))
    assert reading.links == [("retweet", "ann", "n1")]
    assert reading.profile("n1") == {"handle": "n1", "name": "ann"}


def test_columns_of_neo4j_and_nodexl_and_those_that_are_not_used(read):
    reading = read(":START_ID,:END_ID,:TYPE,Edge Weight,Sign,Colour\n1,2,FOLLOWS,5,-1,\n")
    assert reading.rows("type", "source", "target", "weight") == [("follow", "1", "2", 5)]
    assert reading.notes.endswith("columns that are not used: 'Sign'")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("\n".join(nx.generate_adjlist(nx.karate_club_graph())), "adjacency list"),
        ("a;b;c;d\nb;c\nc;d;a\nd;a\n", "adjacency list"),
        ("[[1, 2], [2, 3]]", "list of pairs"),
        ("('a', 'b')\n('b', 'c')\n", "list of pairs"),
        ('user,mentions\nann,"bob, cy"\n', "--source-column"),
        ("account,label\nann,left\n", "--source-column"),
        ("a -> b\n", "more words than two accounts"),
        ("Name,City\nAnn,Rome\n", "--source-column"),
    ],
    ids=lambda value: value[:14],
)
def test_what_is_no_edge_list_is_refused(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_rows_that_leave_out_their_weight_or_time_are_no_adjacency_list(read):
    assert read("1 2 2 1715601600\n2 3 1\n3 1\n").column("weight") == [2, 1, 1]


@pytest.mark.parametrize(
    "content",
    [
        "user,mentioned\nann,@bob @cy\n",
        "source,target\n-,-\n",
        "| source | target |\n|---|---|\n",
        samples.lines({"source": {"id": "a"}, "target": {"id": "b"}}),
        pd.DataFrame({"source": ["a"], "target": ["b"]}).to_json(),
    ],
)
def test_lists_objects_and_dashes_are_no_accounts(read, content):
    reading = read(content)
    assert (reading.events, len(reading.rejected)) == ([], 1)


def test_json_rows_keep_a_time_of_another_name_and_a_member_that_starts_late(read):
    event = {"type": "reply", "source": "a", "target": "b", "timestamp": samples.TIME}
    assert read(json.dumps(event)).rows("type", "time") == [("reply", NOON)]
    edge = {"from": "a", "to": "b"}
    assert read(samples.lines(*[edge] * 60, edge | {"weight": 5})).column("weight")[-1] == 5


def test_json_below_a_comment_is_no_table(read):
    assert read(f"// my toots\n{samples.MASTODON}").links == read(samples.MASTODON).links


def test_a_small_id_may_be_written_as_a_float(read):
    tweet = samples.scraped("1", "hello") | {"user": {"id": 1.0, "username": "Ann"}}
    assert set(read(samples.lines(tweet)).column("source")) == {"1"}


@pytest.mark.parametrize(
    "header",
    [
        "Tweet Id,Username,Datetime,Text,Likes,Replies",
        "tweet_id,author,publish_date,content,following,followers",
        "id,username,created_at,tweet,conversation_id,reply_to",
        "id,author_id,created_at,text,lang,source",
    ],
)
def test_a_table_of_posts_gives_the_links_in_their_texts(read, header):
    reading = read(
        f"{header}\n1,ann,{samples.TIME},{samples.RETWEET},5,6\n"
        f"2,cy,{samples.TIME},ask @Bob {samples.QUOTED},7,8\n"
    )
    assert [row for row in reading.rows("type", "source", "target", "id", "time") if row[2]] == [
        ("retweet", "ann", "Bob", "1", NOON),
        ("quote", "cy", "Dee", "2", NOON),
        ("mention", "cy", "Bob", "2", NOON),
    ]


def test_a_mention_in_a_table_of_posts_reaches_the_id_of_its_handle(tmp_path):
    path = tmp_path / "posts"
    path.write_text("user_id,username,text\n1,ann,hi @Bob\n2,bob,hi\n")
    graph = Inputs([path], ReadOptions()).graph()
    assert graph.accounts["account"].to_list() == ["1", "2"]
    assert graph.links[Kind.MENTION].toarray().tolist() == [[0, 1], [0, 0]]


def test_a_profile_sheet_as_pandas_and_cat_leave_it(read):
    header = "user_id,Twitter Handle,About\n"
    reading = read(f'{header}1.0,ann,NA\n,bob,Birds\n{header}="3",\'@cy,\n')
    assert reading.rows("source", "text") == [
        ("1", '{"handle":"ann"}'),
        ("bob", '{"handle":"bob","bio":"Birds"}'),
        ("3", '{"handle":"@cy"}'),
    ]
