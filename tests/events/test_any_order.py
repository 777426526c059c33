"""State is a function of the set of events: in the store, after compaction, and live."""

import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flockwatch.model.events.times import NO_TIME
from flockwatch.model.graph.state import state_of
from flockwatch.store.compaction import compact
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.sqlite import SqliteStore
from tests.support.events import streamed
from tests.support.live import Live
from tests.support.reference import Reference
from tests.support.stored import observed
from tests.support.streams import HANDLES, IDS, ORDERS, TYPES, deliveries, some_events

pytestmark = pytest.mark.usefixtures("small_store")


def delivered(**choices):
    events = some_events(8, 40, **choices)
    return events.flatmap(lambda chosen: st.tuples(st.just(chosen), deliveries(chosen)))


def reference_of(events, days):
    (reference := Reference(quorum=3, days=days)).add(events)
    return reference.expected()


@settings(max_examples=150)
@given(some_events(5, 30, names=IDS + HANDLES[:2], types=TYPES + ["profile"] * 6 + ORDERS))
def test_the_rules_equal_the_reference(events):
    assert observed(state_of([streamed(events)], NO_TIME)) == reference_of(events, 100)


def store_and_follow(messages, data, compacting):
    with tempfile.TemporaryDirectory() as folder, closing(SqliteStore(Path(folder))) as store:
        (matrix := MatrixStore(store)).window.choose(3)
        live = Live(store)
        for offset, message in enumerate(messages, 1):
            matrix.write(batch := streamed(message), {0: offset})
            live.apply(batch, {0: offset})
            if data.draw(st.booleans()):
                assert not compacting or compact(store)
                live.places()
        assert live.places() == Live(store).places()
        return observed(matrix.read().state()), (live.events, set(live.places()))


@settings(max_examples=40)
@given(stream=delivered(), data=st.data())
def test_order_and_batching_change_nothing(stream, data):
    stored, live = store_and_follow(stream[1], data, compacting=False)
    assert stored == reference_of(stream[0], 3)
    assert live == stored[:2]


@settings(max_examples=40)
@given(stream=delivered(types=[t for t in TYPES if t != "delete"] + ORDERS), data=st.data())
def test_nor_do_compactions_between_renames_and_erasures_change_a_link(stream, data):
    stored, live = store_and_follow(stream[1], data, compacting=True)
    expected = reference_of(stream[0], 3)
    assert stored[:3] == expected[:3]
    assert stored[3] <= expected[3]
    assert live == stored[:2]
