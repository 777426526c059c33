"""Tweets as JSON: newer field names, other writers, and each event's `ref` and `urls`."""

import json

import pytest

from tests.readers import samples
from tests.readers.json_samples import NEWS
from tests.readers.reading import micros
from tests.readers.samples import lines, v1_tweet, v2_tweet

NOON = micros(2024, 5, 13, 12)
PHOTO = "https://twitter.com/Bob/status/102/photo/1"
ENTITIES = {"urls": [{"expanded_url": url} for url in (NEWS, samples.QUOTED, PHOTO, NEWS)]}
NEWS_ONLY = {"urls": [{"url": "https://t.co/x", "expanded_url": NEWS}]}
V1 = [
    v1_tweet("1", "RT", retweeted_status=v1_tweet("2", "hi") | {"entities": NEWS_ONLY}),
    samples.V1[1] | {"entities": ENTITIES, "in_reply_to_status_id_str": "101"},
]
V2 = {
    "data": [
        v2_tweet("1", "RT", retweeted="2"),
        v2_tweet("3", "cut", replied_to="1", quoted="4")
        | {"in_reply_to_user_id": "1", "note_tweet": {"text": "whole", "entities": ENTITIES}},
    ],
    "includes": {"tweets": [v2_tweet("2", "hi") | {"entities": NEWS_ONLY}, v2_tweet("4", "news")]},
}


def timeline(*items):
    entries = [{"content": {"itemContent": item}} for item in items]
    return {"data": {"any": {"timeline": {"instructions": [{"entries": entries}]}}}}


def entry(tweet, **more):
    return {"tweet_results": samples.web_tweet(tweet), **more}


