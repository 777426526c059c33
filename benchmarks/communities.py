"""Communities beside Leiden and Infomap: how right they are, and how well they last.

The real graphs need FLOCKWATCH_DATASETS. `benchmarks.communities_speed` has the timings.
"""

import argparse
import os
import random
from pathlib import Path

import numpy as np
from scipy.sparse import triu

from benchmarks.graphs import (
    Planted,
    graph_of,
    matrix_of,
    merging_and_splitting,
    planted,
    rewired,
)
from benchmarks.labelled import agreement, labelled
from flockwatch.core.arrays import Int32s
from flockwatch.core.settings import Settings
from flockwatch.model.events.kinds import Kind
from flockwatch.model.graph.graph import Graph
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.pipeline.build import build_snapshot
from flockwatch.pipeline.inputs import Inputs

LABELLED = ("politics-uk", "olympics", "political-retweets", "email-eu", "polblogs", "congress")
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


def peer_scores(graph: Graph, truth: Int32s) -> list[float]:
    """igraph's Leiden and Infomap, each with the weights that suit it better on this graph.

    A pair of accounts weighs 1, or the number of kinds and directions of its links.
    """
    import igraph

    random.seed(0)
    kinds = sum(matrix.sign() for matrix in graph.links.values())
    ends = triu(kinds + kinds.T).tocoo()
    plain, scores = igraph.Graph(graph.size, np.column_stack([ends.row, ends.col])), []
    for weights in (None, ends.data) if ends.data.mean() > 1.1 else (None,):
        found = (
            plain.community_leiden("modularity", weights),
            plain.community_infomap(weights, trials=1),
        )
        scores.append([agreement(truth, np.array(groups.membership)) for groups in found])
    return list(np.max(scores, axis=0))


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
    ours = found_in(clustered(graph))
    scores = [agreement(truth, ours), *peer_scores(graph, truth)]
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


def stability(folder: Path, seeds: int = 5) -> None:
    """Who keeps their id after 1.5% of the links get a random target."""
    for path in *(folder / name / "events.csv" for name in LABELLED), folder / HIGGS:
        graph, name = Inputs([path]).graph(), "higgs" if path.name == HIGGS else path.parent.name
        before = clustered(graph)
        afters = [clustered(rewired(graph, 0.015, seed), before) for seed in range(seeds)]
        shares = [kept(before, after) for after in afters]
        subshare = np.mean([kept(before, after, "subcommunity") for after in afters])
        changes = sum(after.tables["community_changes"].height for after in afters)
        print(
            f"{name:20} {before.info.summary['communities']:4} communities;"
            f" keep their community: mean {np.mean(shares):.1%}, least {min(shares):.1%};"
            f" their subcommunity: {subshare:.1%}; changes reported: {changes}"
        )


def stream(seeds: int = 3) -> None:
    """What is reported on streams with one merge and one split."""
    for seed in range(seeds):
        snapshot = None
        for window in merging_and_splitting(20_000, 200_000, 20, steps=12, seed=seed):
            snapshot = clustered(graph := window.graph(), snapshot)
        assert snapshot
        ends = (agreement(planted_truth(window), found_in(s)) for s in (snapshot, clustered(graph)))
        changes = snapshot.tables["community_changes"]["snapshot", "kind"].rows()
        print(f"stream {seed}: {changes}; AMI warm {next(ends):.4f}, cold {next(ends):.4f}")


def main() -> None:
    """Runs the measures that are named, or all."""
    folder = Path(os.environ.get("FLOCKWATCH_DATASETS", ""), "graphs")
    measures = {"generated": generated, "stream": stream}
    if "FLOCKWATCH_DATASETS" in os.environ:
        measures |= {"real": lambda: real(folder), "stability": lambda: stability(folder)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=measures, default=measures)
    for name in parser.parse_args().only:
        measures[name]()


if __name__ == "__main__":
    main()
