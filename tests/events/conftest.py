import pytest

from flockwatch.model.events import window
from flockwatch.store.layout import SHARDS


@pytest.fixture
def small_store(monkeypatch):
    """Three shards and a quorum of three, so that a few dozen events try everything quickly."""
    monkeypatch.setattr(window, "QUORUM", 3)
    shards, SHARDS[3:] = SHARDS[3:], []
    yield
    SHARDS.extend(shards)
