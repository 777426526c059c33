"""Events, not edges: the ledger and the repair together."""

import numpy as np

from flockwatch.core.settings import Settings
from flockwatch.model.events import window
from flockwatch.model.events.batch import Batch
from flockwatch.model.events.times import SECOND, now
from flockwatch.pipeline.live import ledger
from flockwatch.pipeline.live.deduplicator import Deduplicator
from flockwatch.pipeline.live.view import LiveView
from flockwatch.store.matrix import Stored
from tests.influence import reference
from tests.support.events import event, streamed

DAY = 86_400


def random_events(random, step, clock, history):
    """Mostly new interactions, out of order and some too late; also repeats and deletes."""
    events = []
    for place in range(25):
        source, target = (60 * random.random(2) ** [1, 2]).astype(int)
        kind = random.choice(["retweet", "retweet", "reply", "mention"])
        time = clock - int(random.integers(0, 1.1 * DAY)) * (place > 0)
        events.append(event(kind, f"a{source}", f"a{target}", id=f"{step}-{place}", time=time))
    history += events
    for place in random.integers(-min(len(history), 200), 0, 3):
        events.append(
            event("delete", history[place]["source"], id=history[place]["id"], time=clock)
        )
    if step % 20 == 19:
        events.append(event("erase", f"a{step // 20}", time=clock))
    return events + [history[place] for place in random.integers(0, len(history), 3)]


def standing_edges(events, oldest, number):
    deleted = {item["id"] for item in events if item["type"] == "delete"}
    erased = {item["source"] for item in events if item["type"] == "erase"}
    edges = {}
    for item in {
        item["id"]: item for item in events if item["type"] in ("retweet", "reply")
    }.values():
        ends = item["source"], item["target"]
        if item["time"] >= oldest and item["id"] not in deleted and len(set(ends) - erased) == 2:
            pair = tuple(map(number, ends))
            edges[pair] = edges.get(pair, 0) + 1
    return edges


def test_deletes_erasures_and_the_window_are_repaired_between_elections(monkeypatch):
    monkeypatch.setattr(window, "QUORUM", 1)
    monkeypatch.setattr(ledger, "_MIN_DUE", 20)
    monkeypatch.setattr(ledger, "_TOLERATED_DEAD", 20)
    settings, random = Settings(top=15, level=4), np.random.default_rng(5)
    dedup, view = Deduplicator(Stored(Batch(), {}, window.Window(1)), settings), LiveView()
    sent, history, start = [], [], now() // SECOND - 30 * DAY
    for step in range(70):
        clock = start + step * DAY // 15
        events = random_events(random, step, clock, history)
        sent += events
        dedup.apply(streamed(events), {})
        if step % 25 == 3:
            dedup.elect()
        dedup.expire()
        view.apply(dedup.take_update(whole=False))

        ranks = view.column("rank")
        roots = np.argsort(ranks)[np.count_nonzero(ranks < 0) :].tolist()
        edges = standing_edges(sent, clock - DAY, view.find)
        whole = reference.clusters_of(edges, roots, settings.level)
        expected = reference.nearest_places(edges, whole, view.directory.index.keys)
        names = "root", "level", "via", "parent", "parent_level"
        found = np.column_stack([view.column(name) for name in names])
        assert found.tolist() == [[-1 if v is None else v for v in row] for row in expected]
    assert len(roots) > 3
    assert view.column("level").max() > 1