def app_tweet(author, **more):
    user = {"result": {"rest_id": author, "core": {"screen_name": samples.NAMES[author]}}}
    details = {"full_text": "hi", "created_at_ms": NOON // 1000}
    tweet = {"rest_id": f"10{author}", "core": {"user_result": user}, "details": details}
    return {"result": tweet | more}


APP = [
    app_tweet(
        "1", legacy={"repostedStatusResults": app_tweet("2", url_entities=NEWS_ONLY["urls"])}
    ),
    app_tweet(
        "3",
        url_entities=ENTITIES["urls"],
        reply_to_results={"rest_id": "101"},
        reply_to_user_results={"rest_id": "1"},
        quotedPostResults=app_tweet("4"),
    ),
]
SCRAPED = [
    samples.scraped("1", "RT", retweetedTweet=samples.scraped("2", "hi", outlinks=[NEWS])),
    samples.scraped(
        "3",
        "whole",
        inReplyToUser=samples.scraped_user("1"),
        inReplyToTweetId=101,
        quotedTweet=samples.scraped("4", "news"),
        links=[{"url": NEWS}, {"url": samples.QUOTED}],
    ),
]
TOOLS = {
    "v1.1": lines(*V1),
    "v1.1 in an object": json.dumps({"data": V1}),
    "v2": lines(V2),
    "v2 with posts": lines(V2).replace("tweet", "post"),
    "GraphQL": json.dumps(timeline(*map(entry, V1))),
    "GraphQL for apps": json.dumps(timeline(*APP)),
    "snscrape": lines(*SCRAPED),
}


@pytest.mark.parametrize("tool", TOOLS)
def test_events_name_the_post_they_act_on_and_the_addresses_they_share(read, tool):
    reading = read(TOOLS[tool])
    rows = reading.rows("type", "source", "target", "ref", "urls")
    assert [row for row in rows if row[0] != "profile"] == [
        ("retweet", "1", "2", "102", NEWS),
        ("post", "3", None, None, NEWS),
        ("reply", "3", "1", "101", None),
        ("quote", "3", "4", "104", None),
    ]
    assert set(reading.column("time")) - {None} == {NOON}
    assert not reading.rejected


def test_a_retweet_may_give_only_the_id_of_its_original(read):
    tweet = v1_tweet("1", samples.RETWEET, "23", retweeted_status_id_str="102")
    assert read(lines(tweet)).rows("type", "target", "ref")[-1] == ("retweet", "2", "102")


def test_an_object_is_unwrapped_only_once(read):
    row = {"username": "ann", "text": "hi", "media": [{"kind": "photo"}]}
    assert read(json.dumps({"query": "hi", "tweets": [row]})).counts["post"] == 1


def test_a_post_with_a_username_is_no_user(read):
    post = v2_tweet("1", "cut") | {"username": "Ann", "note_post": {"text": "whole"}}
    assert read(lines({"data": [post]})).rows("type", "text") == [("post", "whole")]


def test_graphql_gives_users_and_passes_over_advertisements_and_tombstones(read):
    user = {"rest_id": "7", "core": {"screen_name": "Gus"}, "profile_bio": {"description": "Hi"}}
    answer = timeline(
        {"user_results": {"result": user}},
        entry(V1[0], promotedMetadata={"advertiser": {}}),
        {"tweet_results": {"result": {"__typename": "TweetTombstone"}}},
    )
    reading = read(json.dumps(answer))
    assert reading.rows("source", "text") == [("7", '{"handle":"Gus","bio":"Hi"}')]
    assert "advertisements: 1" in reading.notes
    assert "withheld or have no text: 1" in reading.notes


def test_academictwitter_writes_nulls_as_objects_and_users_apart(read):
    empty = {"referenced_tweets": {}, "in_reply_to_user_id": {}, "entities": {"mentions": {}}}
    reading = read(json.dumps([v2_tweet("1", "hi") | empty, samples.V2[0] | {"geo": {}}]))
    assert (reading.counts["post"], reading.links) == (1, [("retweet", "1", "2")])
    users = read(json.dumps(samples.PAGE["includes"]))
    assert users.counts == {"profile": 4}
    assert "only included" in users.notes


@pytest.mark.parametrize(
    "changes",
    [
        {"id": 101, "author_id": 1},
        {"id": {"$numberLong": "101"}, "created_at": {"$date": NOON // 1000}},
        {"entities": float("nan")},
        {"text": "cut \ud83d"},
        {"created_at": "May 13, 2024 12:00"},
    ],
    ids=["Tweepy", "MongoDB", "pandas", "half an emoji", "date"],
)
def test_a_tweet_that_another_program_wrote_again(read, changes):
    reading = read(lines(v2_tweet("1", "hi") | changes))
    assert reading.rows("type", "source", "id", "time") == [("post", "1", "101", NOON)]


@pytest.mark.parametrize(
    "record",
    [
        lambda second: V1[0] | {"timestamp_ms": str(NOON // 1000 + 1000 * second)},
        lambda second: samples.PAGE | {"__twarc": {"retrieved_at": f"2024-05-13T12:00:0{second}Z"}},
        lambda second: {
            "source_platform": "x.com",
            "timestamp_collected": NOON // 1000 + 1000 * second,
            "data": samples.web_tweet(V1[0]),
        },
    ],
    ids=["stream", "twarc2", "Zeeschuimer"],
)
def test_a_profile_has_the_latest_time_at_which_it_was_collected(read, record):
    rows = read(lines(*map(record, (1, 3, 2)))).rows("type", "source", "time")
    assert [time for *key, time in rows if key == ["profile", "1"]] == [NOON + 3_000_000]


def test_mastodons_statuses_have_refs_and_addresses(read):
    link = f'<p><a href="{NEWS}">news</a></p>'
    shared = samples.toot("bob@two.example", 2) | {"content": link, "uri": "https://two.example/2"}
    statuses = [shared, samples.toot("ann", 1) | {"reblog": shared}]
    rows = read(json.dumps({"statuses": statuses})).rows("type", "ref", "urls")
    assert [row for row in rows if row[0] != "profile"] == [
        ("post", None, NEWS),
        ("retweet", "https://two.example/2", NEWS),
    ]
