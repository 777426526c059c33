from contextlib import closing

import pytest

from flockwatch.store.redis import RedisStore
from flockwatch.store.sqlite import SqliteStore


@pytest.fixture(params=["sqlite", pytest.param("redis", marks=pytest.mark.servers)])
def open_store(request, tmp_path, prefix):
    if request.param == "sqlite":
        return lambda: SqliteStore(tmp_path)
    url = request.getfixturevalue("redis").url
    return lambda: RedisStore(url, prefix)


@pytest.fixture
def store(open_store):
    with closing(open_store()) as opened:
        yield opened
