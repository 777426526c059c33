"""Messages give the same events and rejections, whatever the size of the parts."""

from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from flockwatch.model.events import messages
from flockwatch.model.events.batch import Batch
from flockwatch.model.events.messages import Message, admit, admit_in_parts
from tests.support.events import event, json_lines

_LINES = st.sampled_from([json_lines([event("retweet", "a", "b")]), b"bad", b""])


@settings(max_examples=30)
@given(st.lists(st.lists(_LINES, max_size=7), max_size=4))
def test_small_parts_equal_one_batch(bodies):
    sent = [Message(b"\n".join(body), "test", n, 10**15) for n, body in enumerate(bodies)]
    with patch.multiple(messages, _PART_LINES=3, _PART_BYTES=200):
        parts = list(admit_in_parts(sent))
    assert all(part.events.height + part.rejections.height <= 3 for part in parts)
    found, expected = Batch.merged(parts), admit(sent)
    assert found.events.equals(expected.events)
    assert found.rejections.drop("time").equals(expected.rejections.drop("time"))
