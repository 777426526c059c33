"""Every feature through every interface, on a tiny, a usual and a ten-times input.

python -m benchmarks.interfaces [start] [commands] [shapes] [python] [http] [kafka] [large] [huge]

All but `huge`, which needs 20 GB of memory, run by default. A cell is seconds and peak megabytes.
"""

import asyncio
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import chdir
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.people_data import profiles
from benchmarks.shapes import SHAPES, write_edges
from tests.support.processes import FLOCKWATCH, Deployment, Process
from tests.support.servers import Kafka, Redis

SIZES = (1000, 100_000, 1_000_000)  # edges; a tenth as many profiles
COMMANDS = {
    "analyze": ["--out", "out"],
    "influence": ["--out", "out.csv"],
    "segments": ["--out", "out"],
    "recommend": ["--out", "out.csv"],
    "ego": ["--out", "out", "--of", "u1"],
    "export": ["--out", "out.gexf"],
    "events": [],
    "people": ["--out", "out"],
}
CALLS = {
    "analyze": "",
    "influence_clusters": "",
    "audience_segments": "",
    "recommendations": ", 'u1'",
    "ego_network": ", 'u1'",
    "link_people": "",
}
# What stands for each parameter that a route needs.
EXAMPLES = {"account": "u1", "q": "u12", "format": "csv", "community": 0, "segment": 0}
# A child's peak memory starts at its parent's, so a small process starts it.
_LAUNCHER = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000)
"""


class Cost(NamedTuple):
    """Of one run."""

    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:7.2f} s {self.megabytes:6,.0f} MB"


def measured(*command: object, **variables: str) -> Cost:
    """Run a command to its end."""
    launcher = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
    done = subprocess.run(launcher, capture_output=True, text=True, env=os.environ | variables)
    assert done.returncode == 0, done.stderr
    return Cost(*map(float, done.stdout.split()))


def print_row(name: str, costs: Sequence[Cost], remark: str = "") -> None:
    """With the growth from the last size but one to the last."""
    usual, larger = costs[-2:]
    growth = f"x{larger.seconds / usual.seconds:.1f} x{larger.megabytes / usual.megabytes:.1f}"
    print(f"{name:38}", *costs, growth, remark, sep="  ", flush=True)


def input_of(feature: str, size: int, shape: str = "groups") -> Path:
    """Profiles for the features about people, else an edge list."""
    path = Path(f"{'people' if 'people' in feature else shape}-{size}.csv").resolve()
    if not path.exists() and "people" in feature:
        profiles(size // 10, seed=7).drop("label", strict=False).write_csv(path)
    elif not path.exists():
        write_edges(path, shape, size)
    return path


def peer(file: Path) -> tuple[Cost, str]:
    """The faster of the two competent scripts."""
    script = Path(__file__).with_name("competent_script.py")
    return min(
        (measured(sys.executable, script, name, file, "peer.csv"), name)
        for name in ("networkit", "igraph")
    )


def beside_peer(ours: Cost, file: Path) -> str:
    """How `analyze` compares."""
    cost, name = peer(file)
    return f"{name}: {cost}; we are {cost.seconds / ours.seconds:.2f} times as fast"


def start() -> None:
    """`--help`, and a small `analyze` with and without compiled kernels."""
    print("--help:", min(measured(FLOCKWATCH, "--help") for _ in range(3)))
    command = FLOCKWATCH, "analyze", input_of("analyze", 1000), "--out", "out"
    cache = {"NUMBA_CACHE_DIR": tempfile.mkdtemp(dir=".")}
    print("analyze, 1,000 edges, first run:", measured(*command, **cache))
    print("analyze, 1,000 edges, later:    ", min(measured(*command, **cache) for _ in range(3)))


def commands() -> None:
    """Each command that reads files."""
    for name, options in COMMANDS.items():
        runs = [
            measured(FLOCKWATCH, name, input_of(name, size), *options)
            for size in (SIZES[0], *SIZES)
        ]
        print_row(f"flockwatch {name}", runs[1:])


def shapes() -> None:
    """`analyze` on each shape."""
    for shape in SHAPES:
        files = [input_of("analyze", size, shape) for size in SIZES[1:]]
        runs = [measured(FLOCKWATCH, "analyze", file, "--out", "out") for file in files]
        print_row(f"analyze, {shape}", runs, beside_peer(runs[-1], files[-1]))


def python() -> None:
    """Each function on a Polars table. The time is that of a second call, without the imports."""
    for name, rest in CALLS.items():
        runs = []
        for size in SIZES:
            call = f"flockwatch.{name}(polars.read_csv({{!r}}, infer_schema=False){rest})"
            warm, timed = (call.format(str(input_of(name, n))) for n in (SIZES[0], size))
            script = (
                f"import flockwatch, polars, time; {warm}; started = time.perf_counter(); {timed}; "
                "print(time.perf_counter() - started, file=open('seconds', 'w'), flush=True)"
            )
            peak = measured(sys.executable, "-c", script).megabytes
            runs.append(Cost(float(Path("seconds").read_text()), peak))
        print_row(f"flockwatch.{name}", runs)


async def _routes(size: int) -> dict[str, Cost]:
    """The first request of each GET route, which is the one that computes."""
    files = input_of("analyze", size), input_of("people", size)
    with Process("run.log", "run", *files, "--data", f"data-{size}", "--port", 0) as run:
        api, process, costs = run.api(), psutil.Process(run.popen.pid), {}
        await api.caught_up()
        root = (await api.get("/v1/influence"))["items"][0]["account"]
        person = (await api.get("/v1/people"))["items"][0]["person"]
        examples = EXAMPLES | {"root": root, "person": person, "topic": 0}
        for path, methods in (await api.get("/openapi.json"))["paths"].items():
            if "get" in methods:
                asked = [
                    p["name"] for p in methods["get"].get("parameters", []) if p["in"] == "query"
                ]
                query = {name: examples[name] for name in asked if name in ("account", "q")}
                started = time.perf_counter()
                (await api.client.get(path.format(**examples), params=query)).raise_for_status()
                costs[path] = Cost(time.perf_counter() - started, process.memory_info().rss / 1e6)
    return costs


def http() -> None:
    """Memory is the embedded process's after the request."""
    by_size = [asyncio.run(_routes(size)) for size in SIZES]
    for path in by_size[0]:
        print_row(f"GET {path}", [costs[path] for costs in by_size])


