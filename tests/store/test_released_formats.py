"""What a release stored opens, whole, in this one. Never write these files anew."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from flockwatch.core.settings import Settings
from flockwatch.model.format.blocks import FORMAT_VERSION, verified_version
from flockwatch.pipeline.backup import write_backup
from flockwatch.pipeline.recluster import Reclusterer
from flockwatch.pipeline.scrubbing import scrub_snapshots
from flockwatch.store.compaction import compact
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.notes import write_note
from flockwatch.store.snapshots import SnapshotStore
from flockwatch.store.sqlite import FILE_NAME, SqliteStore
from tests.support.api import embedded
from tests.support.events import event

FORMATS = Path(__file__).with_name("formats")
FOLDERS = sorted(FORMATS.glob("*.sqlite.gz"))


@pytest.fixture
def folder(tmp_path):
    """One of format 1. A backup serves, since it is a folder's file with more in it."""
    (tmp_path / FILE_NAME).write_bytes(gzip.decompress((FORMATS / "1.backup.gz").read_bytes()))
    return tmp_path


@pytest.mark.parametrize("file", FOLDERS, ids=lambda file: file.name)
async def test_a_data_folder_of_each_format_opens(tmp_path, file):
    (tmp_path / FILE_NAME).write_bytes(gzip.decompress(file.read_bytes()))
    async with embedded(tmp_path) as api:
        assert (await api.get("/v1/rankings", snapshot=1))["total"] == 12
        before = await api.caught_up()
        assert (before["events"], before["accounts"]) == (
            {"accepted": 64, "rejected": 1, "late": 0},
            12,
        )
        assert (await api.get("/v1/communities/0"))["name"] == "Reds"
        assert (await api.get("/v1/accounts/ruby"))["account"] == "red0"
        again = [event("retweet", "red1", "red0", id=0), event("follow", "gone", "red0")]
        assert (await api.load(again))["events"]["accepted"] == 64
        assert (await api.load([event("follow", "new", "red0")]))["snapshot"]["accounts"] == 13
        assert (await api.get("/v1/communities/0"))["name"] == "Reds"


def test_reading_a_folder_changes_no_byte_and_the_first_write_marks_it(folder):
    before = (folder / FILE_NAME).read_bytes()
    with closing(SqliteStore(folder)) as store:
        write_backup(store, folder / "backup")
        assert MatrixStore(store).read().state().accepted == 150
    assert (folder / FILE_NAME).read_bytes() == before
    with closing(SqliteStore(folder)) as store:
        write_note(store, "subject", "field", "text")
    with closing(sqlite3.connect(folder / FILE_NAME)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (FORMAT_VERSION,)


def test_snapshots_of_format_1_get_their_parts_and_settings(folder):
    with closing(SqliteStore(folder)) as store:
        info = SnapshotStore(store).catalogue().latest.info
    parts = "pagerank", "communities", "layout", "influence", "segments", "people", "topics"
    assert info.parts == dict.fromkeys(parts, 1)
    known = {"rule": "nearest", "level": 6, "rank": "audience", "max_following": 1000}
    assert info.settings.items() > known.items()


def test_compaction_rewrites_the_events_and_no_snapshot_follows(folder):
    with closing(SqliteStore(folder)) as store:
        Reclusterer(store, Settings()).run()  # for the parts that have changed since
        before = SnapshotStore(store).catalogue().entries
        assert compact(store)
        Reclusterer(store, Settings()).run()
        assert SnapshotStore(store).catalogue().entries == before
        names = [name for name in store.names() if not name.startswith("snapshot:")]
        blocks = [block for name in names for block in store.read(name).blocks]
    assert {"erased", "rejections", "catalogue"} < set(names)
    assert {verified_version(block, "the folder") for block in blocks} == {FORMAT_VERSION}


def test_snapshots_that_format_1_scrubbed_are_written_anew(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(gzip.decompress(FOLDERS[0].read_bytes()))
    with closing(SqliteStore(tmp_path)) as store:
        scrub_snapshots(store)
        lists = SnapshotStore(store).catalogue().latest.lists.values()
        versions = {verified_version(store.read(name).blocks[0], name) for name in lists}
    assert versions == {FORMAT_VERSION}
