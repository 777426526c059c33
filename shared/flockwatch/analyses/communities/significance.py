"""Whether a graph has communities at all, which is judged against its own shuffles.

Every sparse graph can be cut into groups of high modularity; see Guimerà, Sales-Pardo and Amaral
(2004), "Modularity from fluctuations in random graphs and complex networks".
"""

from dataclasses import replace
from functools import partial, reduce

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import stdtrit

from flockwatch.analyses.communities.adjacency import Adjacency
from flockwatch.analyses.communities.block_model import BlockModel
from flockwatch.analyses.communities.core import MAX_ENTRIES, Core
from flockwatch.analyses.communities.local_moving import louvain
from flockwatch.core.arrays import Float32s, Int32s, Keys, kernel
from flockwatch.core.sparse import Matrix, binary
from flockwatch.core.threads import in_threads

_FALSE_ALARMS = 0.005  # the share of random graphs that may pass each of the two tests
# Modularity by which the graph must lead in any case, since a large graph's shuffles hardly differ.
_LEAST_LEAD = 0.01
_SHUFFLED_ENTRIES = MAX_ENTRIES // 4  # in all shuffles, if that makes three; a limit on the time
_SLOTS_AN_EDGE = 16  # in the table of the pairs that are taken, which then seldom coincide


def has_structure(core: Core, kinds: list[Matrix], found_before: bool = False) -> bool:
    """Whether Louvain reaches a modularity on the core that it would not reach on a shuffle.

    Of a large core, the best-connected part is tried first, as that is usually enough.
    """
    entries = core.adjacency.matrix.nnz
    if entries > 2 * _SHUFFLED_ENTRIES:
        inner = Core.of(
            core.adjacency, core.keys, core.adjacency.degrees > 0, _SHUFFLED_ENTRIES // 2
        )
        if has_structure(replace(inner, rows=core.rows[inner.rows]), kinds, found_before):
            return True
    return entries > 0 and _leads_its_shuffles(core, kinds, found_before)


def _leads_its_shuffles(core: Core, kinds: list[Matrix], found_before: bool) -> bool:
    """With the weights, or else without, as a few heavy edges can hide the rest."""
    shuffler, count = Shuffler(core, kinds), max(core.affordable(_SHUFFLED_ENTRIES), 3)
    graphs = [core.adjacency, *in_threads(shuffler.shuffled, range(1, count + 1))]

    def modularity(weighted: bool, graph: Adjacency) -> float:
        graph = graph if weighted else Adjacency.between_accounts(binary(graph.matrix))
        return BlockModel.fit(graph, louvain(graph, graph.null_weights)).modularity

    def leads(weighted: bool) -> bool:
        real, *chance = in_threads(partial(modularity, weighted), graphs)
        # Student's bound on one more shuffle. It is milder for structure that has been published.
        alarms = _FALSE_ALARMS * (2 if found_before else 1)
        bound = stdtrit(count - 1, 1 - alarms) * np.std(chance, ddof=1) * np.sqrt(1 + 1 / count)
        return bool(real - np.mean(chance) > max(bound, _LEAST_LEAD))

    weights_differ = bool((core.adjacency.matrix.data != 1).any())
    return leads(weighted=True) or (weights_differ and leads(weighted=False))


class Shuffler:
    """Swaps targets and weights among the edges that consist of the same kinds of link.

    So each account keeps its links of each kind, in and out, and mutual links stay mutual.
    """

    def __init__(self, core: Core, kinds: list[Matrix]) -> None:
        self._core, matrix = core, core.adjacency.matrix.sorted_indices()
        layers = [binary(links[core.rows][:, core.rows]) for links in kinds]
        outward = reduce(lambda codes, layer: 4 * codes + layer, layers)
        # A number for each edge's make-up, as seen from each end.
        here = csr_array(outward + 2 * outward.T).sorted_indices()
        there = here.T.tocsr().data
        sources, targets = here.tocoo().coords
        is_first = core.keys[sources] < core.keys[targets]
        once = np.flatnonzero((here.data < there) | ((here.data == there) & is_first))
        once = once[np.argsort(here.data[once], kind="stable")]
        self._strata = np.flatnonzero(np.diff(here.data[once], prepend=0, append=0)).astype(
            np.int32
        )
        self._sources, self._targets, self._weights = (
            sources[once],
            targets[once],
            matrix.data[once],
        )

    def shuffled(self, seed: int) -> Adjacency:
        """A graph without loops or double edges. A dense one takes more passes to mix."""
        core, targets, weights = self._core, self._targets.copy(), self._weights.copy()
        taken = np.zeros(1 << (_SLOTS_AN_EDGE * len(targets)).bit_length(), np.int8)
        edges = self._strata, self._sources, targets, weights
        _swap(*edges, core.keys, taken, core.affordable(_SHUFFLED_ENTRIES), seed)
        return Adjacency.of(csr_array((weights, (self._sources, targets)), (len(core.rows),) * 2))


@kernel
def _slot(keys: Keys, taken: NDArray[np.int8], one: int, other: int) -> int:
    return int(np.int64((keys[one] * keys[other]) >> np.uint64(32)) & (len(taken) - 1))


@kernel
def _swap(
    strata: Int32s,
    sources: Int32s,
    targets: Int32s,
    weights: Float32s,
    keys: Keys,
    taken: NDArray[np.int8],
    passes: int,
    seed: int,
) -> None:
    """Double edge swaps. `taken` counts the edges by a hash of their ends."""
    np.random.seed(seed)  # Numba's generator belongs to the thread
    for edge in range(len(sources)):
        taken[_slot(keys, taken, sources[edge], targets[edge])] += 1
    for stratum in range(len(strata) - 1):
        first, end = strata[stratum], strata[stratum + 1]
        np.random.shuffle(weights[first:end])
        for _ in range(passes):
            for edge in range(first, end):
                partner = np.random.randint(first, end)
                a, b, c, d = sources[edge], targets[edge], sources[partner], targets[partner]
                one, other = _slot(keys, taken, a, d), _slot(keys, taken, c, b)
                if a != d and c != b and not taken[one] and not taken[other]:
                    taken[_slot(keys, taken, a, b)] -= 1
                    taken[_slot(keys, taken, c, d)] -= 1
                    taken[one] += 1
                    taken[other] += 1
                    targets[edge], targets[partner] = d, b
