"""Every feature through every interface, on a tiny, a usual and a ten-times input.

python -m benchmarks.interfaces [start] [commands] [shapes] [python] [embedded] [kafka] [large]
[huge]

All but `huge`, which needs 20 GB of memory, run by default. A cell is seconds and peak megabytes.
"""

import sys
import tempfile
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path

from benchmarks.costs import SIZES, Cost, edge_list, measured, print_row, profile_table
from benchmarks.running import embedded, kafka
from benchmarks.shapes import SHAPES
from tests.support.processes import FLOCKWATCH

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
_PEER_SECONDS = 60


def input_of(feature: str, size: int) -> Path:
    """Profiles for the features about people, else an edge list."""
    return profile_table(size) if "people" in feature else edge_list(size)


def beside_peer(ours: Cost, file: Path) -> str:
    """How `analyze` compares with the faster of the two competent scripts."""
    script = Path(__file__).with_name("competent_script.py")
    best, name = Cost(_PEER_SECONDS, 0), None
    for library in "networkit", "igraph":
        command = sys.executable, script, library, file, "peer.csv"
        if (cost := measured(*command, most_seconds=best.seconds)) < best:
            best, name = cost, library
    if name is None:
        return f"neither script is done after {_PEER_SECONDS} s"
    return f"{name}: {best}; we are {best.seconds / ours.seconds:.2f} times as fast"


def start() -> None:
    """`--help`, and a small `analyze` with and without compiled kernels."""
    print("--help:", min(measured(FLOCKWATCH, "--help") for _ in range(3)))
    command = FLOCKWATCH, "analyze", edge_list(1000), "--out", "out"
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
        files = [edge_list(size, shape) for size in SIZES[1:]]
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


def large() -> None:
    """File to written results on 1M accounts and 10M edges."""
    files = [edge_list(size) for size in (SIZES[-1], 10_000_000)]
    runs = [measured(FLOCKWATCH, "analyze", file, "--out", "out") for file in files]
    print_row("analyze, 1M and 10M edges", runs, beside_peer(runs[-1], files[-1]))


def huge() -> None:
    """5M accounts and 100M edges."""
    file = edge_list(100_000_000, "dense groups")
    print("analyze, 100M edges:", measured(FLOCKWATCH, "analyze", file, "--out", "out"))
    print(Path("out/summary.json").read_text()[:600])


PARTS: list[Callable[[], None]] = [start, commands, shapes, python, embedded, kafka, large, huge]

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        for part in PARTS:
            if part.__name__ in sys.argv[1:] or (not sys.argv[1:] and part is not huge):
                part()
