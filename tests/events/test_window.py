"""The watermark, which a few stray times must not move."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flockwatch.model.events.times import NO_TIME, SECOND, now
from flockwatch.model.events.window import QUORUM, Window
from tests.support.events import crowd, event, imported, streamed
from tests.support.reference import DAY, START

STREAM = [event("retweet", "a", "b", time=START - n * DAY // 100) for n in range(700)]


def after(*batches, days=7):
    window = Window(days)
    for batch in batches:
        window = window.after(batch.events)
    return window


def test_a_steady_stream_moves_it_to_its_newest_time():
    window = after(streamed(STREAM))
    assert (window.watermark, window.oldest) == (START * SECOND, (START - 7 * DAY) * SECOND)


@pytest.mark.parametrize("time", [None, "2026-01-01", START + 2 * DAY, "0001-01-01", "9999-12-31"])
@pytest.mark.parametrize("strays_first", [False, True])
def test_a_few_stray_times_leave_it_alone(time, strays_first):
    strays = streamed([event("retweet", "c", f"d{n}", time=time) for n in range(QUORUM - 1)])
    assert after(strays).oldest_kept == NO_TIME
    batches = [strays, streamed(STREAM)][:: 1 if strays_first else -1]
    assert after(*batches).watermark == START * SECOND


def test_one_stray_post_counts_once_however_many_events_or_repeats_it_has():
    post = [event("mention", "c", f"d{n}", id=1, time=now()) for n in range(2 * QUORUM)]
    assert after(streamed(STREAM), streamed(post), streamed(post)).watermark == START * SECOND


@pytest.mark.parametrize(("old", "new", "watermark"), [(3, 3, 30), (4, 3, 0), (1, 1, 30)])
def test_in_a_new_stream_half_of_the_events_decide_and_nothing_is_dropped(old, new, watermark):
    days = [0] * old + [30] * new
    posts = [event("post", "a", id=n, time=START + day * DAY) for n, day in enumerate(days)]
    window = after(streamed(posts))
    assert (window.watermark, window.oldest_kept) == ((START + watermark * DAY) * SECOND, NO_TIME)


def test_a_quorum_moves_it_any_distance():
    later = START + 400 * DAY
    assert after(streamed(STREAM), streamed(crowd(later))).watermark == later * SECOND


@pytest.mark.parametrize("type", ["erase", "delete", "profile", "follow", "deactivate"])
def test_only_streamed_posts_and_interactions_move_it(type):
    others = streamed([event(type, f"x{n}", "y", id=n) for n in range(2 * QUORUM)])
    assert after(streamed(STREAM), others, imported(crowd(now()))).watermark == START * SECOND


@given(st.lists(st.integers(0, 60), min_size=1, max_size=60), st.randoms(), st.integers(1, 9))
def test_it_never_goes_back_and_no_order_changes_it(hours, random, size):
    events = [event("post", "a", id=n, time=START + h * 7200) for n, h in enumerate(hours)]
    shuffled = random.sample(events * 2, 2 * len(events))
    window = Window(3)
    for start in range(0, len(shuffled), 4 * size):
        earlier, window = window, window.after(streamed(shuffled[start : start + 4 * size]).events)
        assert window.oldest_kept >= earlier.oldest_kept
    whole = after(streamed(events), days=3)
    assert (window.watermark, window.oldest) == (whole.watermark, whole.oldest)
