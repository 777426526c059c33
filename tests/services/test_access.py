from contextlib import closing

import pytest

from flockwatch.core.errors import InputError
from flockwatch.core.settings import Settings
from flockwatch.store.sqlite import SqliteStore
from flockwatch.store.tokens import with_tokens
from tests.support.api import embedded
from tests.support.events import event, json_lines

WRITE, READ = "write-token-for-tests", "read-token-for-tests"
BODY = json_lines([event("post", "a")])


def test_tokens_are_generated_once_and_only_off_loopback(tmp_path):
    with closing(SqliteStore(tmp_path)) as store:
        for host in "127.0.0.1", "::1", "localhost":
            assert with_tokens(Settings(host=host), store).token is None
        first, again = (with_tokens(Settings(host=host), store) for host in ("0.0.0.0", "server"))
        assert (first.token, first.read_token) == (again.token, again.read_token)
        assert len({first.token, first.read_token, None}) == 3
        assert first.token not in repr(first)
        assert with_tokens(Settings(read_token=READ), store).token == first.token
        with pytest.raises(InputError, match="at least 16"):
            with_tokens(Settings(token="secret"), store)


async def test_read_and_write_tokens(tmp_path):
    async with embedded(tmp_path, token=WRITE, read_token=READ) as api:

        async def statuses(token):
            headers = {"authorization": f"Bearer {token}".encode()} if token else {}
            answers = [await api.client.get(path, headers=headers) for path in paths]
            answers.append(await api.client.post("/v1/events", content=BODY, headers=headers))
            return [answer.status_code for answer in answers]

        paths = "/healthz", "/readyz", "/v1/status", "/metrics", "/v1/backup"
        assert await statuses(None) == await statuses("wröng") == [200, 200, 401, 401, 401, 401]
        assert await statuses(READ) == [200, 200, 200, 200, 403, 403]
        assert await statuses(WRITE) == [200] * 6
        reader = {"authorization": f"Bearer {READ}"}
        scores = await api.client.post("/v1/topics/scores", json={}, headers=reader)
        assert scores.json() == {"detail": "labels: Field required"}  # it changes nothing

        assert (await api.client.get("/signin?token=wrong")).status_code == 401
        signed_in = await api.client.get(f"/signin?token={WRITE}")
        assert "HttpOnly" in signed_in.headers["set-cookie"]
        assert await statuses(None) == [200] * 6
        foreign = {"origin": "http://127.0.0.1:1"}
        assert (
            await api.client.post("/v1/events", content=BODY, headers=foreign)
        ).status_code == 403


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "localhost:8000", "origin": "http://localhost:8000"}, 200),
        ({"host": "[::1]:8000"}, 200),
        ({"host": "flock.internal"}, 200),
        ({"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"}, 200),
        ({"host": "rebound.example", "sec-fetch-site": "same-origin"}, 403),
        ({"host": "[bad"}, 403),
        ({"origin": "null"}, 403),
        ({"origin": "http://127.0.0.1:1"}, 403),
        ({"sec-fetch-site": "same-site", "sec-fetch-dest": "script"}, 403),
        ({"sec-fetch-site": "cross-site", "sec-fetch-dest": "iframe"}, 403),
    ],
)
async def test_another_page_cannot_read(tmp_path, headers, status):
    async with embedded(tmp_path, host_names="Flock.internal") as api:
        answer = await api.client.get("/v1/status", headers=headers)
    assert answer.status_code == status
    assert "access-control-allow-origin" not in answer.headers


async def test_metrics_follow_the_stream(api):
    await api.load([event("retweet", "a", "b")])
    text = (await api.client.get("/metrics")).text
    assert "flockwatch_accounts 2.0" in text
    assert 'flockwatch_lag{stage="dedup"} 0.0' in text
