"""Damaged files give events, rejected rows or our own error.

Set FLOCKWATCH_FUZZ_EXAMPLES for a longer run.
"""

import contextlib
import os
import re
from datetime import timedelta

import polars as pl
from hypothesis import given, settings
from hypothesis import strategies as st

from flockwatch.core.errors import FlockwatchError
from flockwatch.readers import ReadOptions, read_table
from tests.readers.json_samples import FILES
from tests.readers.reading import Reading
from tests.readers.samples import EVERY_FORMAT

SAMPLES = EVERY_FORMAT | {name: text.encode() for name, text in FILES.items()}
EXAMPLES = int(os.environ.get("FLOCKWATCH_FUZZ_EXAMPLES", "300"))
SPLINTERS = [
    *b'" , ; { } [ ] < > \\ # null true -1 1e999 1.5 {} [] "" [null] "\\ud800" 01/02/03 NA'.split(),
    *(b"", b" ", b"\n", b"\r", b"\t", b"\0", b"\xff", b"\xef\xbb\xbf", b"9" * 400, b"[" * 2000),
    *(b"source", b"profile", b"undirected", "٣".encode(), b'{"a":' * 2000),
]
OPTIONS = st.fixed_dictionaries(
    {"account": st.just("me")},
    optional={
        "type": st.sampled_from(["follow", "profile"]),
        "reverse": st.booleans(),
        "day_first": st.booleans(),
    },
) | st.dictionaries(
    st.sampled_from(
        [
            "source_column",
            "target_column",
            "time_column",
            "weight_column",
            "author_column",
            "text_column",
        ]
    ),
    st.sampled_from(["1", "2", "3", "text"]),
    max_size=2,
)


@st.composite
def damaged(draw):
    """A sample with some of its words, strings or marks replaced."""
    content = SAMPLES[draw(st.sampled_from(list(SAMPLES)))]
    pieces = re.findall(rb'"[\w :.@/-]*"|\w+|.', content, re.DOTALL)
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(pieces)))
        gone = draw(st.sampled_from([0, 1, 1, 1, 5, len(pieces)]))
        pieces[at : at + gone] = [draw(st.sampled_from(SPLINTERS) | st.binary(max_size=4))]
    return b"".join(pieces)


@settings(max_examples=EXAMPLES)
@given(damaged() | damaged() | st.lists(st.sampled_from(SPLINTERS)).map(b"".join), OPTIONS)
def test_damaged_files_raise_only_our_errors(read, content, options):
    with contextlib.suppress(FlockwatchError):
        assert all(line >= 1 for line in read(content, **options).column("line"))


CELLS = [
    st.none(),
    st.booleans(),
    st.floats(),
    st.integers(-(2**63), 2**63 - 1),
    st.datetimes(),
    st.times(),
    st.timedeltas(timedelta(0), timedelta(9)),
    st.binary(max_size=3),
    st.lists(st.integers(0, 9), max_size=2),
    st.fixed_dictionaries({"a": st.booleans()}),
    st.sampled_from(["a", "", "profile", "Undirected", "1,5", "13:00", "1 May 2024"]),
]
NAMES = ["source", "target", "type", "time", "date", "weight", "id", "text", "handle", "bio", "0"]
COLUMN = st.sampled_from(CELLS).flatmap(lambda cell: st.lists(cell, min_size=2, max_size=2))


@settings(max_examples=EXAMPLES // 3)
@given(st.dictionaries(st.sampled_from(NAMES), COLUMN, max_size=5), st.booleans())
def test_any_data_frame_raises_only_our_errors(columns, with_ends):
    ends = {"source": ["a", "b"], "target": ["b", "c"]} if with_ends else {}
    with contextlib.suppress(FlockwatchError):
        reading = Reading(read_table(pl.DataFrame(ends | columns, strict=False), ReadOptions()))
        assert {*reading.column("line"), *reading.rejected} <= {1, 2}
