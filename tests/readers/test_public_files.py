"""Files as the real tools wrote them, against counts made without our readers."""

import pytest

from flockwatch.readers import ReadOptions, read_file
from tests.readers.reading import Reading

# `tweets` counts the distinct ids of posts and retweets.
COUNTS = {
    "twitter-v1/twut-100-sample.jsonl": {"tweets": 100, "retweet": 47},
    "twitter-v1/tweet_parser-original_format.jsonl": {"tweets": 25, "retweet": 3},
    "twitter-v2/noflat.jsonl": {"tweets": 100, "retweet": 47, "reply": 32},
    "twitter-v2/flat.jsonl": {"tweets": 100, "retweet": 47, "reply": 32},
    "twitter-v2/streaming_output_with_error.jsonl": {"tweets": 7},
    "twarc-csv/*": {"tweets": 30},
    "twitter-archive": {"tweets": 70, "retweet": 12, "reply": 14},
    "zeeschuimer/*": {"tweets": 77, "quote": 2},
    "snscrape/*": {"tweets": 100, "reply": 5, "quote": 3},
    "tags/*": {"tweets": 10},
    "nodexl/*": {"reply": 89, "mention": 163},
    "bluesky/*": {"retweet": 15, "post": 17, "follow": 6, "delete": 4},
    "mastodon/*.json": {"tweets": 100, "retweet": 1},
    "edge-lists/email*": {"retweet": 25_571},
}


def read_public(path):
    return Reading(read_file(path, ReadOptions(account="me@home.example")))


@pytest.mark.parametrize("pattern", COUNTS)
def test_known_counts(datasets, pattern):
    reading = read_public(next(datasets.glob(f"formats/{pattern}")))
    ids = {id_ for type_, id_ in reading.rows("type", "id") if type_ in ("post", "retweet")}
    counts = {**reading.counts, "tweets": len(ids)}
    assert {name: counts[name] for name in COUNTS[pattern]} == COUNTS[pattern]


def test_every_file_loads_with_one_broken_line_among_them(datasets):
    readings = [read_public(path) for path in datasets.glob("formats/**/*.*")]
    assert all(reading.events for reading in readings)
    assert [line for reading in readings for line in reading.rejected] == [8]


def test_paged_and_flat_tweets_are_the_same_events(datasets):
    paged, flat = (read_public(datasets / f"formats/twitter-v2/{n}flat.jsonl") for n in ("no", ""))
    fields = ("type", "source", "target", "id", "time")
    assert set(paged.rows(*fields)) == set(flat.rows(*fields))
