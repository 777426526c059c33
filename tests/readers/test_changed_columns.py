"""A known table with columns added, dropped, renamed and reordered is read rightly or refused.

Set FLOCKWATCH_FUZZ_EXAMPLES for a longer run.
"""

import json
import os
import random

import pytest

from flockwatch.core.errors import InputError
from tests.readers import table_samples
from tests.readers.table_samples import IDS, LINKS, NOON, POSTS, as_csv, named

ROUNDS = int(os.environ.get("FLOCKWATCH_FUZZ_EXAMPLES", "300")) // 30
# Values that are no accounts, and names under which they could pass for some.
DECOYS = [
    ["12", "0", "7", "430"],
    ["TRUE", "FALSE", "FALSE", "TRUE"],
    ["0", "1", "1", "0"],
    ["0.5", "0.25", "0.75", "0.1"],
    ["Twitter Web App", "TweetDeck", "Twitter for Android", "Twitter Web App"],
]
LURES = "source target to from following follower friend retweeted quoted mentions reply_to user"
HANDLES = list(IDS)
OTHERS = {
    "edge list": {
        "source": HANDLES,
        "target": HANDLES[1:] + HANDLES[:1],
        "type": ["reply"] * 4,
        "time": [POSTS[0]["time"]] * 4,
        "weight": ["2"] * 4,
    },
    "profiles": {
        "user_id": list(IDS.values()),
        "screen_name": HANDLES,
        "name": [post["name"] for post in POSTS],
        "description": [post["bio"] for post in POSTS],
        "followers": ["64", "3", "108", "12"],
        "created_at": [POSTS[0]["joined"]] * 4,
    },
}


def changed(table, draw):
    """The table after a few changes, and whether all that it said is still under its name."""
    table, whole = dict(table), True
    for change in draw.choices(["add", "drop", "rename", "respell"], k=draw.randint(1, 3)):
        title = draw.choice(list(table))
        if change == "add":
            lure = draw.choice(
                [name for name in LURES.split() if name not in map(str.lower, table)]
            )
            # Under these names, small numbers may well be accounts.
            table[lure] = draw.choice(DECOYS[lure in ("source", "target", "from", "to", "user") :])
        elif change == "respell":
            table[title.replace("_", " ").upper()] = table.pop(title)
        else:
            cells, whole = table.pop(title), False
            table |= {f"field {draw.randrange(10**6)}x": cells} if change == "rename" else {}
    return dict(draw.sample(list(table.items()), len(table))), whole


def readings(read, table, seed):
    """What is read of each changed table. At least half of them must be."""
    draw, refused = random.Random(seed), 0
    for _ in range(ROUNDS):
        other, whole = changed(table, draw)
        try:
            yield read(as_csv(other)), whole, " ".join(other)
        except InputError as error:
            assert "--" in str(error), "a refusal names the option that settles it"  # noqa: PT017
            refused += 1
    assert 2 * refused < ROUNDS + 4


def assert_true_profiles(reading, titles):
    for type_, account, text in named(reading.rows("type", "source", "text")):
        assert account in IDS, titles
        if type_ == "profile":
            assert json.loads(text).get("handle", account) == account, titles


@pytest.mark.parametrize("shape", table_samples.SHAPES)
def test_posts(read, shape):
    for reading, whole, titles in readings(read, table_samples.columns(shape), shape):
        links = named(reading.links)
        # Without its columns, all that is left of a reply is the name in its text.
        assert links - LINKS <= {("mention", "ben", "cleo")}, titles
        assert links == LINKS or not whole, titles
        assert not reading.rejected, titles
        assert_true_profiles(reading, titles)
        events = named(reading.rows("type", "line", "source", "id", "time"))
        posts = [event[1:] for event in events if event[0] in ("post", "retweet")]
        assert len(posts) == len(POSTS), titles
        for line, source, id_, time in posts:
            assert source == POSTS[line - 2]["handle"], titles
            assert id_ in (POSTS[line - 2]["id"], None), titles
            # With only its day, or no zone, a time is less exact.
            assert time == NOON or not whole, titles
            assert time is None or abs(time - NOON) <= 12 * 3600 * 10**6, titles


def test_an_edge_list(read):
    table = OTHERS["edge list"]
    for reading, _, titles in readings(read, table, "edge list"):
        pairs = list(zip(table["source"], table["target"], strict=True))
        if {"source", "target"} & set(titles.lower().split()):
            assert reading.rows("source", "target") == pairs, titles
        else:  # nothing is left but the order of the columns
            assert [*map(set, reading.rows("source", "target"))] == [*map(set, pairs)], titles


def test_profiles(read):
    for reading, _, titles in readings(read, OTHERS["profiles"], "profiles"):
        assert reading.counts == {"profile": 4}, titles
        assert_true_profiles(reading, titles)
