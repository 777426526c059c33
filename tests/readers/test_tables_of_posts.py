"""Tables of posts, from known tools and from any other."""

import json

import pandas as pd
import pytest

from flockwatch.core.errors import InputError
from flockwatch.readers import ReadOptions
from flockwatch.readers.in_memory import read_object
from tests.readers import samples
from tests.readers.reading import Reading, micros
from tests.readers.table_samples import LINKS, NOON, PAGE, SHAPES, as_csv, columns, named


def having(reading, name):
    rows = named(reading.rows("type", "source", name))
    return {(type_, source): value for type_, source, value in rows if value}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_tool_gives_the_same_conversation(read, shape):
    reading = read(as_csv(columns(shape)))
    assert (reading.format, reading.rejected) == (f"{shape} (CSV)", {})
    assert named(reading.links) == LINKS
    assert len(reading.links) == len(LINKS)
    assert {time for type_, time in reading.rows("type", "time") if type_ != "profile"} == {NOON}
    assert {source for type_, source in having(reading, "text") if type_ == "post"} == {
        "ben",
        "cleo",
        "dev",
    }
    expanded = shape not in ("twitteR", "academictwitteR")
    assert having(reading, "urls")["post", "ben"] == (PAGE if expanded else "https://t.co/abc")


@pytest.mark.parametrize("shape", ["rtweet", "minet", "twarc-csv"])
def test_each_link_names_the_post_that_it_acts_on(read, shape):
    reading = read(as_csv(columns(shape)))
    assert having(reading, "ref") == {
        ("retweet", "ana"): "80001",
        ("reply", "ben"): "90003",
        ("quote", "cleo"): "90004",
    }
    assert having(reading, "urls") == {("post", "ben"): PAGE}


@pytest.mark.parametrize("form", ["semicolons", "tabs", "UTF-16", "titles", "xlsx", "pandas"])
def test_ordinary_variations(read, form):
    table = columns("rtweet") | {"created_at": ["13/05/2024 12:00"] * 4}
    table = {title.upper(): cells for title, cells in table.items()}
    if form == "pandas":
        reading = Reading(read_object(pd.DataFrame(table), ReadOptions()))
    else:
        content = {
            "semicolons": as_csv(table, delimiter=";"),
            "tabs": as_csv(table, delimiter="\t"),
            "UTF-16": as_csv(table).encode("utf-16"),
            "titles": "Tweets, May 2024\n\n" + as_csv(table),
            "xlsx": samples.workbook(Tweets=[[*table], *zip(*table.values(), strict=True)]),
        }
        reading = read(content[form])
    assert named(reading.links) == LINKS
    assert having(reading, "time")["retweet", "ana"] == NOON


@pytest.mark.parametrize("shape", ["rtweet", "twarc-csv", "TAGS", "4CAT"])
def test_links_are_read_even_if_the_first_rows_have_none(read, monkeypatch, shape):
    monkeypatch.setattr("flockwatch.readers.table.SAMPLE_ROWS", 1)
    table = {title: cells[::-1] for title, cells in columns(shape).items()}
    assert named(read(as_csv(table)).links) == LINKS


def test_ids_win_where_the_mentioned_handles_do_not_pair_with_them(read):
    reading = read("user,text,mentioned_ids,mentioned_names\nana,hi you,7,un 40%?\nben,hi,8,cy\n")
    assert reading.links == [("mention", "ana", "7"), ("mention", "ben", "8")]


def test_a_retweet_whose_original_has_no_id_is_still_one(read):
    reading = read("user,text,retweeted_status_id\nana,RT @ben: up,\nana,RT @cy: down,77\n")
    assert reading.links == [("retweet", "ana", "ben"), ("retweet", "ana", "cy")]


@pytest.mark.parametrize(
    "content",
    [
        "user,content\nhttps://twitter.com/ana,hello @ben\n",
        "UserScreenName,UserName,Text,Embedded_text\nAna,@ana,Ana @ana · Jan 1,hello @ben\n",
    ],
    ids=["snscrape", "Scweet"],
)
def test_the_authors_of_scrapers(read, content):
    assert read(content).links == [("mention", "ana", "ben")]


def test_a_count_is_no_account_even_beside_numbered_authors(read):
    with pytest.raises(InputError, match="links from 'author_id' to 'quoted', or posts"):
        read("author_id,text,quoted\n101,hi there,12\n102,hi too,430\n")


