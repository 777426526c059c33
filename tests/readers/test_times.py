"""The times that an event may have."""

import polars as pl
from hypothesis import given, settings
from hypothesis import strategies as st

from flockwatch.model.events.times import parse_times
from tests.readers.reading import micros

NOON = micros(2024, 5, 13, 12)
TIMES = {
    "2024-05-13T12:00:00.000001Z": NOON + 1,
    "2024-05-13 14:00:00+02:00": NOON,
    "2024-05-13T12:00": NOON,
    "2024-05-13": micros(2024, 5, 13),
    "Mon May 13 12:00:00 +0000 2024": NOON,
    "0001-01-01T00:00:00Z": micros(1, 1, 1),
    "9999-12-31T00:00:00Z": micros(9999, 12, 31),
    **{str(NOON * 1000 // 1000**power): NOON for power in range(4)},
    **dict.fromkeys(["13-05-24", "2024-02-30", "soon", "1e99", "nan", None]),
}


@settings(max_examples=60)
@given(st.lists(st.sampled_from(list(TIMES)), max_size=5))
def test_a_time_does_not_depend_on_its_neighbours(texts):
    assert parse_times(pl.Series(texts, dtype=pl.String)).to_list() == [TIMES[t] for t in texts]
