"""Inputs of three sizes, and the time and memory that something takes on them."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.people_data import profiles
from benchmarks.shapes import write_edges

SIZES = (1000, 100_000, 1_000_000)  # edges; a tenth as many profiles
# A child's peak memory starts at its parent's, so a small process starts it.
_LAUNCHER = """
import contextlib, resource, subprocess, sys, time
started = time.perf_counter()
with contextlib.suppress(subprocess.TimeoutExpired):
    subprocess.run(sys.argv[2:], stdout=subprocess.DEVNULL, check=True, timeout=float(sys.argv[1]))
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000)
"""


class Cost(NamedTuple):
    """Of one run."""

    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:7.2f} s {self.megabytes:6,.0f} MB"


def measured(*command: object, most_seconds: float = 3600, **variables: str) -> Cost:
    """Run a command to its end, or until it has had `most_seconds`."""
    launcher = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, (most_seconds, *command))]
    done = subprocess.run(launcher, capture_output=True, text=True, env=os.environ | variables)
    assert done.returncode == 0, done.stderr
    return Cost(*map(float, done.stdout.split()))


def print_row(name: str, costs: Sequence[Cost], remark: str = "") -> None:
    """With the growth from the last size but one to the last."""
    usual, larger = costs[-2:]
    growth = f"x{larger.seconds / usual.seconds:.1f} x{larger.megabytes / usual.megabytes:.1f}"
    print(f"{name:50}", *costs, growth, remark, sep="  ", flush=True)


def edge_list(size: int, shape: str = "groups") -> Path:
    """A CSV file in the working folder."""
    path = Path(f"{shape}-{size}.csv").resolve()
    return path if path.exists() else write_edges(path, shape, size)


def profile_table(size: int) -> Path:
    """A CSV file in the working folder, with a tenth of `size` profiles."""
    if not (path := Path(f"people-{size}.csv").resolve()).exists():
        profiles(size // 10, seed=7).drop("label").write_csv(path)
    return path
