"""Paul and Dutta's tables on political-retweets, against igraph; and the defaults on Higgs.

FLOCKWATCH_DATASETS names the folder of public data sets. See also `benchmarks.influence_live`.
"""

import argparse
import os
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import igraph
import numpy as np

from flockwatch.analyses.influence.clusters import Clusters
from flockwatch.analyses.influence.network import Network
from flockwatch.analyses.influence.report import Report
from flockwatch.core.settings.influence import InfluenceSettings
from flockwatch.model.graph.graph import Graph
from flockwatch.pipeline.inputs import Inputs

LEVELS = (6, 7, 8, 9)
TOPS = (0.25, 0.5, 1, 2, 4, 5, 6, 7, 8, 10, 100)
NAIVE_SECONDS = 10
REPEATS = 3


def ours(graph: Graph, settings: InfluenceSettings) -> tuple[Clusters, float]:
    """The best time from the graph to the ranked roots, the members and the report."""
    seconds = []
    for _ in range(REPEATS):
        started = time.perf_counter()
        clusters = Clusters(Network.of_graph(graph), settings)
        _ = clusters.members(), clusters.report
        seconds.append(time.perf_counter() - started)
    return clusters, min(seconds)


def with_bucket(peer: igraph.Graph, roots: list[int], level: int) -> tuple[list[int], int, float]:
    """Algorithm 1 on igraph's neighbourhoods: sizes, duplicates and seconds. Roots are given."""
    started = time.perf_counter()
    bucket: set[int] = set()
    sizes, memberships = [], 0
    for root in roots:  # one at a time, which is faster than holding them all
        cluster, before = peer.neighborhood(root, level, mode="in"), len(bucket)
        bucket.update(cluster)
        sizes.append(len(bucket) - before)
        memberships += len(cluster)
    return sizes, memberships - len(bucket), time.perf_counter() - started


def naive_seconds(peer: igraph.Graph, roots: list[int], level: int) -> str:
    """Every cluster is compared with every earlier one."""
    started = time.perf_counter()
    kept: list[set[int]] = []
    for root in roots:
        cluster = set(peer.neighborhood(root, level, mode="in"))
        for earlier in kept:
            cluster -= earlier & cluster
        kept.append(set(cluster))
        if time.perf_counter() - started > NAIVE_SECONDS:
            return f">{NAIVE_SECONDS}"
    return f"{time.perf_counter() - started:.3f}"


def compare(graph: Graph, peer: igraph.Graph, level: int, top: float) -> tuple[Report, float]:
    """Print one line. Returns the report, and igraph's time over that of our slower rule."""
    settings = InfluenceSettings(level=level, top=top, rank="reach")
    nearest, nearest_seconds = ours(graph, settings)
    first, first_seconds = ours(graph, replace(settings, rule="first"))
    roots, report = first.roots["row"].to_list(), nearest.report
    repeats = REPEATS if (level, top) == (LEVELS[-1], TOPS[-1]) else 1
    sizes, duplicates, peer_seconds = min(with_bucket(peer, roots, level) for _ in range(repeats))
    assert (sizes, duplicates) == (first.roots["size"].to_list(), report.duplicates_before)
    print(
        f"{level:>5}{top:>7g}{report.clusters:>9,}{report.least_reach:>9,}{report.accounts:>9,}"
        f"{duplicates:>12,}{first.report.duplicates_after:>7}{report.duplicates_after:>8,}"
        f"{report.duplicates_after / duplicates:>9.3%}{naive_seconds(peer, roots, level):>8}"
        f"{peer_seconds:>8.3f}{first_seconds:>7.3f}{nearest_seconds:>8.3f}",
        flush=True,
    )
    return report, peer_seconds / max(first_seconds, nearest_seconds)


def print_tables(graph: Graph, levels: Sequence[int], tops: Sequence[float]) -> None:
    """Tables 1 to 6 of the paper."""
    audience = Network.of_graph(graph).audience
    targets = np.repeat(np.arange(graph.size), audience.stops - audience.starts)
    peer = igraph.Graph(graph.size, np.column_stack([audience.accounts, targets]), directed=True)
    print(f"{'':<39}{'duplicates':-^36}{'seconds':-^31}")
    print(
        "level  top % clusters smallest accounts      before  first nearest retained"
        "   naive  igraph  first nearest"
    )
    results = {(level, top): compare(graph, peer, level, top) for level in levels for top in tops}
    report, speedup = results[levels[-1], tops[-1]]
    print("\nClusters by size under nearest, at 100%")
    print("level" + "".join(f"{f'{size.least}+':>8}" for size in report.sizes[1:]))
    for level in levels:
        sizes = results[level, tops[-1]][0].sizes[1:]
        print(f"{level:>5}" + "".join(f"{size.clusters:>8,}" for size in sizes))
    print(f"\nAt level 9 and 100%, our slower rule is {speedup:.0f} times as fast as igraph.")


def print_defaults(graph: Graph) -> None:
    """What the default and other shares of roots show."""
    linked = Clusters(Network.of_graph(graph), InfluenceSettings(top=100)).report.accounts
    print(f"\nHiggs: {linked:,} accounts with a retweet or reply")
    print("  top % clusters  placed  beyond level 1  median size  seconds")
    for top in 0.25, None, 10, 100:
        clusters, seconds = ours(graph, InfluenceSettings(top=top))
        report, deep = clusters.report, (clusters.places["level"] > 1).mean()
        print(
            f"{top or 'default':>7}{report.clusters:>9,}{report.accounts / linked:>8.0%}"
            f"{deep:>16.0%}{clusters.roots['size'].median():>13.0f}{seconds:>9.2f}"
        )


def main() -> None:
    """Print all tables."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only level 9 at the highest top")
    start = -1 if parser.parse_args().quick else 0
    folder = Path(os.environ["FLOCKWATCH_DATASETS"]) / "graphs"
    retweets = Inputs(folder / "political-retweets" / "events.csv").graph()
    print_tables(retweets, LEVELS[start:], TOPS[start:])
    print_defaults(Inputs(folder / "higgs-activity_time.txt.gz").graph())


if __name__ == "__main__":
    main()