def test_the_old_archive_is_its_owners(read):
    content = samples.table(
        [
            "tweet_id",
            "in_reply_to_status_id",
            "in_reply_to_user_id",
            "source",
            "text",
            "retweeted_status_id",
            "retweeted_status_user_id",
            "expanded_urls",
        ],
        ["11", "", "", "<a href=x>Web</a>", "RT @ben: up, says @dev", "7", "102", ""],
        ["12", "8", "103", "<a href=x>Web</a>", "@cleo ask @dev", "", "", f"{PAGE},{PAGE}2"],
    )
    reading = read(content, account="ana")
    assert reading.links == [
        ("retweet", "ana", "102"),
        ("reply", "ana", "103"),
        ("mention", "ana", "dev"),
    ]
    assert having(reading, "urls") == {("post", "ana"): f"{PAGE}\n{PAGE}2"}
    with pytest.raises(InputError, match=r"not who wrote them.*--account"):
        read(content)


def test_minet_for_bluesky(read):
    post = "at://did:plc:{}/app.bsky.feed.post/{}".format
    header = "uri did user_did user_handle text to_post_uri to_user_did repost_by_user_did"
    reading = read(
        samples.table(
            [*header.split(), "mentioned_user_dids", "mentioned_user_handles"],
            [post("a", "p"), "p", "did:plc:a", "handle.invalid", "hello", "", "", "did:plc:b"],
            [
                post("b", "q"),
                "q",
                "did:plc:b",
                "handle.invalid",
                "yes @c.example",
                post("a", "p"),
                "did:plc:a",
                "",
                "did:plc:c",
                "c.example",
            ],
        )
    )
    assert [row for row in reading.rows("type", "source", "target", "ref") if row[2]] == [
        ("retweet", "did:plc:b", "did:plc:a", "app.bsky.feed.post/p"),
        ("reply", "did:plc:b", "did:plc:a", "app.bsky.feed.post/p"),
        ("mention", "did:plc:b", "did:plc:c", None),
    ]
    assert set(reading.column("network")) == {"bluesky"}
    assert [reading.profile(f"did:plc:{name}") for name in "abc"] == [
        {},
        {},
        {"handle": "c.example"},
    ]


@pytest.mark.usefixtures("small_blocks")
def test_a_reply_on_reddit_reaches_the_author_of_its_parent_wherever_that_stands(read):
    rows = [
        ["c3", "cleo", "see u/dev", "t1_c2"],
        *([f"x{n}", "eve", "hm", "t3_p"] for n in range(40)),
    ]
    rows += [["c2", "ben", "yes", "t1_c1"], ["c1", "[deleted]", "[removed]", "t3_p"]]
    header = ["id", "author", "body", "parent_id", "subreddit"]
    reading = read(samples.table(header, *([*row, "rivers"] for row in rows)))
    assert reading.links == [("reply", "cleo", "ben"), ("mention", "cleo", "dev")]
    assert (list(reading.rejected), set(reading.column("network"))) == ([44], {"reddit"})
    assert "parent is not in the file: 41" in reading.notes


@pytest.mark.parametrize(
    ("title", "parents"),
    [("parent_id", ["", "c1"]), ("reply_to", ["", "c1"]), ("parent_id", ["0", "u1"])],
)
def test_values_tell_whether_a_parent_is_a_post_or_an_account(read, title, parents):
    table = {"id": ["c1", "c2"], "user_id": ["u1", "u2"], "text": ["one", "two"], title: parents}
    assert read(as_csv(table)).links == [("reply", "u2", "u1")]


@pytest.mark.parametrize(
    ("references", "mentions"),
    [
        (
            'list(type = c("quoted", "replied_to"), id = c("7", "8"))',
            'list(start = c(0, 6), username = c("cleo", "dev"), id = c("103", "104"))',
        ),
        (
            "[{'type': 'quoted', 'id': '7'}, {'type': 'replied_to', 'id': '8'}]",
            "[{'username': 'cleo', 'id': '103'}, {'username': 'dev', 'id': '104'}]",
        ),
        (
            "[<ReferencedTweet id=7 type='quoted'>, <ReferencedTweet id=8 type='replied_to'>]",
            'c("cleo", "dev")',
        ),
    ],
    ids=["R", "Python", "Tweepy"],
)
def test_lists_that_were_printed_into_cells(read, references, mentions):
    reading = read(
        samples.table(
            ["id", "author_id", "text", "referenced_tweets", "entities.mentions"],
            ["9", "102", "@cleo ask @dev", references, mentions],
            ["7", "101", "a quiet day", "NA", "NA"],
        )
    )
    assert named(reading.links) == {
        ("reply", "ben", "cleo"),
        ("quote", "ben", "ana"),
        ("mention", "ben", "dev"),
    }


