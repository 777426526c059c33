"""Dedup's state and the API's view of it, driven as the stage drives them."""

import numpy as np

from flockwatch.core.settings import Settings
from flockwatch.model.events.accounts import key_of
from flockwatch.pipeline.live.deduplicator import Deduplicator
from flockwatch.pipeline.live.publisher import LivePublisher
from flockwatch.pipeline.live.update import LIST, Update
from flockwatch.pipeline.live.view import LiveView
from flockwatch.store.matrix import MatrixStore
from tests.support.streams import NAMES

_NAME_OF = {key_of(name): name for name in NAMES}


class Live:
    def __init__(self, store):
        self._store, self._matrix = store, MatrixStore(store)
        self._publisher = LivePublisher(store, "")
        self._load()

    @property
    def events(self):
        return self._state.events

    def apply(self, batch, reached):
        self._state.apply(batch, reached)
        self._publisher.publish(self._state)

    def places(self):
        """{account: (root, level)}, once it has caught up."""
        self._state.follow_window(self._matrix.window.current().days)
        self._state.elect()
        if self._state.needs_reload:
            self._load()
        self._publisher.publish(self._state)
        view = LiveView()
        for block in self._store.read(LIST).blocks:
            view.apply(Update.decode(block))
        present = np.flatnonzero(view.column("present") > 0)
        assert all(view.directory.name(number)[1] for number in present)
        name = {n: _NAME_OF[view.directory.index.keys[n]] for n in present} | {-1: None}
        return {name[n]: (name[view.column("root")[n]], view.column("level")[n]) for n in present}

    def _load(self):
        self._state = Deduplicator(self._matrix.read(), Settings(top=50))
        self._publisher.start_over()
