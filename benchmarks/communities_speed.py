"""Edges to communities and PageRank, beside NetworKit and igraph, each in its own process.

Ours start from stored events, as a recluster does, and the peers' from arrays of numbers.
Our analysis is that of the two snapshot parts, so they also cover subcommunities, confidence,
PageRank within communities, leaders, bridges and ids, which the peers do not compute.
"""

import argparse
import resource
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context

import numpy as np
import polars as pl
from sklearn.metrics import normalized_mutual_info_score

from benchmarks.communities import clustered, found_in
from benchmarks.graphs import Planted, planted
from flockwatch.core.arrays import Int32s
from flockwatch.core.threads import thread_count
from flockwatch.model.graph.build import build_graph
from flockwatch.model.graph.state import State
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.pipeline.inputs import Inputs
from flockwatch.readers.options import ReadOptions

Figures = dict[str, float]


@contextmanager
def timed(figures: Figures, stage: str) -> Iterator[None]:
    """Records the seconds that a block takes."""
    started = time.perf_counter()
    yield
    figures[stage] = time.perf_counter() - started


def with_flockwatch(model: Planted, figures: Figures) -> Int32s:
    """Cold, and then warm after 1% of the edges are drawn again."""

    def stored(model: Planted) -> State:
        edges = pl.DataFrame({"source": model.sources, "target": model.targets})
        return Inputs(edges, ReadOptions(type="retweet")).state()

    def by_account(snapshot: Snapshot) -> Int32s:
        found = np.full(len(model.groups), -1)
        found[snapshot.accounts["account"].cast(pl.Int32).to_numpy()] = found_in(snapshot)
        return found

    small = planted(2000, 20_000, 5)  # loads the compiled kernels
    clustered(build_graph(stored(small)), clustered(build_graph(stored(small))))
    state = stored(model)
    with timed(figures, "build"):
        graph = build_graph(state)
    with timed(figures, "analysis"):
        cold = clustered(graph)
    state = stored(model.redrawn(0.01))
    with timed(figures, "warm build"):
        graph = build_graph(state)
    with timed(figures, "warm"):
        warm = clustered(graph, cold)
    figures["warm NMI"] = normalized_mutual_info_score(model.groups, by_account(warm))
    return by_account(cold)


def with_networkit(model: Planted, figures: Figures) -> Int32s:
    """PLM with refinement on the undirected graph, and PageRank on the directed one."""
    import networkit

    networkit.setNumberOfThreads(thread_count())
    ends, size = (
        (model.sources.astype(np.uint64), model.targets.astype(np.uint64)),
        len(model.groups),
    )
    with timed(figures, "build"):
        directed = networkit.GraphFromCoo(ends, n=size, directed=True)
        plain = networkit.graphtools.toUndirected(directed)
    with timed(figures, "analysis"):
        found = networkit.community.PLM(plain, refine=True).run().getPartition()
        sinks = networkit.centrality.SinkHandling.DistributeSinks
        networkit.centrality.PageRank(directed, distributeSinks=sinks).run()
    return np.array(found.getVector())


def with_igraph(model: Planted, figures: Figures) -> Int32s:
    """Two iterations of Leiden on the undirected graph, and PageRank on the directed one."""
    import igraph

    with timed(figures, "build"):
        ends = np.column_stack([model.sources, model.targets])
        directed = igraph.Graph(len(model.groups), ends, directed=True)
        plain = directed.as_undirected("each")
    with timed(figures, "analysis"):
        found = plain.community_leiden("modularity", n_iterations=2)
        directed.pagerank()
    return np.array(found.membership)


CONTENDERS = {"flockwatch": with_flockwatch, "networkit": with_networkit, "igraph": with_igraph}


def measured(name: str, model: Planted) -> Figures:
    """One contender's seconds, NMI and the peak memory of its process."""
    figures: Figures = {}
    figures["NMI"] = normalized_mutual_info_score(model.groups, CONTENDERS[name](model, figures))
    figures["GB"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    return figures | {"total": figures["build"] + figures["analysis"]}


def main() -> None:
    """Prints each contender's figures, and our time as a share of the fastest peer's."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--accounts", type=int, default=1_000_000)
    parser.add_argument("--only", nargs="+", choices=CONTENDERS, default=CONTENDERS)
    arguments = parser.parse_args()
    model, results = planted(arguments.accounts, 10 * arguments.accounts), {}
    for name in arguments.only:
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            results[name] = figures = process.submit(measured, name, model).result()
        print(
            f"{name:12}", *(f"{what} {value:.3f} " for what, value in figures.items()), flush=True
        )
    if (ours := results.pop("flockwatch", None)) and results:
        total, analysis = (
            min(r[stage] for r in results.values()) for stage in ("total", "analysis")
        )
        for name, peers, own in (
            ("cold", total, ours["total"]),
            ("warm", total, ours["warm build"] + ours["warm"]),
            ("cold, analysis alone", analysis, ours["analysis"]),
            ("warm, analysis alone", analysis, ours["warm"]),
        ):
            print(f"{name}: {peers / own:.1f} times as fast as the fastest peer")


if __name__ == "__main__":
    main()