def test_a_retweet_that_is_only_flagged_gives_its_text_and_no_mention(read):
    reading = read("author,content,following,retweet\nana,up says @ben,3,1\nana,hello @cy,3,0\n")
    assert reading.links == [("mention", "ana", "cy")]
    assert "up says @ben" in reading.column("text")
    assert "give only their text: 1" in reading.notes


@pytest.mark.usefixtures("small_blocks")
def test_an_authors_own_spelling_wins_over_a_mentions(read):
    reading = read("username,text\ncy,hi @THEHILL\n" + "cy,hm\n" * 99 + "thehill,hi @Bob\n")
    assert reading.links == [("mention", "cy", "thehill"), ("mention", "thehill", "Bob")]
    assert reading.profile("Bob") == {}


def test_names_are_accounts_only_if_the_user_says_so(read):
    content = "id,user_name,text\n7,Kim,hello @ben\n8,Kim,first dose\n9,Ben Holt,quiet day\n"
    with pytest.raises(InputError, match=r"'user_name' holds names, not handles.*--author-column"):
        read(content)
    assert set(read(content, author_column="user_name").column("source")) == {"Kim", "Ben Holt"}


@pytest.mark.parametrize(
    ("header", "options"),
    [
        ("wer,wann,was\n", {"author_column": "Wer", "text_column": "was", "time_column": "wann"}),
        ("wer,wann,was\n", {"author_column": "1", "text_column": "3", "time_column": "2"}),
        ("", {"author_column": "1", "text_column": "3"}),
        ("name,date,was\n", {"text_column": "was"}),
    ],
)
def test_the_user_can_name_the_columns(read, header, options):
    content = header + "ana,Mon Apr 06 22:19:45 PDT 2009,thank you for the map @ben\n"
    reading = read(content, **options)
    assert reading.rows("type", "source", "target", "time")[1:] == [
        ("post", "ana", None, micros(2009, 4, 7, 5, 19, 45)),
        ("mention", "ana", "ben", micros(2009, 4, 7, 5, 19, 45)),
    ]
    with pytest.raises(InputError, match=r"--(author|text)-column"):
        read(content)


def test_a_text_may_span_many_lines(read):
    reading = read('author_handle,text,when\na,"x\n\ny\n\nz",1\nb,"p\n\nq\n\nr",2\n')
    assert having(reading, "text")["post", "b"] == "p\n\nq\n\nr"
    assert set(reading.column("source")) == {"a", "b"}


@pytest.mark.parametrize(
    "ids",
    [["1", "2", "3"], ["6.29697E+17"] * 3, ["t1", "t1", "t2"]],
    ids=["rows", "rounded", "threads"],
)
def test_what_identifies_no_post_is_not_its_id(read, ids):
    reading = read(as_csv({"id": ids, "user": ["ana"] * 3, "text": ["a b", "c d", "e f"]}))
    assert reading.rows("type", "id")[1:] == [("post", None)] * 3


def test_addresses_and_mentions_in_a_text(read):
    text = (
        f"({PAGE}), https://a.example/x_(y). Mail a@b.example or @dev, "
        "not https://medium.com/@eve or https://t.co/cu…"
    )
    reading = read(samples.table(["user", "text"], ["ana", text]))
    assert reading.links == [("mention", "ana", "dev")]
    urls = having(reading, "urls")["post", "ana"].split()
    assert urls == [PAGE, "https://a.example/x_(y)", "https://medium.com/@eve"]


def test_a_data_frame_of_tweets_with_nested_objects():
    frame = pd.DataFrame(json.loads(json.dumps(samples.V1)))
    assert Reading(read_object(frame, ReadOptions())).links == samples.LINKS
