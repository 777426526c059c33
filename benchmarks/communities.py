"""Communities beside Leiden and Infomap: how well they match known groups.

The real graphs need FLOCKWATCH_DATASETS. `communities_trust` measures how far they can be relied
on, and `communities_speed` has the timings.
"""

import argparse
import os
import random
from itertools import product
from pathlib import Path
from unittest.mock import patch

import numpy as np
from scipy.sparse import triu

from benchmarks.graphs import Planted, graph_of, matrix_of, planted
from benchmarks.labelled import agreement, labelled
from flockwatch.analyses.communities import core, levels
from flockwatch.analyses.communities.ties import ties
from flockwatch.core.arrays import Int32s
from flockwatch.core.settings import Settings
from flockwatch.model.events.kinds import Kind
from flockwatch.model.graph.graph import Graph
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.pipeline.build import build_snapshot

LABELLED = (
    *("politics-uk", "olympics", "political-retweets", "email-eu", "polblogs", "congress"),
    *("congress-2016", "brexit", "lastfm", "primary-school", "high-school", "school-friends"),
)
# The values tried of the two constants that choose the level.
POWERS, DRAWN_NEIGHBOURS = (1, 2, 3, 5, 8), (16, 32, 64, 128)
HIGGS = "higgs-activity_time.txt.gz"
# accounts, edges, groups, mixing
PLANTED = (
    (20_000, 200_000, 50, 0.25),
    (20_000, 200_000, 50, 0.6),
    (20_000, 100_000, 2, 0.4),
    (20_000, 60_000, 20, 0.25),
    (20_000, 30_000, 100, 0.1),
)
# accounts, mean degree, smallest and largest group, mixing
LFR = ((5000, 20, 20, 100, 0.3), (5000, 20, 10, 50, 0.7), (5000, 6, 20, 100, 0.3))


def clustered(
    graph: Graph, previous: Snapshot | None = None, clusters: int | None = None
) -> Snapshot:
    """A snapshot with only PageRank and communities."""
    settings = Settings(clusters=clusters)
    return build_snapshot(graph, settings, previous=previous, only=["communities"])


def found_in(snapshot: Snapshot, level: str = "community") -> Int32s:
    """Each account's community, with -1 for none."""
    return snapshot.accounts[level].fill_null(-1).to_numpy()


def planted_truth(model: Planted) -> Int32s:
    """The groups of the accounts that have an edge, and -1 for the others."""
    ends = np.bincount(np.append(model.sources, model.targets), minlength=len(model.groups))
    return np.where(ends > 0, model.groups, -1)


def kept(before: Snapshot, after: Snapshot, level: str = "community") -> float:
    """The share of the accounts in a community that are still in the one with that id."""
    old, new = found_in(before, level), found_in(after, level)
    return float((old == new)[old >= 0].mean())


def peer_graph(graph: Graph):
    """An igraph graph in which each direction adds log(1 + weight) to an edge."""
    import igraph

    edges = triu(ties([graph.all_links], [1]).matrix).tocoo()
    weights = {"weight": edges.data.tolist()}
    return igraph.Graph(graph.size, np.column_stack(edges.coords), edge_attrs=weights)


def leiden(plain, start: list[int] | None = None) -> Int32s:
    """igraph's Leiden for modularity, until it no longer improves."""
    random.seed(0)
    found = plain.community_leiden(
        "modularity", "weight", initial_membership=start, n_iterations=-1
    )
    return np.array(found.membership, np.int32)


def infomap(plain) -> Int32s:
    """The top level of the `infomap` package's multilevel result, the best of three."""
    from infomap import Infomap

    search = Infomap(silent=True, num_trials=3, seed=1)
    search.add_links((*edge.tuple, edge["weight"]) for edge in plain.es)
    modules = search.run().modules()
    return np.array([modules.get(row, -1) for row in range(plain.vcount())], np.int32)


def linked_only(graph: Graph, truth: Int32s) -> Int32s:
    """No label for an account without a link."""
    links = graph.all_links
    return np.where((links.sum(axis=0) + links.sum(axis=1)) > 0, truth, -1)


def lfr(size: int, degree: int, least: int, most: int, mixing: float) -> tuple[Graph, Int32s]:
    """A graph by Lancichinetti, Fortunato and Radicchi's recipe, from NetworKit."""
    import networkit

    networkit.setNumberOfThreads(1)
    networkit.setSeed(1, False)
    generator = networkit.generators.LFRGenerator(size)
    generator.generatePowerlawDegreeSequence(degree, 50, -2)
    generator.generatePowerlawCommunitySizeSequence(least, most, -1)
    generator.setMu(mixing)
    sources, targets = np.array(list(generator.generate().iterEdges()), np.int32).T
    graph = graph_of({Kind.FOLLOW: matrix_of(sources, targets, size)})
    return graph, np.array(generator.getPartition().getVector())


def compare(name: str, graph: Graph, truth: Int32s) -> list[float]:
    """Prints and returns the AMI of flockwatch, Leiden and Infomap."""
    ours, plain, truth = found_in(clustered(graph)), peer_graph(graph), linked_only(graph, truth)
    scores = [agreement(truth, found) for found in (ours, leiden(plain), infomap(plain))]
    counts = f"{ours.max() + 1} found, {len(set(truth) - {-1})} labels"
    print(f"{name:40}", *(f"{score:8.3f}" for score in scores), f"  {counts}", flush=True)
    return scores


def real(folder: Path) -> None:
    """AMI on the labelled graphs."""
    print(f"{'AMI':40}     ours   Leiden  Infomap")
    scores = [compare(name, *labelled(folder / name)) for name in LABELLED]
    print(f"{'mean':40}", *(f"{score:8.3f}" for score in np.mean(scores, axis=0)))


def generated() -> None:
    """AMI on planted and LFR graphs."""
    print(f"{'AMI':40}     ours   Leiden  Infomap")
    for shape in PLANTED:
        model = planted(*shape)
        compare(f"planted {shape}", model.graph(), planted_truth(model))
    for recipe in LFR:
        compare(f"LFR {recipe}", *lfr(*recipe))


def left_out(folder: Path) -> None:
    """Each graph's AMI with the constants that are best on the other eleven."""
    graphs = [labelled(folder / name) for name in LABELLED]
    grid, scores = list(product(POWERS, DRAWN_NEIGHBOURS)), []
    for power, neighbours in grid:
        with (
            patch.object(levels, "REPRODUCIBILITY_POWER", power),
            patch.object(core, "DRAWN_NEIGHBOURS", neighbours),
        ):
            scores.append([agreement(linked_only(g, t), found_in(clustered(g))) for g, t in graphs])
        print(f"power {power}, {neighbours} neighbours: {np.mean(scores[-1]):.3f}", flush=True)
    table = np.array(scores)
    chosen = (table.sum(axis=1, keepdims=True) - table).argmax(axis=0)
    held_out = table[chosen, np.arange(len(graphs))]
    for name, line, score in zip(LABELLED, chosen, held_out, strict=True):
        print(f"{name:40} {score:8.3f}   with {grid[line]}")
    print(f"{'mean, each graph left out':40} {held_out.mean():8.3f}")


def main() -> None:
    """Runs the measures that are named, or all."""
    folder = Path(os.environ.get("FLOCKWATCH_DATASETS", ""), "graphs")
    measures = {"generated": generated}
    if "FLOCKWATCH_DATASETS" in os.environ:
        measures |= {"real": lambda: real(folder), "left-out": lambda: left_out(folder)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=measures, default=measures)
    for name in parser.parse_args().only:
        measures[name]()


if __name__ == "__main__":
    main()
