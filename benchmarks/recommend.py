"""Recall of hidden follows beside `implicit`'s ALS and top PageRank, and the time of a request."""

import argparse
import os
import time
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix
from threadpoolctl import threadpool_limits

from benchmarks.graphs import graph_of, planted
from benchmarks.segments import FOLLOW_GRAPHS
from flockwatch.analyses.ranking.pagerank import pagerank
from flockwatch.analyses.recommend.recommender import Recommender
from flockwatch.core.arrays import Float64s, Int32s
from flockwatch.core.settings import Settings
from flockwatch.core.sparse import Matrix
from flockwatch.model.events.kinds import Kind
from flockwatch.model.graph.graph import Graph
from flockwatch.pipeline.build import build_snapshot
from flockwatch.pipeline.inputs import Inputs
from flockwatch.queries.recommendations import personal

TOP = 10
SPLITS = 5
# (regularisation, alpha), at 16 factors. The first is the library's default.
ALS_SETTINGS = ((0.01, 1), (5, 1), (10, 3), (20, 3), (30, 10))


def hide_a_tenth(follows: Matrix, seed: int) -> tuple[Matrix, Matrix]:
    """The follows that are shown, and those that are hidden."""
    hidden = follows.copy()
    hidden.data *= np.random.default_rng(seed).random(follows.nnz) < 0.1
    hidden.eliminate_zeros()
    return follows - hidden, hidden


def recall(rows: Int32s, candidates: Int32s, hidden: Matrix) -> float:
    """Hits over min(10, hidden), as a mean over the accounts that have a hidden follow."""
    wanted = np.minimum(np.diff(hidden.indptr), TOP)
    hits = np.bincount(rows, hidden[rows, candidates] > 0, len(wanted))
    return float((hits[wanted > 0] / wanted[wanted > 0]).mean())


def recall_of_scores(scores: Float64s, shown: Matrix, hidden: Matrix) -> float:
    """`recall` of the best of dense scores, without self and those already followed."""
    size = shown.shape[0]
    allowed = np.where(shown.toarray() + np.eye(size) > 0, -np.inf, scores)
    best = np.argsort(-allowed, axis=1)[:, :TOP].astype(np.int32)
    return recall(np.arange(size, dtype=np.int32).repeat(TOP), best.ravel(), hidden)


def our_recall(graph: Graph, hidden: Matrix) -> float:
    """`recall` of the personal default."""
    model = Recommender(graph, pagerank(graph.all_links).scores)
    table = model.recommend(np.arange(graph.size, dtype=np.int32), TOP)
    return recall(table["row"].to_numpy(), table["candidate_row"].to_numpy(), hidden)


def als_recall(shown: Matrix, hidden: Matrix, regularisation: float, alpha: float) -> float:
    """`recall` of alternating least squares."""
    from implicit.als import AlternatingLeastSquares

    with threadpool_limits(1, "blas"):
        model = AlternatingLeastSquares(16, regularisation, alpha, random_state=0, num_threads=1)
        model.fit(csr_matrix(shown), show_progress=False)
    return recall_of_scores(model.user_factors @ model.item_factors.T, shown, hidden)


def recalls(graph: Graph, seed: int) -> list[float]:
    """Ours on follows alone, ours with interactions, top PageRank, then each ALS."""
    shown, hidden = hide_a_tenth(graph.links[Kind.FOLLOW], seed)
    return [
        our_recall(graph_of({Kind.FOLLOW: shown}), hidden),
        our_recall(graph_of({**graph.links, Kind.FOLLOW: shown}), hidden),
        recall_of_scores(pagerank(shown).scores, shown, hidden),
        *(als_recall(shown, hidden, *setting) for setting in ALS_SETTINGS),
    ]


def print_recall(graphs: Path, first_seed: int) -> None:
    """Tuned ALS is the best of its settings for each graph, judged on the hidden follows."""
    print(f"Recall at {TOP}, mean of {SPLITS} splits")
    print(f"{'':12} follows  +interactions  top PageRank  ALS  tuned ALS  splits won")
    gains = []
    for name in FOLLOW_GRAPHS:
        graph = Inputs(graphs / name / "events.csv").graph()
        splits = np.array([recalls(graph, first_seed + split) for split in range(SPLITS)])
        ours, informed, ranked, *als = splits.mean(axis=0)
        won = (splits[:, 0] > splits[:, 3 + np.argmax(als)]).sum()
        print(f"{name:12}", *(f"{r:.3f}" for r in (ours, informed, ranked, als[0], max(als))), won)
        gains.append([ours / als[0], ours / max(als), informed / max(als)])
    plain, tuned, with_interactions = np.mean(gains, axis=0) - 1
    print(f"follows alone: {plain:+.1%} on ALS, {tuned:+.1%} on tuned ALS")
    print(f"with interactions: {with_interactions:+.1%} on tuned ALS")


def print_times() -> None:
    """From a snapshot to ten candidates with their reasons in words."""
    graph = planted().graph(Kind.FOLLOW)
    snapshot = build_snapshot(graph, Settings(), only=["pagerank"])

    def seconds(*rows: int, reasons: bool = True) -> float:
        started = time.perf_counter()
        personal(snapshot, np.array(rows, np.int32), TOP, reasons)
        return time.perf_counter() - started

    print(f"\n1M accounts, 10M edges. The first request, which learns: {seconds(0):.1f} s")
    links = graph.all_links
    busiest = np.concatenate([np.argsort(-links.sum(axis=axis))[:50] for axis in (0, 1)])
    for name, rows in ("1,000 accounts", np.arange(1, 1001)), ("the 100 busiest", busiest):
        times = np.percentile([seconds(row) for row in rows], [50, 99, 100]) * 1000
        print("{}: median {:.1f} ms, 99% {:.1f} ms, worst {:.1f} ms".format(name, *times))
    print(f"in bulk: {20_000 / seconds(*range(20_000), reasons=False):,.0f} accounts a second")


def main() -> None:
    """`recall` needs FLOCKWATCH_DATASETS."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["recall", "time"])
    parser.add_argument("--seed", type=int, default=100, help="of the first split")
    given = parser.parse_args()
    if given.only != "time":
        print_recall(Path(os.environ["FLOCKWATCH_DATASETS"]) / "graphs", given.seed)
    if given.only != "recall":
        print_times()


if __name__ == "__main__":
    main()
