"""Edge lists of several shapes, none of which the methods were chosen on."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.graphs import planted

_Ends = tuple[np.ndarray, np.ndarray]


def _groups(edges: int, random: np.random.Generator, degree: int = 10) -> _Ends:
    accounts = edges // degree
    model = planted(accounts, edges, max(2, round(accounts**0.5 / 5)), seed=7)
    return model.sources, model.targets


def _even(edges: int, random: np.random.Generator) -> _Ends:
    """Equal degrees, in groups of a hundred."""
    sources = random.integers(edges // 10, size=edges)
    inside = sources // 100 * 100 + random.integers(100, size=edges)
    return sources, np.where(random.random(edges) < 0.8, inside, random.permutation(sources))


def _hub(edges: int, random: np.random.Generator) -> _Ends:
    """Nine edges in ten point at one account."""
    sources = random.integers(edges // 2, size=edges)
    return sources, np.where(random.random(edges) < 0.9, 0, random.permutation(sources))


def _cascades(edges: int, random: np.random.Generator) -> _Ends:
    """As retweets of one story are: most accounts act once, and a few are nearly always meant."""
    accounts = edges * 2 // 3
    return random.integers(accounts, size=edges), (accounts ** random.random(edges)).astype(int)


def _chain(edges: int, random: np.random.Generator) -> _Ends:
    sources = random.permutation(edges)
    return sources, sources + 1


def _fragments(edges: int, random: np.random.Generator) -> _Ends:
    """Unconnected parts of up to five accounts."""
    sources = random.integers(edges, size=edges)
    return sources, sources // 5 * 5 + random.integers(5, size=edges)


SHAPES: dict[str, Callable[[int, np.random.Generator], _Ends]] = {
    "groups": _groups,
    "dense groups": partial(_groups, degree=20),
    "even degrees": _even,
    "long ids": _groups,
    "cascades": _cascades,
    "one hub": _hub,
    "chain": _chain,
    "fragments": _fragments,
}


def write_edges(path: Path, shape: str, edges: int) -> Path:
    """A CSV file of retweets."""
    sources, targets = SHAPES[shape](edges, np.random.default_rng(7))
    prefix = "https://social.example/users/with/a/rather/long/address/" * 2 * (shape == "long ids")
    table = pl.LazyFrame({"source": sources, "target": targets})
    table.select((f"{prefix}u" + pl.all().cast(pl.String)).name.keep()).sink_csv(path)
    return path
