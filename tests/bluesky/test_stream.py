import asyncio
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flockwatch.core.errors import InputError, UnavailableError
from flockwatch.model.events.times import SECOND, now
from flockwatch.store.problems import read_problems
from flockwatch.store.window import StoredWindow
from flockwatch_services.bluesky import cursor as cursor_module
from flockwatch_services.bluesky import health, stream
from flockwatch_services.bluesky.cursor import Cursor
from flockwatch_services.bluesky.feed import events_of
from flockwatch_services.bluesky.frames import Envelope, envelope_of, subject_of
from flockwatch_services.bluesky.health import Health
from tests.bluesky import records as r
from tests.bluesky.client import following

both_versions = pytest.mark.parametrize("version", [1, 2])
HOUR = 3600


def reposts(*numbers):
    return [r.repost(f"a{number}", "r", "star") for number in numbers]


def sources(client):
    return {int(source[1:]) for _, source, _ in client.events}


@both_versions
async def test_every_type_of_event_arrives(bluesky, store, version):
    bluesky.add(
        r.repost("a", "1", "b"),
        r.reply("a", "2", "no", ("c", "p")),
        r.quote("a", "3", "see", ("d", "p")),
        r.follow("a", "4", "e"),
        r.commit("a", "app.bsky.feed.like", "5", {"subject": r.reference("b", "p")}),
        r.profile("a", "Ann"),
        r.identity("a", "ann.test"),
        r.delete("a", r.FOLLOW, "4"),
        r.account("y", "deactivated"),
        r.account("z", "deleted"),
    )
    async with following(bluesky, store, version) as client:
        await client.caught_up()
    assert client.events == [
        ("retweet", "a", "b"),
        ("post", "a", None),
        ("reply", "a", "c"),
        ("post", "a", None),
        ("quote", "a", "d"),
        ("follow", "a", "e"),
        ("profile", "a", None),
        ("profile", "a", None),
        ("delete", "a", None),
        ("deactivate", "y", None),
        ("deactivate", "z", None),
        ("purge", "z", None),
    ]


async def test_a_real_capture(bluesky, store, datasets):
    capture = datasets / "formats/bluesky/jetstream-official-capture.jsonl"
    bluesky.add(*capture.read_text(encoding="utf-8").splitlines())
    bluesky.add(r.account("last", "deleted"))
    async with following(bluesky, store, version=1) as client:
        await client.until(lambda: ("purge", "last", None) in client.events)
    types = Counter(word for word, _, _ in client.events)
    assert (types["retweet"], types["post"], types["follow"]) == (15, 17, 6)


def test_of_a_post_only_its_terms_are_kept():
    text = "The Zebra and the #Apple, at https://example.com/x for ann@example.com"
    events = [r.post("a", "1", text), r.profile("a", "The Zebra")]
    kept = events_of([r.frame(event, 1, 0, now()).encode() for event in events]).events
    assert kept["text"][0] == "#apple zebra"
    assert "The Zebra" in kept["text"][1]


@both_versions
async def test_nothing_is_lost_to_drops_refusals_and_cut_offs(bluesky, store, version):
    for number in range(40):
        bluesky.add(*reposts(number), seconds_ago=400 - 10 * number)
    bluesky.sealed = 40
    bluesky.faults = [("drop", 7), ("busy", 0), ("drop", 0), ("slow", 9), ("drop", 5)]
    async with following(bluesky, store, version) as client:
        await client.caught_up()
    assert sources(client) == set(range(40))
    assert len(client.events) == 43  # each connection repeats the last event of the one before
    assert len(bluesky.subscriptions) == 6
    assert read_problems(store) == {}


async def test_a_silent_stall_is_noticed(bluesky, store):
    bluesky.add(*reposts(1, 2, 3))
    bluesky.faults = [("stall", 2)]
    async with following(bluesky, store, jetstream_stall=0.3) as client:
        await client.caught_up()
    assert sources(client) == {1, 2, 3}


async def test_waits_grow_while_no_server_answers(bluesky, store, monkeypatch):
    waits, sleep = [], asyncio.sleep
    bluesky.faults = [("busy", 0)] * 1000

    async def noting(seconds):
        if asyncio.current_task().get_coro().__qualname__ == "Stream.read":
            waits.append(seconds)
            seconds = 0
        await sleep(seconds)

    monkeypatch.setattr(asyncio, "sleep", noting)
    async with following(bluesky, store) as client:
        await client.until(lambda: len(waits) > 16)
    assert waits[:14] == sorted(waits[:14])
    assert 30 <= waits[16] <= 60
    assert "503" in read_problems(store)["bluesky"]


