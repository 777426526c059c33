import polars as pl
import pytest

from flockwatch.core.errors import LeaseLostError, NotFoundError
from flockwatch.core.settings import Settings
from flockwatch.model.format.blocks import unpack
from flockwatch.model.graph.build import build_graph
from flockwatch.pipeline.recluster import Reclusterer
from flockwatch.store.compaction import compact
from flockwatch.store.layout import LOGS, SHARDS
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.snapshots import SnapshotStore
from tests.support.events import crowd, event, imported, links_of, streamed
from tests.support.reference import DAY, START

RING = [event("follow", f"u{n}", f"u{(n + 1) % 200}") for n in range(200)]


def links(matrix):
    return links_of(build_graph(matrix.read().state()))


def stored_text(store):
    """Every text in the log and the shards."""
    blocks = [block for name in LOGS + SHARDS for block in store.read(name).blocks]
    tables = [table for block in blocks for table in unpack(block)[0].values()]
    return {
        text for table in tables for column in table.select(pl.col(pl.String)) for text in column
    }


def test_compaction_empties_the_log_and_changes_nothing(store):
    matrix = MatrixStore(store)
    for offset in 1, 2:
        matrix.write(imported(RING), {3: offset})
    before = links(matrix)
    assert compact(store)
    assert (len(before), links(matrix)) == (200, before)
    assert (matrix.sizes()[0], matrix.position()) == (0, {3: 2})


def test_a_write_during_compaction_is_kept(store, monkeypatch):
    matrix = MatrixStore(store)
    matrix.write(imported(RING[:100]), {0: 1})
    replace, waiting = store.replace, [imported(RING[100:])]

    def write_then_replace(*arguments):
        if waiting:
            MatrixStore(store).write(waiting.pop(), {0: 2})
        return replace(*arguments)

    monkeypatch.setattr(store, "replace", write_then_replace)
    assert compact(store)
    assert len(links(matrix)) == 200


def test_compaction_removes_what_is_deleted_expired_or_erased(store):
    matrix = MatrixStore(store)
    old = [
        event("retweet", "expiring", "kept", time=START, text="old words"),
        event("reply", "kept", "other", time=START + 5 * DAY, id="1", text="deleted words"),
        event("follow", "erased", "kept", time=START),
        event("profile", "erased", time=START, bio="private words"),
    ]
    matrix.write(streamed(old), {0: 1})
    compact(store)
    later = START + 8 * DAY
    new = [event("delete", "kept", id="1", time=later), event("erase", "erased", time=later)]
    matrix.write(streamed(new + crowd(later)), {0: 2})
    matrix.write(streamed(old), {0: 3})
    assert (links(matrix), matrix.late()) == ({}, 1)
    compact(store)
    assert stored_text(store) == {"", None, "kept", "other", "crowd"}


def test_a_deleted_follow_stays_deleted_after_its_delete_expires(store):
    matrix = MatrixStore(store)
    follow = event("follow", "a", "b", id="1", time=START)
    matrix.write(streamed([follow, event("delete", "a", id="1", time=START)]), {0: 1})
    matrix.write(streamed(crowd(START + 30 * DAY)), {0: 2})
    compact(store)
    matrix.write(streamed([follow]), {0: 3})
    assert links(matrix) == {}


def test_a_replayed_rejection_counts_once(store):
    matrix = MatrixStore(store)
    for offset in 1, 2:
        matrix.write(streamed([event("like", "a", "b")]), {0: offset})
        compact(store)
    assert MatrixStore(store).rejections.current().total == 1


def test_snapshots_are_published_retained_and_removed(store):
    matrix, snapshots = MatrixStore(store), SnapshotStore(store)
    reclusterer = Reclusterer(store, Settings(keep_snapshots=2))
    assert not reclusterer.is_behind()
    entries = []
    for offset, size in enumerate([5, 6, 6, 7], 1):
        matrix.write(imported(RING[:size]), {0: offset})
        assert reclusterer.is_behind()
        published = reclusterer.run()
        entries.append(snapshots.catalogue().latest)
    assert not reclusterer.is_behind()
    assert [entry.info.id for entry in entries] == [1, 2, 2, 3]
    assert [entry.info.id for entry in snapshots.catalogue().entries] == [2, 3]
    loaded = snapshots.load(entries[-1])
    assert all(loaded.tables[name].equals(table) for name, table in published.tables.items())
    with pytest.raises(NotFoundError):
        snapshots.load(entries[0])
    assert Reclusterer(store, Settings(clusters=2)).is_behind()


def test_a_stale_leader_cannot_publish(store):
    MatrixStore(store).write(imported(RING[:5]), {0: 1})
    assert store.lease("catalogue", "new", 60)
    with pytest.raises(LeaseLostError):
        Reclusterer(store, Settings(), holder="old").run()
    assert SnapshotStore(store).catalogue().latest is None
