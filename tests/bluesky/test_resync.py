"""Records keep their age, however often they are sent."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flockwatch.model.events.times import DAY, SECOND, now
from flockwatch.readers import ReadOptions, read_file
from flockwatch.readers.tid import time_in
from flockwatch_services.bluesky.feed import events_of
from tests.bluesky import records as r
from tests.bluesky.client import following, instance
from tests.readers.reading import Reading

YEAR = 365 * DAY
IMPOSSIBLE_KEYS = ["self", "2222222222222", "3JZFCIJPJ2Z2A", "zzzzzzzzzzzzz", r.tid(now() + YEAR)]


def test_a_real_key_holds_the_time_of_its_record():
    assert time_in("3jzfcijpj2z2a", now()) == 1_688_137_381_887_007  # 30 June 2023


@given(st.integers(12 * 10**14, 2**53 - 1))
def test_a_key_holds_no_time_after_it_was_seen(time):
    assert time_in(r.tid(time), time) == time
    assert time_in(r.tid(time), time - 1) is None


@pytest.mark.parametrize("version", [1, 2])
def test_records_have_the_time_of_their_key_and_the_rest_that_of_their_frame(version):
    seen, made = now(), now() - YEAR
    key = r.tid(made)
    records = [r.post("a", key, "hi"), r.repost("a", key, "b"), r.follow("a", key, "b")]
    others = [r.delete("a", r.POST, key), *(r.repost("a", odd, "b") for odd in IMPOSSIBLE_KEYS)]
    frames = [r.frame(event, version, 1, seen).encode() for event in records + others]
    assert events_of(frames).events["time"].to_list() == [made] * 3 + [seen] * len(others)


async def test_a_resync_renews_nothing_across_a_restart_or_in_a_file(bluesky, store, tmp_path):
    made = now() - DAY
    keys = [r.tid(made), *IMPOSSIBLE_KEYS]
    sync, *records = r.resync("a", *(r.repost("a", key, "b") for key in keys))
    times = []
    for events in [sync, *records[:2]], [*records[2:], r.repost("a", "live", "c")]:
        bluesky.add(*events)
        async with following(bluesky, store) as client:
            await client.caught_up()
        times += client.times
    assert times == [made, bluesky.log[-1][0]]

    capture = tmp_path / "capture.jsonl"
    capture.write_text("\n".join(r.frame(event, 2, 1, time) for time, event in bluesky.log))
    assert Reading(read_file(capture, ReadOptions())).column("time") == times


@pytest.mark.parametrize(("window", "sources"), [(None, []), (400, ["a", "b"])])
async def test_a_post_from_before_the_window_joins_no_conversation(bluesky, store, window, sources):
    old = r.post("a", r.tid(now() - YEAR), "art")
    bluesky.add(*r.resync("a", old), r.repost("b", "r", "a", old["commit"]["rkey"]))
    async with following(bluesky, store, bluesky_keywords="art", window=window) as client:
        await client.caught_up()
    assert [source for _, source, _ in client.events] == sources


async def test_a_resync_brings_no_old_repost_and_undoes_no_removal(bluesky, tmp_path):
    old, recent, deleted = (r.tid(now() - age) for age in (YEAR, DAY, 2 * DAY))
    records = [
        r.repost("a", old, "old"),
        r.repost("a", recent, "recent"),
        r.repost("a", deleted, "deleted"),
        r.follow("a", old, "friend"),
        r.follow("a", recent, "unfollowed"),
        r.follow("a", deleted, "deleted"),
    ]
    async with instance(bluesky, tmp_path) as running:
        unfollow = {"type": "unfollow", "source": r.did("a"), "target": r.did("unfollowed")}
        await running.api.post([unfollow | {"network": "bluesky", "time": now() - 60 * SECOND}])
        await running.tell(*(r.delete("a", kind, deleted) for kind in (r.REPOST, r.FOLLOW)))
        await running.tell(*r.resync("a", *records), *r.resync("a", *records))
        assert await running.links() == {("a", "recent", 1), ("a", "friend", 1)}