async def test_the_next_server_is_asked_by_time(bluesky, store):
    bluesky.add(*reposts(1), seconds_ago=60)
    bluesky.add(*reposts(2), seconds_ago=30)
    bluesky.add(*reposts(3))
    bluesky.faults = [("drop", 2), ("busy", 0)]
    servers = f"{bluesky.address(2)}, {bluesky.address(1)}"
    async with following(bluesky, store, jetstream=servers) as client:
        await client.caught_up()
    assert bluesky.subscriptions[1:] == [(2, 1001), (1, bluesky.log[1][0] - 5 * SECOND)]
    assert sources(client) == {1, 2, 3}


@both_versions
@pytest.mark.parametrize("sealed", [0, 3])
async def test_the_first_run_begins_where_it_was_asked_to(bluesky, store, version, sealed):
    for number, age in enumerate([89, 62, 59, 1]):
        bluesky.add(*reposts(number), seconds_ago=age)
    bluesky.sealed = sealed
    async with following(bluesky, store, version, bluesky_replay=60 / HOUR) as client:
        await client.caught_up()
    assert sources(client) == {2, 3}


async def test_resuming_by_time_does_not_reach_before_the_first_run(bluesky, store):
    for number, age in enumerate([89, 61, 58]):
        bluesky.add(*reposts(number), seconds_ago=age)
    for expected in {2}, {2, 3}:
        async with following(bluesky, store, 1, bluesky_replay=60 / HOUR) as client:
            await client.caught_up()
        assert sources(client) == expected
        bluesky.add(*reposts(3))


async def test_a_clock_that_is_ahead_begins_at_the_present(bluesky, store, monkeypatch):
    monkeypatch.setattr(cursor_module, "now", lambda: now() + HOUR * SECOND)
    async with following(bluesky, store) as client:
        await client.until(lambda: bluesky.subscriptions)
        await asyncio.sleep(0.05)
        bluesky.add(*reposts(1))
        await client.caught_up()
    assert sources(client) == {1}


@pytest.mark.parametrize(("version", "refuses"), [(1, False), (2, True)])
async def test_a_full_sink_holds_the_stream_without_loss_or_alarm(
    bluesky, store, version, refuses, monkeypatch
):
    monkeypatch.setattr(stream, "_CHUNK_BYTES", 1)
    for number in range(30):
        bluesky.add(*reposts(number), seconds_ago=800 - 20 * number)
    bluesky.faults = [("drop", 10)]  # as Jetstream does when a frame waits 5 s to be written
    room, read, alarms = asyncio.Event(), [], []
    monkeypatch.setattr(stream, "envelope_of", lambda f: read.append(f) or envelope_of(f))
    monkeypatch.setattr(health, "set_problem", lambda *problem: alarms.append(problem[2]))

    async def full(events, imported=False):
        if refuses and not room.is_set():
            raise UnavailableError("the API answered 503")
        await room.wait()
        await client.sink(events)

    async with following(bluesky, store, version, sink=full, jetstream_stall=1) as client:
        await client.until(lambda: read)
        await asyncio.sleep(1.2)
        assert len(read) <= 3  # one chunk each in the sink, the queue and the reader
        assert Cursor.saved_in(store) is None
        room.set()
        await client.caught_up()
        assert not any(alarms)
    assert sources(client) == set(range(30))


@both_versions
async def test_the_cursor_waits_for_the_sink(bluesky, store, version):
    bluesky.add(*reposts(1), seconds_ago=30)
    async with following(bluesky, store, version) as client:
        await client.caught_up()
    saved, attempts = Cursor.saved_in(store), []

    async def failing(events, imported=False):
        attempts.append(events)
        raise UnavailableError("the disk is full")

    bluesky.add(*reposts(2, 3))
    async with following(bluesky, store, version, sink=failing) as client:
        await client.until(lambda: len(attempts) > 1)
    assert Cursor.saved_in(store) == saved
    async with following(bluesky, store, version) as client:
        await client.caught_up()
    assert sources(client) == {1, 2, 3}


@both_versions
async def test_a_replay_does_not_move_the_saved_cursor_back(bluesky, store, version):
    bluesky.add(*reposts(1, 2), seconds_ago=HOUR)
    bluesky.add(*reposts(3))
    async with following(bluesky, store, version, bluesky_replay=2) as client:
        await client.caught_up()
    saved = Cursor.saved_in(store)
    bluesky.faults = [("replay", 1), ("replay", 2)] + [("busy", 0)] * 1000
    async with following(bluesky, store, version) as client:
        await client.until(lambda: len(bluesky.subscriptions) > 4)
    assert not client.events
    assert Cursor.saved_in(store) == saved


