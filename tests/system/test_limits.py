"""Each stated limit, against a process that is capped in memory, by requests capped in time."""

import asyncio
import gzip
import resource

import psutil
import pytest

from tests.support.events import event, json_lines
from tests.support.processes import Process

RATE, SECONDS, SPARE_BYTES = 200, 20, 1 << 30


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    limits = {"FLOCKWATCH_RATE_LIMIT": RATE}
    with Process(
        folder / "log", "run", "--data", folder, "--port", 0, "--interval", 1, **limits
    ) as run:
        asyncio.run(run.api().load([event("retweet", "a", "b")]))
        cap = psutil.Process(run.popen.pid).memory_info().data + SPARE_BYTES
        resource.prlimit(run.popen.pid, resource.RLIMIT_DATA, (cap, cap))
        yield run
        run.check_alive()


def post(body, path="/v1/events", **headers):
    return lambda client: client.post(path, content=body(), headers=headers)


def megabytes(count):
    async def body():
        for _ in range(count):
            yield b" " * 2**20

    return body


def bomb():
    return gzip.compress(bytes(2**24)) * 1000  # 16 GiB


CASES = {
    "body": (post(megabytes(40)), 413, "32 MiB"),
    "small body": (post(megabytes(2), "/v1/people/scores"), 413, "1 MiB"),
    "file": (post(megabytes(260), "/v1/files"), 413, "256 MiB"),
    "decompressed": (post(bomb, **{"content-encoding": "gzip"}), 413, "decompresses"),
    "decompressed file": (post(bomb, "/v1/files"), (413, 422), "upload"),
    "lines": (post(lambda: b"\n" * 30_000_000), 413, "500,000 lines"),
    "array": (post(lambda: b"[" + b"0," * 15_000_000 + b"0]"), (413, 422), "500,000"),
    "line": (post(lambda: b'{"text":"' + b"x" * 30_000_000 + b'"}'), 422, "1,000,000 bytes"),
    "nesting": (post(lambda: b'{"a":' + b"[" * 900_000), 422, "nested too deeply"),
    "id": (post(lambda: json_lines([event("post", "x" * 513)])), 422, "512 bytes"),
    "id in a path": (lambda client: client.get("/v1/accounts/" + "x" * 513), 422, "512"),
    "page": (lambda client: client.get("/v1/rankings?limit=1001"), 422, "1000"),
}


@pytest.mark.parametrize("name", CASES)
async def test_a_quick_clear_refusal(run, name):
    request, statuses, cause = CASES[name]
    answer = await asyncio.wait_for(request(run.api().client), SECONDS)
    assert answer.status_code in (statuses if isinstance(statuses, tuple) else [statuses])
    assert cause in answer.json()["detail"]


async def test_the_request_rate(run):
    host, port = run.url.removeprefix("http://").split(":")
    reader, writer = await asyncio.open_connection(host, port)
    request = b"GET /nothing HTTP/1.1\r\nHost: localhost\r\n"
    writer.write((request + b"\r\n") * 10 * RATE + request + b"Connection: close\r\n\r\n")
    answers = await asyncio.wait_for(reader.read(), SECONDS)
    writer.close()
    assert b"more than 200 requests a second" in answers
    assert answers.count(b"HTTP/1.1 404") >= RATE / 2
    await asyncio.sleep(1)
