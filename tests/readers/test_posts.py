"""Twitter, Bluesky and Mastodon files."""

import json

import pytest

from flockwatch.core.errors import InputError
from flockwatch.readers import ReadOptions, read_file
from flockwatch.readers.jetstream import frames_table
from tests.readers import samples
from tests.readers.reading import Reading, micros

NOON = micros(2024, 5, 13, 12)


@pytest.mark.parametrize("tool", samples.TWITTER)
def test_every_tool_gives_the_same_events_for_the_same_tweets(read, tool):
    reading = read(samples.TWITTER[tool])
    assert reading.links == samples.LINKS
    assert not reading.rejected
    tweets = {
        row[1:] for row in reading.rows("type", "id", "time", "network") if row[0] != "profile"
    }
    assert tweets == {("101", NOON, None), ("103", NOON, None)}
    assert [text for type_, text in reading.rows("type", "text") if type_ == "post"] == [
        samples.REPLY
    ]
    assert [reading.profile(id_)["handle"] for id_ in "123"] == ["Ann", "Bob", "Cy"]


def test_a_profile_has_one_identity_however_often_it_is_seen(read):
    once, twice = (read(samples.TWITTER["v1.1"] * times) for times in (1, 2))
    fields = ("type", "source", "target", "id")
    assert set(once.rows(*fields)) == set(twice.rows(*fields))
    assert None not in once.column("id")


def test_a_tweet_with_no_author_is_counted_and_its_neighbours_are_kept(read):
    orphan = {**samples.V1[1], "user": None}
    reading = read(
        samples.lines(samples.V1[0], orphan) + "{broken\n\n" + samples.lines(samples.V1[1])
    )
    assert reading.links == samples.LINKS
    assert list(reading.rejected) == [2, 3]
    assert "no author" in reading.rejected[2]


def test_v2_without_expansions_finds_authors_in_the_text_and_links(read):
    retweet, reply = samples.V2
    linked = {**reply, "entities": {"urls": [{"expanded_url": samples.QUOTED}]}}
    reading = read(samples.lines({"data": [retweet, linked, reply]}, {"meta": {"result_count": 0}}))
    assert [link for link in reading.links if link[0] in ("retweet", "quote")] == [
        ("retweet", "1", "2"),
        ("quote", "3", "Dee"),
    ]
    assert "author is not in the file: 1" in reading.notes


@pytest.mark.parametrize(("path", "link"), [("followers", ("1", "9")), ("following", ("9", "1"))])
def test_twarc_follow_lists(read, path, link):
    request = {"url": f"https://api.twitter.com/2/users/9/{path}?max_results=1000"}
    page = {"data": [samples.v2_user("1")], "__twarc": request}
    assert read(samples.lines(page)).links == [("follow", *link)]


def test_stream_notices(read):
    deleted = {"delete": {"status": {"id_str": "101", "user_id_str": "1"}}}
    reading = read(samples.lines(deleted, {"limit": {"track": 5}}))
    assert reading.rows("type", "source", "id") == [("delete", "1", "101")]
    assert not reading.rejected


def test_tags_recovers_what_a_spreadsheet_rounded(read):
    reading = read(samples.TAGS)
    assert reading.links == [
        ("retweet", "1", "2"),
        ("reply", "3", "1"),
        ("quote", "3", "Dee"),
        ("mention", "3", "2"),
    ]
    assert ("retweet", "101") in reading.rows("type", "id")


@pytest.mark.parametrize(
    "content",
    [
        samples.table(*samples.NODEXL_ROWS).encode("cp1252"),
        samples.workbook(Notes=[["Read me"]], Edges=samples.NODEXL_ROWS),
    ],
    ids=["CSV", "xlsx"],
)
def test_nodexl(read, content):
    reading = read(content)
    assert reading.links == [
        ("retweet", "ann", "bob"),
        ("reply", "cy", "ann"),
        ("mention", "cy", "bob"),
    ]
    assert reading.rows("line", "type", "time", "text")[-1] == (
        7,
        "post",
        micros(2024, 6, 1, 12),
        "café",
    )


