"""Segments beside the paper's recipe, and ego-network clusters beside the published ones."""

import argparse
import os
import re
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path
from typing import get_args

import numpy as np
from sklearn.metrics import adjusted_mutual_info_score, adjusted_rand_score

from benchmarks.graphs import graph_of, planted
from benchmarks.labelled import agreement, labelled
from flockwatch.analyses.segments.audience import select_audience
from flockwatch.analyses.segments.find import cluster_accounts, find_segments
from flockwatch.core.arrays import Int32s
from flockwatch.core.settings.segments import Recipe, SegmentSettings
from flockwatch.core.sparse import Matrix
from flockwatch.model.events.kinds import Kind
from flockwatch.model.graph.graph import Graph
from flockwatch.model.graph.relations import relation_links
from flockwatch.queries.ego import analyse_network

FOLLOW_GRAPHS = ("politics-uk", "olympics", "polblogs", "congress")
OTHER_GRAPHS = ("email-eu", "political-retweets")
ACCOUNTS, AUDIENCE, FOLLOWS, GROUPS = 22_000, 100_000, 10_000_000, 80


def scored(graph: Graph, labels: Int32s, settings: SegmentSettings) -> tuple[float, int]:
    """AMI over all the kept accounts, with "no segment" as one more label; and the segments."""
    follows, _, kept = select_audience(relation_links(graph), None, settings)
    segment = cluster_accounts(follows, settings).segment
    return agreement(labels[kept], segment), int(segment.max()) + 1


def print_quality(graphs: Path) -> None:
    """The paper leaves its threshold open, so it gets three, and the default's own count."""
    print("AMI (segments): default | paper at 70%, 90%, 99% of variance | at the default's count")
    paper = SegmentSettings(recipe="paper")
    for name in FOLLOW_GRAPHS + OTHER_GRAPHS:
        graph, labels = labelled(graphs / name)
        scores = [scored(graph, labels, SegmentSettings())]
        variants = [replace(paper, explained_variance=share) for share in (0.7, 0.9, 0.99)]
        variants.append(replace(paper, segments=scores[0][1]))
        scores += [scored(graph, labels, variant) for variant in variants]
        print(f"{name:20}", *(f"{score:.2f} ({count:3})" for score, count in scores), sep="  ")


def print_ego(graphs: Path) -> None:
    """With our own number of clusters, and with the published one."""
    graph, labels = labelled(graphs / "ego-network")
    print("\nEgo network against the published clusters")
    for recipe in get_args(Recipe):
        for count in None, len(np.unique(labels[labels >= 0])):
            ego = analyse_network(graph, None, count, recipe=recipe)
            truth = labels[ego.accounts["row"]]
            for method in "kmeans", "spectral":
                found = ego.accounts[method].fill_null(-1)
                ami = adjusted_mutual_info_score(truth, found)
                scores = f"AMI {ami:.2f}, ARI {adjusted_rand_score(truth, found):.2f}"
                print(f"{recipe:11} {method:9} {ego.summary['clusters']} clusters: {scores}")


def timed_run(follows: Matrix, truth: Int32s, settings: SegmentSettings) -> tuple[float, str]:
    """Seconds, and a line of results. For a process of its own, whose peak memory it reads."""
    graph, started = graph_of({Kind.FOLLOW: follows}), time.perf_counter()
    found = find_segments(graph, settings)
    seconds = time.perf_counter() - started
    peak = int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) * 1024
    members = found.tables["segment_members"]
    score = adjusted_mutual_info_score(truth[members["row"]], members["segment"])
    counts = "{accounts:,} accounts, audience {audience:,}, {segments} segments"
    results = f"{seconds:.1f} s, {peak / 1e9:.2f} GB, AMI {score:.2f}"
    return seconds, f"{results}; {counts.format_map(found.summary)}"


def print_scale() -> None:
    """The paper's recipe is told the true count, which spares it the eigendecomposition."""
    model = planted(AUDIENCE, 0, GROUPS)
    model = replace(model, appeal=model.appeal * (np.arange(AUDIENCE) < ACCOUNTS))
    sources, targets = model.draw(FOLLOWS, np.random.default_rng(1))
    follows = replace(model, sources=sources, targets=targets).matrix()
    print(f"\n{follows.nnz:,} follows in {GROUPS} planted groups")
    default, seconds = SegmentSettings(max_following=ACCOUNTS), []
    for settings in default, replace(default, recipe="paper", segments=GROUPS):
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            took, line = pool.submit(timed_run, follows, model.groups, settings).result()
        seconds.append(took)
        print(f"{settings.recipe:11} {line}")
    print(f"the default is {seconds[1] / seconds[0]:.1f} times as fast")
    graph, started = planted().graph(), time.perf_counter()
    find_segments(graph, SegmentSettings())
    print(f"in a snapshot of 1M accounts and 10M edges: {time.perf_counter() - started:.2f} s")


def main() -> None:
    """`quality` needs FLOCKWATCH_DATASETS."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["quality", "scale"])
    only = parser.parse_args().only
    if only != "scale":
        graphs = Path(os.environ["FLOCKWATCH_DATASETS"]) / "graphs"
        print_quality(graphs)
        print_ego(graphs)
    if only != "quality":
        print_scale()


if __name__ == "__main__":
    main()
