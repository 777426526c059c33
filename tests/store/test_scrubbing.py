from contextlib import closing

import pytest

from flockwatch.core.errors import NotFoundError
from flockwatch.core.settings import Settings
from flockwatch.pipeline.offline import add_while_stopped
from flockwatch.pipeline.recluster import Reclusterer
from flockwatch.store.snapshots import SnapshotStore
from flockwatch.store.sqlite import SqliteStore
from tests.support.events import event, imported


def test_a_reader_from_before_a_scrub_still_finds_a_retained_snapshot(tmp_path):
    settings = Settings(keep_snapshots=2)
    with closing(SqliteStore(tmp_path)) as store:
        snapshots = SnapshotStore(store)
        reclusterer = Reclusterer(store, settings)

        def publish(*events):
            add_while_stopped(store, [imported(events)])
            reclusterer.run()

        publish(event("follow", "a", "b"), event("follow", "c", "b"))
        first = snapshots.catalogue().latest
        publish(event("erase", "c"))
        reclusterer.scrub()
        assert not snapshots.has_tables([first])
        assert snapshots.load(first).accounts["account"].to_list() == ["a", "b"]

        publish(event("follow", "d", "b"))
        with pytest.raises(NotFoundError, match="not retained"):
            snapshots.load(first)