def kafka() -> None:
    """`send` through Kafka until the snapshot shows the file. Memory is the five services' sum."""
    with Kafka("kafka") as broker, Redis(Path("redis").resolve()) as redis:
        runs = []
        for size in SIZES:
            with Deployment(".", broker, redis).start() as services:
                services.send(write_edges(Path("warm.csv"), "even degrees", 1000))
                asyncio.run(services.api().caught_up())
                file, started = input_of("analyze", size), time.perf_counter()
                services.send(file)
                asyncio.run(services.api().caught_up())
                used = sum(
                    psutil.Process(p.popen.pid).memory_info().rss for p in services.running.values()
                )
                runs.append(Cost(time.perf_counter() - started, used / 1e6))
        print_row("send, through Kafka, to a snapshot", runs)


def large() -> None:
    """File to written results on 1M accounts and 10M edges."""
    files = [input_of("analyze", size) for size in (SIZES[-1], 10_000_000)]
    runs = [measured(FLOCKWATCH, "analyze", file, "--out", "out") for file in files]
    print_row("analyze, 1M and 10M edges", runs, beside_peer(runs[-1], files[-1]))


def huge() -> None:
    """5M accounts and 100M edges."""
    file = write_edges(Path("huge.csv"), "dense groups", 100_000_000)
    print("analyze, 100M edges:", measured(FLOCKWATCH, "analyze", file, "--out", "out"))
    print(Path("out/summary.json").read_text()[:600])


PARTS: list[Callable[[], None]] = [start, commands, shapes, python, http, kafka, large, huge]

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        for part in PARTS:
            if part.__name__ in sys.argv[1:] or (not sys.argv[1:] and part is not huge):
                part()
