"""From links of several kinds to ties, with each kind weighed by what it says about belonging."""

from collections.abc import Iterable

import numpy as np
from scipy.sparse import csr_array

from flockwatch.analyses.communities.adjacency import Adjacency, AdjacencyMatrix
from flockwatch.analyses.communities.block_model import BlockModel
from flockwatch.analyses.communities.core import MAX_ENTRIES, Core, best_connected
from flockwatch.analyses.communities.local_moving import clustered
from flockwatch.core.arrays import Float64s, Keys
from flockwatch.core.sparse import Matrix, follower_counts

# As a share of the strongest link: about that of one event beside a billion. So no link is lost.
_LIGHTEST = 1 / 30
_ROUNDS = 3  # of clustering and weighing in turn, by which the weights have all but settled
# A kind that says nothing keeps this share of the best one's weight, to place those who have no
# other link. It is a rough figure.
_LEAST_WORTH = 0.05


def strengths(links: Matrix) -> AdjacencyMatrix:
    """log(1 + weight) for each link, so that the hundredth retweet adds little."""
    weights = np.log1p(links.data, out=np.empty(links.nnz, np.float32), casting="same_kind")
    if 0 < (heaviest := links.data.max(initial=0)) < np.finfo(np.float32).eps:
        weights[:] = links.data / heaviest  # log(1 + w) is w here, and only proportions count
    np.maximum(weights, _LIGHTEST * weights.max(initial=0), out=weights)
    return csr_array((weights, links.indices, links.indptr), shape=links.shape)


def ties(kinds: Iterable[Matrix], worth: Iterable[float]) -> Adjacency:
    """The links of all kinds and both directions, added up."""
    layers = list(map(strengths, kinds))
    for layer, factor in zip(layers, worth, strict=True):
        layer.data *= factor
    return Adjacency.of(*layers)


def worth_of_kinds(kinds: list[Matrix], keys: Keys) -> Float64s:
    """The log of how much likelier each kind's links are inside a group than between groups.

    That is a layer's weight in the multilayer block model of Pamfil et al. (2019), "Relating
    modularity maximization and stochastic block models in multilayer networks". It is measured on
    edges that the groups were not fitted to. The best kind has 1.
    """
    worth = np.ones(len(kinds))
    if len(kinds) < 2:
        return worth
    degrees = np.sum([np.diff(links.indptr) + follower_counts(links) for links in kinds], axis=0)
    largest = max(kinds, key=lambda links: links.nnz)
    rows = best_connected(largest, degrees, keys, MAX_ENTRIES // 4 // len(kinds))
    kinds = [links[rows][:, rows] for links in kinds]
    layers = [ties([links], [1]) for links in kinds]
    for number in range(_ROUNDS):
        core = Core(rows, ties(kinds, worth), keys[rows])
        labels = clustered(core.draw(number), 1)
        unseen = core.held_out(number).matrix.sign()
        samples = (Adjacency.between_accounts(layer.matrix * unseen) for layer in layers)
        models = [BlockModel.fit(sample, labels) for sample in samples]
        worth = np.maximum([_log_contrast(model) for model in models], 0) + 1e-9
        worth = np.maximum(worth / worth.max(), _LEAST_WORTH)
    return worth


def _log_contrast(model: BlockModel) -> float:
    within = (model.internal.sum() + 1) / (model.expected.sum() + 1)
    return float(np.log(within / model.between_rate))
