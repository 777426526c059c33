from types import SimpleNamespace

import pytest

from flockwatch.core import capacity, paging, resident
from flockwatch.model.events import parts
from flockwatch.pipeline.live import deduplicator, directory, ledger
from flockwatch.store import layout, snapshots


@pytest.fixture
def squeeze(monkeypatch):
    """Call it, and a few events take every path of a large graph that is short of memory."""

    shards = layout.SHARDS.copy()

    def start():
        monkeypatch.setattr(capacity, "_ROOMY_SHARE", 0)
        monkeypatch.setattr(paging, "_SMALLEST_FILE", 200)
        monkeypatch.setattr(paging.slices, "__defaults__", (4000,))
        monkeypatch.setattr(parts, "PART_BYTES", 1500)
        layout.SHARDS[4:] = []
        monkeypatch.setattr(layout, "PART_BYTES", 1500)
        monkeypatch.setattr(snapshots, "_ROWS_A_BLOCK", 100)
        monkeypatch.setattr(directory, "_SEALED_NAMES", 5)
        monkeypatch.setattr(deduplicator, "_ACCOUNTS_AN_UPDATE", 3)
        monkeypatch.setattr(ledger, "_SCANNED", 7)

    yield start
    layout.SHARDS[:] = shards


@pytest.fixture
def held(monkeypatch):
    """This process is taken to hold `held.rss` bytes, whatever other tests have left in it."""
    memory = SimpleNamespace(rss=10**8)
    monkeypatch.setattr(resident, "_process", lambda _: SimpleNamespace(memory_info=lambda: memory))
    return memory
