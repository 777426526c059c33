"""From a reader's tables to batches and state."""

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from flockwatch.core.errors import InputError
from flockwatch.model.events.batch import Batch
from flockwatch.model.graph.build import build_graph
from flockwatch.model.graph.state import state_of_files
from flockwatch.pipeline.importing import Import
from flockwatch.readers import OpenedInput
from tests.support.events import event, graph_of_events, links_of

ACCOUNTS = st.sampled_from(["a", "A", "b", "c"])
ROWS = st.builds(event, st.sampled_from(["retweet", "follow", "unfollow"]), ACCOUNTS, ACCOUNTS)


def reading(*chunks):
    tables = (pl.DataFrame(rows).with_row_index("line", 1) for rows in chunks)
    return Import(OpenedInput("test", "events", [], tables), in_order=True)


@given(st.lists(st.lists(ROWS, min_size=1, max_size=6), min_size=1, max_size=3))
def test_a_file_in_memory_gives_the_graph_that_the_full_rules_give(chunks):
    graph = build_graph(state_of_files([list(reading(*chunks).unnumbered_batches())]))
    expected = graph_of_events([row for rows in chunks for row in rows])
    assert links_of(graph) == links_of(expected)
    assert graph.accounts.equals(expected.accounts)


def test_rejections_before_the_first_usable_row_are_kept():
    chunks = [event("like", "a", "b")], [event("like", "a", "c")], [event("reply", "a", "b")]
    whole = Batch.merged(list(reading(*chunks).batches()))
    assert (whole.events.height, whole.rejections.height) == (1, 2)


def test_nothing_is_kept_of_a_file_that_is_all_wrong():
    batches = reading([event("like", "a", "b")]).batches()
    assert next(batches).rejections.is_empty()
    with pytest.raises(InputError, match="no usable event"):
        next(batches)
