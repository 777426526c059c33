"""What a table holds is decided from its whole header and its values."""

import json

import networkx as nx
import numpy as np
import pytest

from flockwatch.core.errors import InputError
from flockwatch.readers import ReadOptions
from flockwatch.readers.in_memory import read_object
from tests.readers.reading import Reading, micros
from tests.readers.test_attributes import attributes

LABELS = "".join(f"{n},{n % 3}\n" for n in range(30))
LETTER = "Dear Ann,\nthank you for the map, it was of great use to all of us.\nYours,\nBen\n"


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ("from,to,text\na,b,hello there\n", "edge list"),
        ("user,target,type,text\na,b,reply,hello there\n", "edge list"),
        ("type,source,target,handle,text\npost,1,,,hello there\nprofile,1,,a,\n", "edge list"),
        ("author,mentioned,tweet_id\n1,2,77\n", "edge list"),
        ("user,following\n1,2\n2,1\n", "edge list"),
        ("user,reply_to,text\na,b,hello there\n", "posts"),
        ("user,reply_to,text\na,,hello there\n", "posts"),
        ("from_user,to_user,text\na,b,hello there\nb,,a quiet day\n", "posts"),
        ("target,user,text\n0,a,hello there\n4,b,a quiet day\n", "posts"),
        ("user,retweeted,source,text\na,FALSE,Twitter Web App,hello there\n", "posts"),
        ("username,time,tweets\na,2024-05-13,hello there\na,2024-05-14,a quiet day\n", "posts"),
        ("handle,name,status\na,Ann,not yet active\n", "profiles"),
        ("handle,bio,posts\na,maps,hello there\nb,birds,a quiet day\n", "profiles"),
        ("user_id,name,follower,following\n1,Ann,12,30\n2,Bob,7,1\n", "profiles"),
    ],
)
def test_the_kind_of_a_table(read, content, kind):
    assert read(content).format == f"{kind} (CSV)"


