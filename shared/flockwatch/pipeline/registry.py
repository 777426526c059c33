"""Finds the parts, and gathers what they declare."""

import importlib
import pkgutil
from collections.abc import Collection
from functools import cache
from graphlib import TopologicalSorter

import polars as pl

from flockwatch.model.snapshot.snapshot import SnapshotInfo
from flockwatch.model.snapshot.tables import OWNER, Columns, Table
from flockwatch.pipeline import parts as package
from flockwatch.pipeline.part import Part

# What every snapshot has, whatever its parts. `links` is sorted by kind and rows.
_ACCOUNTS: Columns = {
    "key": pl.UInt64,
    **dict.fromkeys(["network", "account", "handle", "name"], pl.String),
}
_LINKS: Columns = {"source_row": OWNER, "target_row": OWNER, "kind": pl.UInt8, "weight": pl.Float64}


def parts(only: Collection[str] | None = None) -> dict[str, Part]:
    """All parts, or `only` some and those that they need. Each comes after its needs."""
    wanted = sorted(_names() if only is None else only)
    found: dict[str, Part] = {}
    while wanted:
        if (name := wanted.pop(0)) not in found:
            found[name] = _part(name)
            wanted += found[name].needs
    order = TopologicalSorter({name: part.needs for name, part in found.items()}).static_order()
    return {name: found[name] for name in order}


def declared_tables(only: Collection[str] | None = None) -> dict[str, Table]:
    """The tables of a snapshot with these parts, or with all."""
    chosen = parts(only).values()
    columns = {name: kind for part in chosen for name, kind in part.columns.columns.items()}
    return {
        "accounts": Table({**_ACCOUNTS, **columns}, export="accounts"),
        **{name: table for part in chosen for name, table in part.tables.items()},
        "links": Table(_LINKS, export="links", in_results=False),
    }


def outdated_parts(info: SnapshotInfo) -> set[str]:
    """The parts that a snapshot lacks or has in another version, and those that need them."""
    outdated: set[str] = set()
    for name, part in parts().items():
        if info.parts.get(name) != part.version or outdated.intersection(part.needs):
            outdated.add(name)
    return outdated


def _part(name: str) -> Part:
    module = importlib.import_module(f"{package.__name__}.{name}")
    if not isinstance(part := getattr(module, "compute", None), Part):
        raise TypeError(f"parts/{name} has no `compute` under @part; helpers go in an analysis")
    if unknown := sorted(set(part.needs).difference(_names())):
        raise TypeError(f"the part {name} needs {unknown[0]}, and there is no such part")
    return part


def _names() -> tuple[str, ...]:
    return _modules_in(*package.__path__)


@cache
def _modules_in(*folders: str) -> tuple[str, ...]:
    return tuple(module.name for module in pkgutil.iter_modules(folders))
