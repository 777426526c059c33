"""State is a function of the set of events: in the store, after compaction, and live."""

import tempfile
from contextlib import closing
from pathlib import Path

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from flockwatch.core.settings import Settings
from flockwatch.model.graph.build import build_graph
from flockwatch.pipeline.live.deduplicator import Deduplicator
from flockwatch.pipeline.live.view import LiveView
from flockwatch.store import matrix as matrix_module
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.sqlite import SqliteStore
from tests.support.events import links_of, streamed
from tests.support.reference import WINDOW_DAYS, deliveries, expected, streamed_events


def streams(days):
    events = st.lists(streamed_events(days), min_size=8, max_size=40)
    return events.flatmap(lambda chosen: st.tuples(st.just(chosen), deliveries(chosen)))


def deletes_in_window(events):
    """A delete acts on later arrivals only while it is in the window, as the docs say."""
    newest = max(event["time"] for event in events)
    for event in events:
        if event["type"] == "delete":
            event["time"] = newest


def places(view):
    present = np.flatnonzero(view.column("present") > 0)
    name = {number: view.directory.name(number)[1] for number in present} | {-1: None}
    return {name[n]: (name[view.column("root")[n]], view.column("level")[n]) for n in present}


def view_of(deduplicator):
    view = LiveView()
    view.apply(deduplicator.take_update(whole=True))
    return view


@settings(max_examples=60)
@given(stream=streams(days=6), data=st.data())
def test_store_and_live_state_equal_the_reference(monkeypatch, stream, data):
    monkeypatch.setattr(matrix_module, "SHARDS", matrix_module.SHARDS[:2])
    events, messages = stream
    deletes_in_window(events)
    options = Settings(window=WINDOW_DAYS, top=50)
    with tempfile.TemporaryDirectory() as folder, closing(SqliteStore(Path(folder))) as store:
        matrix = MatrixStore(store, options)
        live = Deduplicator(matrix.read(), options)
        view = view_of(live)
        for offset, message in enumerate(messages, 1):
            batch = streamed(message)
            matrix.write(batch, {0: offset})
            live.apply(batch, {0: offset})
            if data.draw(st.booleans()):
                assert matrix.compact()
                live.elect()
            view.apply(live.take_update(whole=False))
        live.elect()
        view.apply(live.take_update(whole=False))
        state, restarted = matrix.read().state(), Deduplicator(matrix.read(), options)

    count, accounts, links = expected(events)
    graph = build_graph(state)
    assert (state.events.height, set(graph.accounts["account"])) == (count, accounts)
    assert links_of(graph) == links
    assert (view.status.events, view.status.accounts) == (count, len(accounts))
    assert set(places(view)) == accounts
    assert places(view) == places(view_of(restarted))
