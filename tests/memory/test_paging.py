"""What moves to files, or is worked on in parts, gives the same results."""

import errno
import io
import os
import random
from collections import Counter
from contextlib import closing

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from flockwatch.analyses.communities.vocabulary import _shared_terms, term_uses
from flockwatch.core import paged_arrays, paging
from flockwatch.core.errors import UnavailableError
from flockwatch.core.keys import KeyIndex, mixed_key
from flockwatch.core.paged_arrays import AppendOnly
from flockwatch.core.paging import paged, set_aside, slices
from flockwatch.core.resident import release_pages, resident
from flockwatch.core.settings import Settings
from flockwatch.model.events.window import QUORUM
from flockwatch.pipeline.live.chains import Chains
from flockwatch.pipeline.published import load_snapshot
from flockwatch.pipeline.recluster import Reclusterer
from flockwatch.store.compaction import compact
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.snapshots import SnapshotStore
from flockwatch.store.sqlite import SqliteStore
from tests.support.events import event, graph_of_events, streamed
from tests.support.live import Live
from tests.support.reference import Reference
from tests.support.stored import observed
from tests.support.streams import some_event

WORDS = [["tea", "scone", "kettle", "biscuit"], ["goal", "keeper", "corner", "#derby"]]


def two_groups():
    draw, events = random.Random(1), []
    for number in range(600):
        source = number % 120
        target = 2 * draw.randrange(60) + source % 2
        text = " ".join(draw.choices(WORDS[source % 2], k=3))
        events.append(event("reply", f"u{source}", f"u{target}", id=str(number), text=text))
    return events + [event("profile", f"u{n}", bio=WORDS[n % 2][0]) for n in range(40)]


def test_a_paged_table_is_equal_and_not_resident(squeeze):
    squeeze()
    number = pl.int_range(2_000_000)
    table = pl.select(
        number=number, text=pl.when(number % 3 > 0).then(pl.format("{}" * 6, *[number] * 6))
    )
    moved = paged(table)
    assert_frame_equal(moved, table)
    with_pages = resident()
    release_pages()
    assert with_pages - resident() > paging.size_of(table) / 2


def test_slices_are_bounded_by_their_text():
    table = pl.DataFrame({"text": ["x" * 400, None, "y" * 5000, *["z" * 10] * 500]})
    parts = list(slices(table, "text", 1000))
    assert_frame_equal(pl.concat(parts), table)
    assert all(part["text"][:-1].str.len_bytes().sum() <= 1000 for part in parts)
    assert [part.height for part in slices(table.clear(), "text")] == [0]


def full_disk(*arguments):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


class FullFile(io.BytesIO):
    write = full_disk


def test_on_a_full_disk_an_array_stays_in_memory_and_a_table_waits(squeeze, monkeypatch):
    squeeze()
    array = AppendOnly(np.empty(0, np.int64))
    for start in range(0, 3000, 10):
        if start == 1000:
            monkeypatch.setattr(paged_arrays, "map_file", full_disk)
        array.extend(np.arange(start, start + 10))
        assert array.take(np.array([0, start + 9])).tolist() == [0, start + 9]
    assert array.values.tolist() == list(range(3000))
    for file in full_disk, lambda: io.BufferedWriter(FullFile()):
        monkeypatch.setattr(paging, "temporary_file", file)
        with pytest.raises(UnavailableError, match="No space left"):
            set_aside([pl.DataFrame({"number": [1]})])


def test_chains_in_files_find_what_a_scan_does(squeeze):
    squeeze()
    draw, chains = np.random.default_rng(0), Chains()
    keys = mixed_key(pl.Series(draw.integers(0, 400, 1000)))
    for some in np.array_split(keys, 30):
        chains.add(some)
    kept = draw.random(len(keys)) < 0.5
    for table, held in (chains, keys), (chains.only(kept), keys[kept]):
        wanted = mixed_key(pl.Series(draw.integers(0, 800, 500)))
        assert sorted(table.find(wanted)) == np.flatnonzero(np.isin(held, wanted)).tolist()


@pytest.mark.parametrize("seed", range(4))
def test_state_in_parts_equals_the_reference(squeeze, tmp_path, seed):
    squeeze()
    draw, reference = random.Random(seed), Reference(quorum=QUORUM, days=100)
    with closing(SqliteStore(tmp_path)) as store:
        (matrix := MatrixStore(store)).window.choose(100)
        live = Live(store)
        for offset in range(1, 4):
            reference.add(events := [some_event(draw) for _ in range(25)])
            matrix.write(batch := streamed(events), {0: offset})
            live.apply(batch, {0: offset})
        assert len(matrix.read().heights) > 1
        assert observed(matrix.read().state()) == reference.expected()
        assert live.places() == Live(store).places()
        assert compact(store)
        assert observed(matrix.read().state()) == reference.expected()


def test_a_snapshot_is_the_same_when_memory_is_tight(squeeze, tmp_path):
    def tables(folder):
        with closing(SqliteStore(folder)) as store:
            MatrixStore(store).write(streamed(two_groups(), entered=10**15), {0: 1})
            keys = Reclusterer(store, Settings()).run().accounts["key"].to_numpy()
            snapshots = SnapshotStore(store)
            loaded = load_snapshot(snapshots, snapshots.catalogue().latest, KeyIndex.of(keys[:3]))
            return {
                name: table.drop("created", strict=False) for name, table in loaded.tables.items()
            }

    roomy = tables(tmp_path / "roomy")
    squeeze()
    tight = tables(tmp_path / "tight")
    assert roomy["communities"]["terms"].list.len().min() > 0
    assert tight.keys() == roomy.keys()
    for name, table in roomy.items():
        assert_frame_equal(tight[name], table, check_exact=True)


def test_the_users_of_a_term_equal_a_plain_count(squeeze):
    squeeze()
    graph = graph_of_events(two_groups())
    labels = np.arange(graph.size, dtype=np.int32) % 7 - 1
    peers = np.where(labels >= 0, labels % 2, -1).astype(np.int32)
    written = [*graph.texts.rows(), *graph.profiles.select("row", "bio").rows()]
    uses = {(row, term) for row, text in written for term in text.split() if labels[row] >= 0}
    users = Counter((labels[row], term) for row, term in uses)
    among_peers = Counter((peers[row], term) for row, term in uses)
    found = term_uses(graph, labels)
    shared = _shared_terms(found, labels, peers).select("label", "term", "users", "elsewhere")
    assert {(label, found.terms[term]): rest for label, term, *rest in shared.rows()} == {
        (label, term): [count, among_peers[label % 2, term] - count]
        for (label, term), count in users.items()
        if count > 1
    }