@pytest.mark.parametrize(
    ("content", "doubt"),
    [
        ("source,target\na,TRUE\nb,FALSE\n", "'target' holds flags"),
        ("source,target\na,0\nb,1\n", "'target' holds counts or flags"),
        ("user,following\na,12\nb,7\n", "'following' holds counts"),
        ("from,to\n2024-05-13,2024-05-14\n", "'from' holds dates"),
        ("source,target\nTwitter for iPhone,a\n", "'source' holds the names of apps"),
        ("source,target\na,the river is up today\n", "'target' holds prose"),
        ("source,target\n1294030472427830000,a\n1187730472427830000,b\n", "spreadsheet rounded"),
        ("source,target,source\na,b,c\n", "columns 1 and 3 are both called 'source'"),
        ("user,target,text\na,Atheism,hello there\n", "links from 'user' to 'target', or posts"),
        ("user,whom,text\na,b,hi there\nb,a,hi too\n", "links from 'user' to 'whom', or posts"),
        ("handle,name,leader\na,Ann,x\nb,Bob,y\n", "links from 'handle' to 'leader', or profiles"),
        ("id,username,created_at\n11,a,2024-05-13\n12,a,2024-05-14\n", "posts or profiles"),
        ("id,username,created_at\n11,a,2024-05-13\n12,b,2024-05-14\n", "posts or profiles"),
        ("9001,2024-05-13,the river is up,14\n9002,2024-05-14,we saw it too,15\n", "holds prose"),
        ("9001,8001,71,2024-05-13,a\n9002,8002,72,2024-05-13,b\n", "few values in common"),
        ("author,author_id,text\na,c1,hi there\na,c2,hi too\n", "several values of 'author_id'"),
        ("".join(f"u{n},topic{n % 9}\n" for n in range(200)), "few values in common"),
        ("source,in_reply_to_screen_name,text\nweb,b,hi there\n", "not who wrote them"),
        ("".join(f"{900 + n} {n} {n + 1}\n" for n in range(20)), "few values in common"),
        ("1,ann\n2,bob\n", "only one holds numbers"),
        ("Ana Reis Ben Holt\nBen Holt Cy Lee\n", "names may hold spaces"),
        (LABELS, "one of a few labels"),
        ("account,label\n" + LABELS, "nothing in it looks like links.*--attributes"),
        (LETTER, "nothing in it looks like links"),
        ("source,target,time\n" + "a,b,soon\n" * 5 + "a,b,2024-05-13\n", "5 of its first 6 rows"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_names_the_doubt_and_the_option(read, content, doubt):
    with pytest.raises(InputError, match=doubt) as error:
        read(content)
    assert "-column" in str(error.value)


@pytest.mark.parametrize(
    ("content", "options", "first"),
    [
        (LABELS, {"source_column": "1", "target_column": "2"}, ("retweet", "0", "0")),
        ("source,target,source\na,b,c\n", {"source_column": "3"}, ("retweet", "c", "b")),
        ("id,username,date\n11,a,2024-05-13\n", {"type": "profile"}, ("profile", "11", None)),
        (
            "id,username,date\n11,a,2024-05-13\n",
            {"author_column": "username"},
            ("profile", "a", None),
        ),
        ("name,to,text\na,b,hi there\n", {"source_column": "name"}, ("retweet", "a", "b")),
    ],
)
def test_the_option_settles_it(read, content, options, first):
    assert read(content, **options).rows("type", "source", "target")[0] == first


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "it is a picture"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "it is a picture"),
        ('<svg width="1">\n<g id="a"/>\n</svg>', "it is a picture"),
        ('<?xml version="1.0"?>\n<!-- a map -->\n<svg/>', "it is a picture"),
        ("Ana Reis Ben Holt {}\nBen Holt cy {'weight': 2}\ncy dev {}\n", "names hold spaces"),
    ],
)
def test_what_is_no_table_is_named(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_stand_ins_are_no_accounts_however_many_rows_have_them(read):
    reading = read("source,target\n" + "a,[deleted]\n" * 9 + "handle.invalid,b\na,@unknown\n")
    assert reading.links == [("retweet", "a", "@unknown")]
    assert len(reading.rejected) == 10


def test_the_id_of_a_thread_is_not_an_events(read):
    rows = "".join(f"a,b,p1,175064977{n}\n" for n in range(3))
    assert read("src,dst,post_id,created_utc\n" + rows).rows("id", "time") == [
        (None, (1750649770 + n) * 10**6) for n in range(3)
    ]


@pytest.mark.parametrize("ends", ["SOURCE_SUBREDDIT,TARGET_SUBREDDIT", "who,whom"])
def test_an_id_is_no_weight(read, ends):
    reading = read(f"{ends},POST_ID,TIMESTAMP\na,b,9001,2024-05-13\nb,a,9002,2024-05-13\n")
    assert reading.rows("id", "weight", "time")[0] == ("9001", 1, micros(2024, 5, 13))


def test_what_may_be_wrong_in_an_edge_list_gets_a_note(read):
    assert "line 2: weight 'n/a'" in read("source,target,weight\na,b,n/a\nb,c,7\n").notes
    assert "numbers in 'target' are taken as accounts" in read("source,target\na,12\n").notes


def test_each_of_gephis_timestamps_is_an_event(read):
    reading = read('Source,Target,Id,Weight,Timestamp\na,b,0,3,"<[2024-01-20, 2024-01-21]>"\n')
    expected = [(None, 1.5, micros(2024, 1, day)) for day in (20, 21)]
    assert reading.rows("id", "weight", "time") == expected


def test_the_edge_types_of_vosonsml(read):
    types = ("self-loop", "reply mention", "quote mention", "tweet mention", "retweet mention")
    reading = read("from,to,edge_type\n" + "".join(f"a,b,{type_}\n" for type_ in types))
    assert (reading.column("type"), reading.rejected) == (["post", *["mention"] * 3], {})


def test_an_edge_list_may_give_refs_and_addresses(read):
    reading = read("source,target,ref,urls\na,b,77,https://a.example https://b.example\n")
    assert reading.rows("ref", "urls") == [("77", "https://a.example\nhttps://b.example")]


def test_the_other_columns_of_profiles_are_attributes(read):
    reading = read("did,handle,posts,follows,Party\ndid:plc:a,handle.invalid,4,108,Green\n")
    assert attributes(reading) == {"did:plc:a": {"posts": 4, "follows": 108, "Party": "Green"}}
    assert (reading.profile("did:plc:a"), reading.column("network")) == ({}, ["bluesky"])
    assert attributes(read("Id,Label,modularity_class\na,Ann,3\n")) == {
        "a": {"modularity_class": 3}
    }


def test_the_attributes_of_networkx_nodes_stay_with_them():
    graph = nx.DiGraph([("a", "b")])
    graph.nodes["a"].update(name="Ann", club="Hi", age=np.int64(41), new=True, score=float("nan"))
    reading = Reading(read_object(graph, ReadOptions()))
    assert attributes(reading) == {"a": {"club": "Hi", "age": 41, "new": True}}
    assert json.loads(reading.column("text")[-1]) == {"name": "Ann"}


def rows_as_json(rows):
    return "\n".join(map(json.dumps, rows))


def test_a_few_bridged_authors_do_not_put_a_table_on_bluesky(read):
    rows = "".join(f"user{n},good morning to you @user0\n" for n in range(1, 9))
    found = read(f"author,text\n{rows}far.bsky.social,a quiet day here\n")
    assert (set(found.column("network")), found.counts["mention"]) == ({None}, 8)
    found = read("author,text\nann.bsky.social,hello @news.example\nnews.example,a quiet day\n")
    assert (set(found.column("network")), found.counts["mention"]) == ({"bluesky"}, 1)
    assert "on the network bluesky" in found.notes


def test_the_id_of_a_thread_swallows_no_reply_without_a_time(read):
    found = read("source,target,post_id,note\na,b,t1,first\na,b,t1,second\nc,a,t1,third\n")
    assert found.column("id") == [None] * 3
    copies = read("source,target,post_id,likes\na,b,p1,3\na,b,p1,4\nc,a,p2,0\n")
    assert copies.column("id") == ["p1", "p1", "p2"]


def test_youtube_comments(read):
    top = "Ug" + "x" * 24
    found = read(
        "comment_id,author_handle,text\n"
        f"{top},/@ann,what a fine film this is\n{top}.9a,/@ben,I think so too and so does @cleo\n"
    )
    assert found.links == [("reply", "ben", "ann"), ("mention", "ben", "cleo")]


def test_lists_of_followers_are_follows_and_counts_are_not(read):
    fans = [f"fan{n}" for n in range(9)]
    found = read(rows_as_json([{"user_id": "81", "username": "ann", "followers": fans}]))
    assert found.links == [("follow", fan, "ann") for fan in fans]
    for count in "12", "1.2K", "12K", "1,200,300":
        found = read(rows_as_json([{"username": "ann", "bio": "maps", "followers": count}]))
        assert found.counts == {"profile": 1}


def test_a_long_list_of_targets_is_no_prose(read):
    assert len(read(rows_as_json([{"source": "a", "target": list("bcdefghij")}])).links) == 9


def test_numbered_titles_above_names_that_start_alike(read):
    assert read("V1,V2\nVera,Ann\nAnn,Ben\n").rows("source") == [("Vera",), ("Ann",)]
    assert len(read("v1,v2\nv2,v3\nv3,v1\n").links) == 3


def test_a_column_of_other_relationships_asks_for_a_type(read):
    table = "Source,Target,Relationship\n" + "".join(f"a{n},b,adviser\n" for n in range(6))
    with pytest.raises(InputError, match=r"'Relationship' holds no types.*--type"):
        read(table)
    assert "--type" in read(table, source_column="Source", target_column="Target").notes
    assert read(table, type="mention").counts == {"mention": 6}


@pytest.mark.parametrize("title", ["user", "from_id"])
def test_an_object_without_a_handle_is_no_author(read, title):
    with pytest.raises(InputError, match="--author-column"):
        read(rows_as_json([{title: {"name": "Ann", "number": 7}, "text": "a quiet day"}]))


def test_one_name_with_many_descriptions_may_be_an_author(read):
    rows = "".join(f"900000000{n},Ann Lee,it is day {n} of the flood here\n" for n in range(6))
    with pytest.raises(InputError, match="posts or profiles"):
        read("id,name,description\n" + rows)


def test_handles_have_dots_where_the_mentions_do(read):
    found = read("user,text\nann,look at this @dr.birds\nben,and so should @dr.maps\n")
    assert found.links == [("mention", "ann", "dr.birds"), ("mention", "ben", "dr.maps")]


def test_a_quote_goes_to_the_author_that_the_file_gives_its_post(read):
    found = read(
        "id,author_id,text\n9000000001,81,a quiet day here\n"
        "9000000002,82,so it is https://twitter.com/ann/status/9000000001\n"
        "9000000003,82,and here https://twitter.com/cy/status/9000000009\n"
    )
    assert found.links == [("quote", "82", "81"), ("quote", "82", "cy")]


def test_getoldtweets_names_whom_a_tweet_answers_under_to(read):
    found = read("username,to,text,permalink\nann,ben,so it is,\nben,,a quiet day,\n")
    assert found.links == [("reply", "ann", "ben")]


def test_fans_and_stars_without_a_header_are_links(read):
    pairs = [(f"fan{n // 3}", f"star{n % 7}") for n in range(600)]
    assert len(read("".join(f"{fan},{star}\n" for fan, star in pairs)).links) == 600
    one_each = [(n + 10, n % 4) for n in range(400)]
    assert len(Reading(read_object(one_each, ReadOptions())).links) == 400
