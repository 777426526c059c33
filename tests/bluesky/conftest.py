from contextlib import closing

import pytest

from flockwatch.core.settings import variable_name
from flockwatch.store.sqlite import SqliteStore
from flockwatch_services.bluesky import public_api, stream
from tests.bluesky.server import LocalBluesky


@pytest.fixture(autouse=True)
def bluesky(monkeypatch):
    """The local server, which commands also use, so that no test reaches the real one."""
    monkeypatch.setattr(stream, "_CHUNK_SECONDS", 0.02)
    monkeypatch.setattr(stream, "_FIRST_WAIT", 0.005)
    monkeypatch.setattr(public_api, "_FIRST_WAIT", 0.0005)
    with LocalBluesky() as server:
        for name, value in server.settings().items():
            monkeypatch.setenv(variable_name(name), str(value))
        yield server


@pytest.fixture
def store(tmp_path):
    with closing(SqliteStore(tmp_path / "state")) as opened:
        yield opened
