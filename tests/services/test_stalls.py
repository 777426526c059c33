"""A client that stalls is dropped, and one that is only slow is served."""

import asyncio
import socket
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

import pytest
from starlette.responses import Response, StreamingResponse

from flockwatch.core.settings import Settings
from flockwatch_services.api import bodies
from flockwatch_services.runtime import stalls
from flockwatch_services.runtime.http import address_of, listen, serve_http
from tests.support.api import eventually
from tests.support.events import event

FILE = b"source,target\n" + b"ana,ben\n" * 100
LARGE = bytes(32 << 20)  # more than the kernel's buffers take
GET = b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(stalls, "PATIENCE_SECONDS", 0.3)


async def connect(url, start):
    reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(url).port)
    writer.write(start)
    return reader, writer


def post(path, length=1000):
    return f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n".encode()


async def until_closed(reader, writer, trickle=b""):
    """All that the server sends, while the client sends `trickle` again and again."""
    answer = b""
    with suppress(ConnectionError):
        async with asyncio.timeout(60):
            while not reader.at_eof():
                with suppress(TimeoutError):
                    answer += await asyncio.wait_for(reader.read(1 << 20), 0.1)
                writer.write(trickle)
    writer.close()
    return answer


async def test_stalled_bodies_time_out_and_free_what_they_held(api, monkeypatch):
    await api.caught_up()
    monkeypatch.setattr(bodies, "MAX_HELD_BYTES", 100)
    with monkeypatch.context() as patch:
        patch.setattr(stalls, "PATIENCE_SECONDS", 0.3)
        paths = "/v1/files", "/v1/backup", "/v1/events"
        stalled = [await connect(api.url, post(path) + bytes(90)) for path in paths]
        for connection in stalled:
            assert (await until_closed(*connection)).startswith(b"HTTP/1.1 408")
        trickling = await connect(api.url, post("/v1/files", 10**6) + bytes(10**5))
        assert (await until_closed(*trickling, b"x"))[:12] in (b"HTTP/1.1 408", b"")  # or a reset
    assert (await api.client.post("/v1/files", content=FILE)).status_code == 200
    assert (await api.client.post("/v1/backup", content=FILE)).status_code == 422
    assert (await api.post([event("post", "ana")]))["accepted"] == 1


def test_patience_outlasts_a_slow_upload_and_not_a_trickle():
    slow, trickle = stalls.Patience(), stalls.Patience()
    trickle.spend(0, 10**9)
    for _ in range(1000):
        assert slow.seconds > 15
        slow.spend(15, 15 * stalls.MIN_BYTES_A_SECOND)
    for _ in range(5):
        trickle.spend(5, 1)
    assert trickle.seconds < 0


@asynccontextmanager
async def serving(app):
    with listen(Settings(port=0)) as listener:
        task = asyncio.create_task(serve_http(app, listener))
        try:
            yield address_of(listener)
        finally:
            task.cancel()
            await asyncio.wait([task])


@pytest.mark.parametrize(
    ("start", "trickle"),
    [
        (b"", b""),
        (b"GET / HTTP/1.1\r\nHeader: ", b"x"),
        (GET + b"GET / HTTP/1.1\r\nHeader: ", b"x"),
        (post("/", 10**6), b"x"),
    ],
    ids=["silence", "headers", "a second request's headers", "a body that nobody reads"],
)
async def test_a_request_that_never_ends_is_dropped(impatient, start, trickle):
    async with serving(Response()) as url:
        reader, writer = await connect(url, start)
        await until_closed(reader, writer, trickle)
        assert reader.at_eof() or reader.exception()


async def test_the_server_s_own_delay_does_not_count(impatient):
    async def app(scope, receive, send):
        await asyncio.sleep(1)
        size = 0
        while size < 10**5:
            size += len((await receive())["body"])
        await Response(str(size))(scope, receive, send)

    async with serving(bodies.BodyLimits(app)) as url:
        connection = await connect(url, post("/", 10**5) + bytes(10**5))
        assert (await until_closed(*connection)).endswith(b"100000")


async def test_a_stalled_download_is_dropped_and_its_work_ends(impatient):
    ended = asyncio.Event()

    async def app(scope, receive, send):
        await StreamingResponse(iter([LARGE] * 3))(scope, receive, send)
        ended.set()

    async def has_ended():
        return ended.is_set()

    async with serving(app) as url:
        with socket.create_connection(("127.0.0.1", urlsplit(url).port)) as client:
            client.sendall(GET)
            assert await eventually(has_ended, 60)


async def test_a_slow_download_is_served(impatient):
    async with serving(Response(LARGE)) as url:
        reader, writer = await connect(url, GET)
        await reader.readuntil(b"\r\n\r\n")
        for _ in range(16):  # 1.6 s in all, where a pause may last 0.9 s
            await asyncio.sleep(0.1)
            assert len(await reader.readexactly(2 << 20)) == 2 << 20
        writer.close()
