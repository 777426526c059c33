"""Seeded graphs with known groups, for benchmarks and tests."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from flockwatch.core.arrays import Float64s, Int32s
from flockwatch.core.sparse import Matrix
from flockwatch.model.events.kinds import LINKS, Kind
from flockwatch.model.graph.graph import Graph


@dataclass(frozen=True)
class Planted:
    """Directed edges, some repeated, and the model that they were drawn from."""

    sources: Int32s
    targets: Int32s
    groups: Int32s  # of each account
    activity: Float64s  # how likely each account is to be a source
    appeal: Float64s  # and to be a target
    mixing: float  # the share of edges whose target is drawn from all accounts

    def matrix(self) -> Matrix:
        """The edges as counts."""
        return matrix_of(self.sources, self.targets, len(self.groups))

    def graph(self, kind: Kind = Kind.RETWEET) -> Graph:
        """The edges as links of one kind."""
        return graph_of({kind: self.matrix()})

    def redrawn(self, share: float, seed: int = 1) -> Planted:
        """A share of the edges replaced by new ones from the same model."""
        random = np.random.default_rng(seed)
        count = len(self.sources)
        chosen = random.choice(count, round(share * count), replace=False)
        sources, targets = self.sources.copy(), self.targets.copy()
        sources[chosen], targets[chosen] = self.draw(len(chosen), random)
        return replace(self, sources=sources, targets=targets)

    def draw(self, count: int, random: np.random.Generator) -> tuple[Int32s, Int32s]:
        """The sources and targets of new edges."""
        sources = np.repeat(
            np.arange(len(self.groups), dtype=np.int32),
            random.multinomial(count, self.activity / self.activity.sum()),
        )
        # Each group owns a stretch of a line, and each account a part as long as its appeal.
        order = np.argsort(self.groups, kind="stable").astype(np.int32)
        ends = np.cumsum(self.appeal[order])
        lengths = np.bincount(self.groups, self.appeal)
        own, anywhere = self.groups[sources], random.random(count) < self.mixing
        points = np.where(anywhere, 0, (np.cumsum(lengths) - lengths)[own])
        points += random.random(count) * np.where(anywhere, ends[-1], lengths[own])
        targets = order[np.searchsorted(ends[:-1], points)]
        shuffled = random.permutation(count)
        return sources[shuffled], targets[shuffled]


def planted(
    accounts: int = 1_000_000,
    edges: int = 10_000_000,
    groups: int = 200,
    mixing: float = 0.25,
    skew: float = 0.8,
    seed: int = 0,
) -> Planted:
    """Groups whose sizes fall as rank ** -skew, with heavy-tailed degrees, in shuffled rows."""
    random = np.random.default_rng(seed)
    sizes = np.arange(1, groups + 1, dtype=np.float64) ** -skew
    membership = random.choice(groups, accounts, p=sizes / sizes.sum()).astype(np.int32)
    activity, appeal = 1 + random.pareto(2.0, accounts), 1 + random.pareto(1.5, accounts)
    none = np.empty(0, np.int32)
    model = Planted(none, none, membership, activity, appeal, mixing)
    sources, targets = model.draw(edges, random)
    return replace(model, sources=sources, targets=targets)


def merging_and_splitting(
    accounts: int = 4000, edges: int = 40_000, groups: int = 10, steps: int = 8, seed: int = 0
) -> Iterator[Planted]:
    """A window over a stream: groups 1 and 2 merge, and later group 0 splits in two.

    Each step replaces the oldest edges, and `steps` steps replace them all.
    """
    window, random = planted(accounts, edges, groups, seed=seed), np.random.default_rng(seed + 1)
    merged = np.where(window.groups == 2, 1, window.groups).astype(np.int32)
    split = np.where((merged == 0) & (random.random(accounts) < 0.4), 2, merged).astype(np.int32)
    yield window
    for membership in window.groups, merged, split:
        window = replace(window, groups=membership)
        for _ in range(steps):
            sources, targets = window.draw(edges // steps, random)
            window = replace(
                window,
                sources=np.append(window.sources[len(sources) :], sources),
                targets=np.append(window.targets[len(targets) :], targets),
            )
            yield window


def rewired(graph: Graph, share: float, seed: int = 0) -> Graph:
    """A share of each kind's links with other targets, drawn from all of that kind's targets."""
    random, links = np.random.default_rng(seed), {}
    for kind, matrix in graph.links.items():
        entries = matrix.tocoo()
        targets, chosen = entries.col.copy(), random.random(matrix.nnz) < share
        targets[chosen] = random.choice(entries.col, int(chosen.sum()))
        links[kind] = matrix_of(entries.row, targets, graph.size, entries.data)
    return replace(graph, links=links)


def shuffled(graph: Graph, seed: int = 0) -> Graph:
    """Each kind's targets in a random order, so that every account keeps its degrees."""
    random, links = np.random.default_rng(seed), {}
    for kind, matrix in graph.links.items():
        entries = matrix.tocoo()
        links[kind] = matrix_of(
            entries.row, random.permutation(entries.col), graph.size, entries.data
        )
    return replace(graph, links=links)


def matrix_of(
    sources: Int32s, targets: Int32s, size: int, weights: Float64s | None = None
) -> Matrix:
    """Edge arrays as a graph's matrix: repeats add up, and self-links are dropped."""
    values = (sources != targets) * (1.0 if weights is None else weights)
    matrix = csr_array((values, (sources, targets)), shape=(size, size))
    matrix.eliminate_zeros()
    return matrix


def graph_of(links: dict[Kind, Matrix]) -> Graph:
    """A graph without profiles or texts, whose accounts are named by their padded rows."""
    size = next(iter(links.values())).shape[0]
    row, nothing = pl.int_range(size), pl.lit(None, pl.String)
    accounts = pl.select(key=row.cast(pl.UInt64)).with_columns(
        network=pl.lit(""),
        account=row.cast(pl.String).str.zfill(len(str(size))),
        handle=nothing,
        name=nothing,
    )
    return Graph(
        accounts,
        {kind: links.get(kind, csr_array((size, size))) for kind in LINKS},
        profiles=pl.DataFrame(schema={"row": pl.Int32}),
        texts=pl.DataFrame(schema={"row": pl.Int32, "text": pl.String}),
    )
