"""The peak memory of `flockwatch run --bluesky` over a day of the whole network.

A local Jetstream replays the day as fast as it is read, and also stands in for the public API. The
run ends when a snapshot shows every event that was taken: the whole day, or what fits in `memory`.
"""

import argparse
import asyncio
import json
import multiprocessing
import os
import re
import socket
import stat
import struct
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

import psutil
from websockets.asyncio.server import ServerConnection, serve
from websockets.http11 import Request, Response

from benchmarks.bluesky_frames import DAY_EVENTS, Day
from flockwatch.model.events.times import DAY_SECONDS, SECOND, now
from tests.support.processes import Process

_CAPTURE = "formats/bluesky/jetstream-official-capture.jsonl"
_TEXT_FRAME = struct.Struct("!BBH")  # a WebSocket header for 126 to 65,535 bytes
_LAST_SECONDS = 60  # of the day, which may hold no event that moves the watermark
_FULL_SECONDS = 30  # so long at the limit with nothing left to do means that nothing more fits
_PROGRESS_SECONDS = 30
_ASKED = "/v1/rankings", "/v1/communities", "/v1/influence"  # as often as progress is shown


def _day(events: int, end: int) -> Day:
    return Day(Path(os.environ["FLOCKWATCH_DATASETS"], _CAPTURE), events, end)


def _serve(listener: socket.socket, events: int, end: int) -> None:
    day = _day(events, end)

    def profiles(connection: ServerConnection, request: Request) -> Response | None:
        if not (dids := parse_qs(urlsplit(request.path).query).get("actors")):
            return None
        known = [{"did": d, "handle": f"{d[-12:]}.test", "displayName": d[-12:]} for d in dids]
        return connection.respond(200, json.dumps({"profiles": known}))

    async def replay(connection: ServerConnection) -> None:
        (cursor,) = parse_qs(urlsplit(connection.request.path).query)["cursor"]
        with suppress(OSError):
            for chunk in range(day.chunk_at(int(cursor)), day.chunks):
                frames = (frame.ljust(126) for frame in day.frames(chunk))
                framed = (_TEXT_FRAME.pack(0x81, 126, len(frame)) + frame for frame in frames)
                connection.transport.write(b"".join(framed))
                await connection.drain()
                await asyncio.sleep(0)
        await connection.wait_closed()

    async def forever() -> None:
        options = {"compression": None, "ping_interval": None, "process_request": profiles}
        async with serve(replay, sock=listener, **options) as server:
            await server.serve_forever()

    asyncio.run(forever())


@contextmanager
def replayed(events: int) -> Iterator[tuple[dict[str, object], int]]:
    """A local server of a day. Gives the variables that lead to it, and the day's end."""
    end = now()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        host = f"127.0.0.1:{listener.getsockname()[1]}"
        spawn = multiprocessing.get_context("spawn")
        server = spawn.Process(target=_serve, args=(listener, events, end), daemon=True)
        server.start()
        variables = {
            "FLOCKWATCH_JETSTREAM": f"ws://{host}/subscribe",
            "FLOCKWATCH_BLUESKY_API": f"http://{host}",
            "FLOCKWATCH_BLUESKY_REPLAY": 36,
            # Silence follows the day. Each new connection would repeat its last frames, and so
            # keep every snapshot behind.
            "FLOCKWATCH_JETSTREAM_STALL": DAY_SECONDS,
        }
        try:
            yield variables, end
        finally:
            server.kill()


def bluesky_run(folder: Path, variables: dict[str, object], gigabytes: float) -> Process:
    """The command that is measured."""
    command = "run", "--bluesky", "--data", folder / "data", "--port", 0
    return Process(folder / "log", *command, FLOCKWATCH_MEMORY=gigabytes, **variables)


def peak_bytes(run: Process) -> int:
    """The most that a process has had resident, as the kernel recorded it."""
    status = Path(f"/proc/{run.popen.pid}/status").read_text()
    return 1024 * int(re.search(r"VmHWM:\s+(\d+)", status)[1])


async def _follow(run: Process, end: int) -> None:
    """Print the figures until the day is in a snapshot, or the memory is full."""
    api, started, most_files = run.api(), time.monotonic(), 0
    shown = moving = started
    while True:
        await asyncio.sleep(1)
        run.check_alive()
        status, clock = await api.get("/v1/status"), time.monotonic()
        reached = status["watermark"] and datetime.fromisoformat(status["watermark"]).timestamp()
        most_files = max(most_files, _temporary_bytes(run))
        if clock - shown > _PROGRESS_SECONDS:
            shown = clock
            for path in _ASKED:
                await api.get(path)
            figures = _figures(run, status, most_files)
            print(f"{clock - started:6.0f} s", figures, *status["problems"], flush=True)
        caught_up = all(status["caught_up"].values())
        if not (caught_up and "memory" in status["problems"]):
            moving = clock
        ended = caught_up and (reached or 0) > end / SECOND - _LAST_SECONDS
        if ended or clock - moving > _FULL_SECONDS:
            print(f"{_figures(run, status, most_files)}, {clock - started:,.0f} s")
            print(status["problems"] or "The whole day was taken.", flush=True)
            return


def _temporary_bytes(run: Process) -> int:
    files = {}
    for descriptor in Path(f"/proc/{run.popen.pid}/fd").iterdir():
        with suppress(FileNotFoundError):
            if stat.S_ISREG((found := descriptor.stat()).st_mode) and not found.st_nlink:
                files[found.st_ino] = 512 * found.st_blocks
    return sum(files.values())


def _figures(run: Process, status: dict[str, Any], most_files: int) -> str:
    process = psutil.Process(run.popen.pid)
    return (
        f"{status['events']['accepted']:,} events among {status['accounts']:,} accounts, "
        f"snapshot {(status['snapshot'] or {}).get('id', 0)}, "
        f"{process.memory_info().rss / 1e6:,.0f} MB now, {peak_bytes(run) / 1e6:,.0f} at the peak, "
        f"up to {most_files / 1e6:,.0f} in temporary files, "
        f"{sum(process.cpu_times()[:2]):,.0f} s of CPU"
    )


def main() -> None:
    """Print the events stored, the peak of resident memory and the time, for each limit."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=DAY_EVENTS)
    parser.add_argument("--memory", type=float, nargs="+", default=[3, 1], help="gigabytes")
    given = parser.parse_args()
    for gigabytes in given.memory:
        with (
            replayed(given.events) as (variables, end),
            tempfile.TemporaryDirectory() as folder,
            bluesky_run(Path(folder), variables, gigabytes) as run,
        ):
            print(f"memory={gigabytes:g}", flush=True)
            asyncio.run(_follow(run, end))


if __name__ == "__main__":
    main()
