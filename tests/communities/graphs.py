"""Small graphs for the tests."""

import numpy as np
from hypothesis import strategies as st

from benchmarks.graphs import graph_of, matrix_of
from flockwatch.analyses.communities.ties import ties
from flockwatch.model.events.kinds import Kind


@st.composite
def link_matrices(draw, most=14, weights=(1.0, 1.0, 2.0, 0.25, 300.0)):
    size = draw(st.integers(1, most))
    rows = st.integers(0, size - 1)
    links = draw(st.lists(st.tuples(rows, rows, st.sampled_from(weights)), max_size=4 * size))
    sources, targets, values = np.array(links).reshape(-1, 3).T
    return matrix_of(sources.astype(np.int32), targets.astype(np.int32), size, values)


@st.composite
def labelled_matrices(draw, least=-1):
    links = draw(link_matrices())
    size = links.shape[0]
    labels = draw(st.lists(st.integers(least, 3), min_size=size, max_size=size))
    return links, np.array(labels, np.int32)


def from_networkx(graph):
    rows = {node: row for row, node in enumerate(graph)}
    sources, targets = np.array([(rows[a], rows[b]) for a, b in graph.edges], np.int32).T
    return graph_of({Kind.FOLLOW: matrix_of(sources, targets, len(graph))})


def adjacency_of(links):
    return ties([links], [1])
