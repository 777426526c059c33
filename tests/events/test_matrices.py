"""The matrix of some links, against a dictionary."""

from collections import defaultdict

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from flockwatch.model.graph.matrices import link_matrix

ROWS = st.integers(0, 5)


@given(st.lists(st.tuples(ROWS, ROWS, st.sampled_from([0, 1, 1, 0.5, 7]))), st.booleans())
def test_repeated_links_merge_and_loops_and_zeros_are_left_out(links, greatest):
    weights = defaultdict(list)
    for source, target, weight in links:
        if source != target and weight:
            weights[source, target].append(weight)
    sources, targets, given_weights = np.array(links, float).reshape(-1, 3).T.copy()
    matrix = link_matrix(
        sources.astype(np.int32), targets.astype(np.int32), given_weights, 6, greatest
    )
    merge = max if greatest else sum
    assert dict(matrix.todok()) == {pair: merge(each) for pair, each in weights.items()}
    assert matrix.has_canonical_format
    assert given_weights.tolist() == [weight for *_, weight in links]
