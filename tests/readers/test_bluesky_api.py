"""What people save from Bluesky's API."""

import json
import re

import pytest

from flockwatch.core.errors import InputError
from tests.readers.json_samples import (
    LATER,
    NEWS,
    SKY_FEED,
    SKY_NEWS,
    SKY_REPLY,
    actor,
    sky_post,
    uri,
)
from tests.readers.reading import micros
from tests.readers.samples import commit, lines

NOON, ONE = micros(2024, 5, 13, 12), micros(2024, 5, 13, 13)
ANA, BEN, CY, DEE = (f"did:plc:{name}" for name in ("ana", "ben", "cy", "dee"))
POST = "app.bsky.feed.post"
PAGE = json.dumps({"feed": SKY_FEED, "cursor": "c"})
LAYOUTS = {
    "page": PAGE,
    "items": json.dumps(SKY_FEED, indent=2),
    "lines": lines(*SKY_FEED),
    "pages": json.dumps([{"feed": [item]} for item in SKY_FEED]),
    "wrapped": json.dumps({"query": "river", "results": SKY_FEED}),
    "SDK": re.sub(r'[A-Z](?=\w*":)', lambda m: f"_{m[0].lower()}", PAGE).replace("$t", "py_t"),
}


def acts(reading):
    rows = reading.rows("type", "source", "target", "time", "id", "ref", "urls")
    return [row for row in rows if row[0] != "profile"]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_feed_gives_its_posts_and_reposts_but_not_their_context(read, layout):
    reading = read(LAYOUTS[layout])
    assert acts(reading) == [
        ("post", ANA, None, NOON, f"{POST}/2", None, f"https://maps.example/\n{NEWS}"),
        ("reply", ANA, BEN, NOON, f"{POST}/2", f"{POST}/1", None),
        ("quote", ANA, CY, NOON, f"{POST}/2", f"{POST}/3", None),
        ("mention", ANA, DEE, NOON, f"{POST}/2", None, None),
        ("retweet", ANA, BEN, ONE, "app.bsky.feed.repost/4", f"{POST}/1", NEWS),
    ]
    assert reading.column("text")[-1] == "river is up"
    assert [reading.profile(did)["name"] for did in (ANA, BEN, CY)] == ["ana", "ben", "cy"]
    assert set(reading.column("network")) == {"bluesky"}
    assert not reading.rejected


def test_the_stream_and_the_api_give_a_post_the_same_identity(read):
    frame = {"did": ANA, "kind": "commit"} | dict([commit("feed.post", "2", SKY_REPLY["record"])])
    fields = ("type", "source", "target", "id", "ref", "urls")
    saved = [row for row in read(lines(SKY_REPLY)).rows(*fields) if row[0] != "profile"]
    assert read(lines(frame)).rows(*fields) == saved


@pytest.mark.parametrize(
    "answer",
    [
        {"posts": [SKY_NEWS, SKY_REPLY]},
        {"thread": {"post": SKY_NEWS, "replies": [{"post": SKY_REPLY}, {"blocked": True}]}},
        {"thread": {"post": SKY_REPLY, "parent": {"post": SKY_NEWS}}},
        {"thread": [{"depth": 0, "value": {"post": post}} for post in (SKY_NEWS, SKY_REPLY)]},
        {"records": [{"uri": p["uri"], "value": p["record"]} for p in (SKY_NEWS, SKY_REPLY)]},
        {"feed": [{"post": SKY_NEWS, "reason": {"$type": "#reasonPin"}}, {"post": SKY_REPLY}]},
    ],
    ids=["search", "replies", "parents", "flat thread", "records", "pinned"],
)
def test_every_post_of_an_answer_is_read_once(read, answer):
    reading = read(json.dumps(answer))
    assert [row[:2] for row in acts(reading)] == [
        ("post", BEN),
        *((kind, ANA) for kind in ("post", "reply", "quote", "mention")),
    ]


@pytest.mark.parametrize(
    ("answer", "link"),
    [
        ({"subject": actor("ana"), "follows": [actor("ben")]}, ("follow", ANA, BEN)),
        ({"subject": actor("ana"), "followers": [actor("ben")]}, ("follow", BEN, ANA)),
        ({"uri": uri("ben", "1"), "repostedBy": [actor("ana")]}, ("retweet", ANA, BEN)),
        ({"uri": uri("ben", "1"), "reposted_by": [actor("ana")]}, ("retweet", ANA, BEN)),
        ({"uri": uri("ana", "5", "graph.follow"), "value": {"subject": BEN}}, ("follow", ANA, BEN)),
    ],
)
def test_lists_of_accounts_are_links(read, answer, link):
    assert read(json.dumps(answer)).links == [link]


def test_a_profile_has_its_own_time_and_no_invalid_handle(read):
    invalid = {"handle": "handle.invalid"}
    reading = read(json.dumps([actor("ana", indexedAt=LATER) | invalid, actor("ben") | invalid]))
    assert reading.rows("source", "time", "text") == [
        (ANA, ONE, '{"name":"ana"}'),
        (BEN, None, '{"name":"ben"}'),
    ]


def test_the_private_label_is_respected(read):
    labels = [{"val": "!no-unauthenticated"}]
    post = sky_post("ana", "1", labels={"values": labels}, embed={"external": {"uri": NEWS}})
    reading = read(lines(post | {"author": actor("ana", labels=labels, description="Rivers")}))
    assert reading.profile(ANA) == {"handle": "ana.example", "visibility": "private"}
    assert reading.rows("type", "text", "urls")[-1] == ("post", None, None)


def test_what_another_app_wrote_costs_at_most_its_post(read):
    posts = [
        sky_post("ana", "1", embed={"media": [{"alt": "a"}]}),
        sky_post("ana", "2", createdAt="soon"),
        sky_post("ana", "3", text=["no text"]),
        SKY_NEWS,
    ]
    reading = read(json.dumps({"posts": posts}))
    assert [row[3:5] for row in acts(reading)] == [
        (NOON, f"{POST}/1"),
        (ONE, f"{POST}/2"),
        (NOON, f"{POST}/1"),
    ]
    assert "$.text" in reading.rejected[1]


def test_posts_with_a_did_and_a_handle_are_no_profiles(read):
    reading = read(lines({"did": ANA, "handle": "ana.example", "text": "hello"}))
    assert reading.counts["post"] == 1


def test_a_list_of_other_things_is_refused_by_name(read):
    feeds = [{"did": "did:web:feeds.example", "displayName": "Rivers", "creator": actor("ana")}]
    with pytest.raises(InputError, match="'feeds' are of no known format"):
        read(json.dumps({"id": 1, "name": "mine", "feeds": feeds}))