def test_the_archive_as_a_zip_a_folder_or_one_script(read, tmp_path):
    (tmp_path / "data").mkdir()
    for name, text in samples.ARCHIVE.items():
        (tmp_path / name).write_text(text)
    links = [("reply", "3", "1"), ("mention", "3", "2"), ("retweet", "3", "2")]
    links += [("follow", "3", "4"), ("follow", "1", "3")]
    folder = Reading(read_file(tmp_path, ReadOptions()))
    assert folder.links == read(samples.zipped(samples.ARCHIVE)).links == links
    assert folder.profile("3") == {"handle": "Cy", "bio": "Birds"}
    assert Reading(read_file(tmp_path / "data/follower.js", ReadOptions())).links == links[-1:]
    alone = samples.ARCHIVE["data/following.js"]
    assert read(alone, account="@cy").links == [("follow", "cy", "4")]
    with pytest.raises(InputError, match="--account"):
        read(alone)


def test_accounts_that_an_archive_has_lost_stay_apart(read):
    gone = [{"id_str": "-1", "id": "-1", "screen_name": name} for name in ("old", "older")]
    tweet = samples.own_tweet("@old @older", "", entities={"user_mentions": gone})
    reading = read(samples.script("tweets", tweet), account="cy")
    assert reading.links == [("mention", "cy", "old"), ("mention", "cy", "older")]


def test_mastodon_statuses_and_follow_lists_name_accounts_alike(read):
    reading = read(samples.MASTODON)
    assert reading.links == [
        ("retweet", "ann@home.example", "bob@far.example"),
        ("reply", "cy@home.example", "ann@home.example"),
        ("quote", "cy@home.example", "dee@home.example"),
        ("mention", "cy@home.example", "bob@far.example"),
    ]
    assert "fish & #chips" in reading.column("text")
    follows = read(samples.EVERY_FORMAT["follow list"], account="ann@home.example")
    assert follows.links == [("follow", "ann@home.example", "bob@far.example")]
    assert {*reading.column("network"), *follows.column("network")} == {"mastodon"}
    with pytest.raises(InputError, match="--account"):
        read(samples.EVERY_FORMAT["follow list"])


def test_a_bare_list_of_accounts(read):
    assert read("bob\ncy\n", account="ann").links == [
        ("follow", "ann", "bob"),
        ("follow", "ann", "cy"),
    ]
    assert read("follower\nbob\n", account="ann").links == [("follow", "bob", "ann")]


@pytest.mark.parametrize("capture", [samples.JETSTREAM_V1, samples.JETSTREAM_V2], ids=["v1", "v2"])
def test_jetstream(read, capture):
    reading = read(capture)
    assert reading.rows("line", "type", "target", "id") == [
        (1, "retweet", "did:b", "app.bsky.feed.repost/r"),
        (2, "post", None, "app.bsky.feed.post/p"),
        (2, "reply", "did:c", "app.bsky.feed.post/p"),
        (2, "quote", "did:d", "app.bsky.feed.post/p"),
        (2, "mention", "did:e", "app.bsky.feed.post/p"),
        (3, "follow", "did:b", "app.bsky.graph.follow/f"),
        (4, "delete", None, "app.bsky.graph.follow/f"),
        (7, "profile", None, None),
        (8, "profile", None, None),
        (9, "profile", None, None),
        (10, "deactivate", None, None),
        (11, "deactivate", None, None),
        (11, "purge", None, None),
    ]
    assert set(reading.rows("source", "time", "network")) == {("did:a", NOON, "bluesky")}
    assert reading.profile("did:a") == {
        "name": "Ann",
        "bio": "",
        "handle": "",
        "visibility": "public",
    }
    assert reading.rejected == {5: "a commit with no record"}
    live = frames_table(capture.encode().splitlines())
    assert live["line"].to_list() == sorted([*reading.column("line"), 5])


def test_an_embedded_feed_is_no_quote():
    record = {"embed": {"record": {"uri": "at://did:b/app.bsky.feed.generator/x"}}}
    frame = {"did": "did:a", "commit": samples.commit("feed.post", "p", record)[1]}
    assert frames_table([json.dumps(frame).encode()])["type"].to_list() == ["post"]