@given(st.lists(st.lists(st.none() | st.integers(-(2**63), 2**63) | st.integers(-99, 99))))
def test_the_cursor_takes_no_incredible_time_and_never_goes_back(chunks):
    start = now()
    cursor = Cursor(start - 50, "server")
    for offsets in chunks:
        times = [None if offset is None else start + offset for offset in offsets]
        before, cursor = cursor, cursor.after([Envelope(time_us=t) for t in times], "server")
        assert before.time <= cursor.time <= now() + 24 * HOUR * SECOND


@both_versions
async def test_a_gap_is_reported_and_the_rest_is_read(bluesky, store, version):
    bluesky.add(*reposts(1), seconds_ago=3 * HOUR)
    async with following(bluesky, store, version, bluesky_replay=4) as client:
        await client.caught_up()
    assert read_problems(store) == {}
    bluesky.add(*reposts(2), seconds_ago=2 * HOUR)
    bluesky.add(*reposts(3, 4), seconds_ago=HOUR)
    bluesky.floor = 2
    async with following(bluesky, store, version) as client:
        await client.caught_up()
    assert sources(client) == {3, 4}
    assert read_problems(store)["bluesky_gap"].startswith("events are missing from 20")
    StoredWindow(store).choose(0.01)
    await Health(store).count(0, 0, [], 0)
    assert read_problems(store) == {}


@pytest.mark.parametrize("first_seq", [1, 10**6])
async def test_a_server_that_counts_afresh_loses_nothing(bluesky, store, first_seq):
    bluesky.add(*reposts(1), seconds_ago=20)
    async with following(bluesky, store) as client:
        await client.caught_up()
    bluesky.add(*reposts(2), seconds_ago=10)
    bluesky.first_seq = first_seq
    async with following(bluesky, store) as client:
        await client.until(lambda: len(bluesky.subscriptions) > 1)
        bluesky.add(*reposts(3))
        await client.caught_up()
    assert sources(client) == {1, 2, 3}
    assert Cursor.saved_in(store).seq == first_seq + 2
    assert read_problems(store) == {}


async def test_without_replay_it_starts_at_the_present(bluesky, store):
    bluesky.add(*reposts(1), seconds_ago=1)
    async with following(bluesky, store, bluesky_replay=0) as client:
        await client.until(lambda: bluesky.subscriptions)
        await asyncio.sleep(0.05)
        bluesky.add(*reposts(2))
        await client.caught_up()
    assert bluesky.subscriptions == [(2, None)]
    assert sources(client) == {2}


@both_versions
async def test_bad_frames_are_counted_and_their_neighbours_kept(bluesky, store, version, caplog):
    frames = [*reposts(1), r.commit("x", r.POST, "1"), "{not json", *reposts(2)]
    checked = events_of(
        [(f if isinstance(f, str) else r.frame(f, version, 0, now())).encode() for f in frames]
    )
    assert checked.rejected["line"].to_list() == [2, 3]
    caplog.set_level("INFO", "flockwatch_services")
    await Health(store).count(4, 2, checked.rejected["error"].to_list(), now())
    assert "2 rejected; 1 as 'a commit with no record'" in caplog.text
    bluesky.add(*frames)
    async with following(bluesky, store, version) as client:
        await client.caught_up()
    assert sources(client) == {1, 2}


@given(st.sampled_from([1, 2]), st.integers(0, 600), st.integers(0, 8), st.binary(max_size=8))
def test_a_damaged_frame_raises_nothing(version, start, length, junk):
    whole = r.frame(r.reply("a", "1", "hi", ("b", "p"), tags=["x"]), version, 7, 18 * 10**14)
    damaged = whole.encode()[:start] + junk + whole.encode()[start + length :]
    assert Cursor(0).after([envelope_of(damaged)], "server").time >= 0
    assert len(subject_of(damaged).posts()) <= 2


@pytest.mark.parametrize("setting", ["jetstream", "bluesky_api"])
async def test_a_bad_address_is_named(bluesky, store, setting):
    with pytest.raises(InputError, match=setting.replace("_", "-")):
        async with following(bluesky, store, **{setting: "no address"}) as client:
            await client.until(lambda: False)
