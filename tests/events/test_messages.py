import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flockwatch.model.events.batch import Batch
from flockwatch.model.events.jsonlines import decode_lines, encode_lines
from flockwatch.model.events.messages import Message, admit, in_portions
from flockwatch.model.events.validate import validate
from tests.support.events import event, json_lines

GOOD = event("retweet", "a", "b")


def admitted(*bodies):
    return admit([Message(body, "topic[0]", offset, 10**15) for offset, body in enumerate(bodies)])


@pytest.mark.parametrize(
    ("body", "count"),
    [
        (json.dumps(GOOD), 1),
        (json.dumps(GOOD, indent=2), 1),
        (json.dumps([GOOD, GOOD]), 2),
        (json.dumps([GOOD, GOOD], indent=2), 2),
        (f"\ufeff{json.dumps(GOOD)}\r\n\r\n{json.dumps(GOOD)}\r\n", 2),
        ("", 0),
    ],
)
def test_the_shapes_of_a_message(body, count):
    batch = admitted(body.encode())
    assert (batch.events.height, batch.rejections.height) == (count, 0)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (b"{oops", "not a JSON event"),
        (b"7", "not a JSON event"),
        (b'{"type": "post", "source": "\xff"}', "UTF-8"),
        (b'{"x":' + b"[" * 900_000, "nested too deeply"),
        (b'{"x":"' + b"y" * 1_000_000 + b'"}', "longer than 1,000,000 bytes"),
        (event("like", "a", "b"), "type 'like' is not one of"),
        (event("retweet", " ", "b"), "no source"),
        (event("follow", "a"), "no target"),
        (event("delete", "a"), "a delete needs an id"),
        (event("reply", "a", "b", time="yesterday"), "time 'yesterday'"),
        (event("reply", "a", "b", weight=-1), "weight '-1'"),
        (event("reply", "a" * 513, "b"), "longer than 512 bytes"),
        (event("reply", "9.06E+17", "b"), "a spreadsheet rounded"),
        (event("reply", "9.06e17", "b"), "a spreadsheet rounded"),
        (event("follow", "a", "b", time="9999-01-01"), "over a day in the future"),
        (event("reply", 9.06e17, "b"), "a spreadsheet rounded"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_costs_only_itself(line, reason):
    good = json_lines([GOOD])
    bad = line if isinstance(line, bytes) else json_lines([line])
    batch = admitted(good, b"\n".join([good, bad, good]))
    assert batch.events.height == 3
    ((origin, number, why),) = batch.rejections.select("origin", "line", "reason").rows()
    assert (origin, number) == ("topic[0]@1", 2)
    assert reason in why


_FIELDS = ["source", "target", "time", "id", "weight", "text", "network", "handle", "occurrence"]
_VALUES = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8)
_EVENTS = st.fixed_dictionaries(
    {"type": st.sampled_from(["retweet", "profile", "delete", "erase", "post"])},
    optional=dict.fromkeys(_FIELDS, _VALUES),
)


@settings(max_examples=100)
@given(st.lists(_EVENTS, min_size=1, max_size=8))
def test_every_line_is_accepted_or_rejected(events):
    batch = Batch.decode(admitted(json_lines(events)).encode())
    assert batch.events.height + batch.rejections.height == len(events)


def test_printed_events_read_back_the_same():
    events = [
        event("quote", 'a"}', "ü\n🐦", time="2026-05-01T12:00:00.25Z", id=7, weight=0.5, text="{}"),
        event("profile", "a", network="x", name="A", links=["one", "two"]),
        event("profile", "b"),
    ]
    first = validate(decode_lines(json_lines(events).splitlines())).events
    again = validate(decode_lines([line.encode() for line in encode_lines(first)])).events
    assert first.height == 3
    assert again.equals(first)


@given(st.lists(st.binary(max_size=30), max_size=20))
def test_portions_keep_every_message_in_order_and_stay_small(bodies):
    messages = [Message(body, "test", offset, 0) for offset, body in enumerate(bodies)]
    portions = in_portions(messages, 16)
    assert [message for portion in portions for message in portion] == messages
    assert all(portion and sum(len(m.body) for m in portion[1:]) < 16 for portion in portions)
