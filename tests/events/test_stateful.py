"""A store through its whole life, beside the slow reference."""

import os
import secrets
import shutil
from contextlib import closing

import pytest
from hypothesis import Phase, settings
from hypothesis import event as count
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from flockwatch.core.settings import Settings
from flockwatch.pipeline.backup import Restore, write_backup
from flockwatch.pipeline.recluster import Reclusterer
from flockwatch.store.compaction import compact
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.redis import RedisStore
from flockwatch.store.sqlite import SqliteStore
from tests.support.events import imported, json_lines, streamed
from tests.support.live import Live
from tests.support.reference import Reference
from tests.support.stored import backup_bytes, found_in, observed, redis_bytes, sqlite_bytes
from tests.support.streams import IDS, NAMES, some_events

OTHER_SETTINGS = st.sampled_from([{}, {}, {"window": 2}, {"window": 30}, {"clusters": 2}])
# Shrinking a whole life takes many minutes, so a failure is shown as it was found.
RUNS = settings(
    max_examples=int(os.environ.get("LIVES", 8)), stateful_step_count=20, phases=[Phase.generate]
)


class Machine(RuleBasedStateMachine):
    def __init__(self, root, redis_url):
        super().__init__()
        self.root, self.redis_url = root, redis_url
        self.reference, self.sent, self.backups = Reference(quorum=3), [], []
        self.move_house()

    def move_house(self):
        self.place = f"{secrets.token_hex(4)}."
        self.open({})

    def open(self, chosen):
        if self.redis_url:
            self.store = RedisStore(self.redis_url, self.place)
        else:
            self.store = SqliteStore(self.root / self.place)
        self.settings, self.matrix = Settings(**chosen), MatrixStore(self.store)
        self.matrix.window.choose(self.settings.window)
        self.live = Live(self.store)

    def teardown(self):
        self.store.close()

    def write(self, batch):
        reached = {0: self.matrix.position().get(0, 0) + 1}
        self.matrix.write(batch, reached)
        self.live.apply(batch, reached)

    @initialize(events=some_events(15, 30))
    def start(self, events):
        self.send([e for e in events if e["type"] not in ("erase", "purge")], False)
        self.recluster()

    @rule(events=some_events(), from_file=st.sampled_from([False, False, True]))
    def send(self, events, from_file):
        once = list({json_lines([e]): e for e in events}.values())  # in a file, repeats count
        self.write((imported if from_file else streamed)(once))
        self.reference.add(once, from_file)
        self.sent += once

    @rule(events=some_events(1, 3, types=["profile"], names=IDS))
    def change_handles(self, events):
        self.send(events, False)

    @rule(random=st.randoms(use_true_random=True))
    def repeat(self, random):
        self.send(random.sample(self.sent, 5), False)

    @rule(name=st.sampled_from(NAMES), field=st.sampled_from(["source", "user", "tags"]))
    def reject(self, name, field):
        self.write(streamed([{"type": "like", field: [name] if field == "tags" else name}]))

    @rule(events=some_events(1, 2, types=["erase", "erase", "purge", "delete"]))
    def erase(self, events):
        self.send(events, False)
        self.live.places()
        self.compact()
        self.recluster()
        if self.redis_url:
            content = redis_bytes(self.redis_url, self.place)
        else:
            content = sqlite_bytes(self.store, self.root / self.place)
        hidden = self.reference.erased_names() | self.erased_texts()
        assert found_in(content, hidden - self.reference.handles_in_profiles()) == []
        assert found_in(content, self.reference.texts()) == sorted(self.reference.texts())
        count("searched for an erased name", bool(self.reference.erased_names()))

    def erased_texts(self):
        texts = {e.get("text") or e.get("bio") for e in self.sent} - {None}
        return texts - self.reference.texts()

    @rule()
    def compact(self):
        assert compact(self.store)
        self.reference.compact()

    @rule()
    def recluster(self):
        reclusterer = Reclusterer(self.store, self.settings)
        snapshot = reclusterer.run()
        reclusterer.scrub()
        assert snapshot.info.events.accepted == self.reference.expected()[0]

    @rule(chosen=OTHER_SETTINGS)
    def restart(self, chosen):
        self.store.close()
        self.open(chosen)
        self.reference.days = chosen.get("window", self.reference.days)

    @rule(into_new_store=st.booleans())
    def back_up_and_restore(self, into_new_store):
        write_backup(self.store, file := self.root / secrets.token_hex(4))
        copy = self.reference.copy()
        copy.compact(for_good=True)
        hidden = copy.erased_names() - copy.handles_in_profiles()
        assert found_in(backup_bytes(file), hidden | (self.reference.texts() - copy.texts())) == []
        self.backups.append((file, copy))
        if into_new_store:
            self.store.close()
            self.move_house()
            self.reference = Reference(quorum=3, days=copy.days)
        else:
            file, copy = self.backups[0]
        with closing(Restore(shutil.copyfile(file, self.root / "copy"), self.store)) as restore:
            for batch in restore.batches():
                self.write(batch)
            restore.finish()
        self.reference.restore(copy, restore.outcome.window)

    @invariant()
    def equals_the_reference(self):
        expected = self.reference.expected()
        assert self.matrix.window.current().days == self.reference.days
        assert observed(self.matrix.read().state()) == expected
        assert (set(self.live.places()), self.live.events) == (expected[1], expected[0])


@pytest.mark.parametrize("kind", ["sqlite", pytest.param("redis", marks=pytest.mark.servers)])
def test_a_store_always_equals_the_reference(kind, request, tmp_path, small_store):
    url = request.getfixturevalue("redis").url if kind == "redis" else None
    run_state_machine_as_test(lambda: Machine(tmp_path, url), settings=RUNS)
