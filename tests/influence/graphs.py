import numpy as np
from hypothesis import strategies as st
from scipy.sparse import csr_array

from flockwatch.analyses.influence.network import Network
from flockwatch.core.settings.influence import InfluenceSettings

SIZE = 14
KEYS = np.random.default_rng(0).integers(0, 2**64, SIZE, np.uint64)
PAPER = [
    (11, 1),
    (8, 1),
    (8, 2),
    (9, 2),
    (2, 11),
    (3, 11),
    (6, 8),
    (12, 8),
    (10, 9),
    (2, 5),
    (5, 10),
]

accounts = st.integers(0, SIZE - 1)
pairs = st.tuples(accounts, accounts).filter(lambda pair: pair[0] != pair[1])
graphs = st.integers(0, 40).flatmap(
    lambda size: st.dictionaries(pairs, st.integers(1, 2), min_size=size, max_size=size)
)


def any_settings(rule):
    return st.builds(
        InfluenceSettings,
        level=st.integers(1, 7),
        top=st.sampled_from([25, 10, 50, 100, 0]),
        rank=st.sampled_from(["audience", "reach"]),
        rule=st.just(rule),
    )


def network_of(edges, keys=KEYS):
    ends = np.array(list(edges), np.int32).reshape(-1, 2).T
    weights = np.array(list(edges.values()), float)
    return Network.of(csr_array((weights, tuple(ends)), shape=(len(keys),) * 2), keys)


def random_graph(size, count, seed):
    """Edges to targets of very unequal fame, and keys."""
    random = np.random.default_rng(seed)
    sources, targets = random.integers(0, size, count), (size * random.random(count) ** 2)
    ends = zip(sources.tolist(), targets.astype(int).tolist(), strict=True)
    edges = {(source, target): 1 for source, target in ends if source != target}
    return edges, random.integers(0, 2**64, size, np.uint64)
