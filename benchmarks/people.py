"""Linking against the paper's rule and Splink.

    python -m benchmarks.people [links] [speed] [scale] [recluster]

The first two run by default. FLOCKWATCH_DATASETS adds the public data sets.
"""

import os
import resource
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.people_data import posters, profiles
from benchmarks.people_peers import paper_rule, splink_rule
from flockwatch.analyses.people import gazetteer
from flockwatch.analyses.people.linking import link
from flockwatch.analyses.people.places import resolve
from flockwatch.analyses.people.scores import score
from flockwatch.analyses.people.tables import DESCRIPTION
from flockwatch.core.settings import Settings
from flockwatch.pipeline.build import build_snapshot
from flockwatch.pipeline.inputs import Inputs

# A rule gives one grouping for each of its thresholds; the best against the labels is reported.
Rule = Callable[[pl.DataFrame], list[pl.Series]]


def own_rule(table: pl.DataFrame) -> list[pl.Series]:
    """The default settings. The gazetteer is loaded anew, as in a fresh process."""
    gazetteer._names.cache_clear()
    return [pl.Series(link(table.hstack(resolve(table["location"])), Settings()).groups)]


RULES: dict[str, Rule] = {"flockwatch": own_rule, "paper": paper_rule, "Splink": splink_rule}


def public(*names: str) -> Iterator[tuple[str, pl.DataFrame]]:
    """Profiles with their labels."""
    if folder := os.environ.get("FLOCKWATCH_DATASETS"):
        for name in names:
            table, labels = (
                pl.read_csv(Path(folder, name, file), infer_schema=False)
                for file in ("profiles.csv", "labels.csv")
            )
            yield name.split("/")[1], table.join(labels, labels.columns[:-1], maintain_order="left")


def compare_links(name: str, tables: list[pl.DataFrame], rules: dict[str, Rule] = RULES) -> None:
    """Prints each rule's mean over `tables`."""
    for method, rule in rules.items():
        figures = []
        for table in tables:
            absent = {"name", *DESCRIPTION} - set(table.columns)
            full = table.with_columns(pl.lit(None, pl.String).alias(each) for each in absent)
            started = time.perf_counter()
            groupings = rule(full.drop("label"))
            seconds = time.perf_counter() - started
            best = max((score(groups, table["label"]) for groups in groupings), key=lambda s: s.f1)
            figures.append((best.precision, best.recall, best.f1, seconds))
        precision, recall, f1, seconds = np.mean(figures, axis=0)
        print(
            f"{name:28}{method:11} precision {precision:.3f} (least {min(figures)[0]:.3f})  "
            f"recall {recall:.3f}  F1 {f1:.3f}  {seconds:6.2f} s",
            flush=True,
        )


def links() -> None:
    """Whole public sets, and random halves of each network."""
    for name, table in public("people/congress-handles", "people/congress-profiles"):
        compare_links(name, [table])
        half = pl.int_range(pl.len())
        halves = [table.filter((half.shuffle(seed) % 2 == 0).over("network")) for seed in range(5)]
        compare_links(f"{name}, halves", halves)


def speed() -> None:
    """As many profiles as the paper had, after a small run that warms every rule up."""
    compare_links("generated, 2,000", [profiles(2000)])
    compare_links("generated, 28,000", [profiles(28_000)])


def scale() -> None:
    """A million profiles, without the peers."""
    compare_links("generated, 1,000,000", [profiles(1_000_000)], {"flockwatch": own_rule})
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(f"peak memory, with the generator's: {peak:.1f} GB")


def recluster() -> None:
    """The parts' time on one network of a million posting accounts, of which 1% then post again."""
    size = 1_000_000
    posts = posters(50_000, 8)["posts"].str.head(300).sample(size, with_replacement=True, seed=0)
    table = pl.DataFrame({"posts": posts}).with_columns(handle=pl.format("u{}", pl.row_index()))
    later = table.with_columns(
        pl.col("posts").str.head(pl.when(pl.row_index() % 100 == 0).then(150).otherwise(300))
    )
    snapshot = None
    for name, given in ("first", table), ("1% changed", later), ("unchanged", later):
        snapshot = build_snapshot(
            Inputs(given).graph(), Settings(), previous=snapshot, only=["topics"]
        )
        print(f"{name:12}{snapshot.info.seconds}", flush=True)


if __name__ == "__main__":
    runs = {run.__name__: run for run in (links, speed, scale, recluster)}
    for wanted in sys.argv[1:] or ["links", "speed"]:
        runs[wanted]()
