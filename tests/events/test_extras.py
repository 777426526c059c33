"""`ref`, `urls` and `attributes`, from every way in to the settled state."""

import json
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import polars as pl
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import flockwatch
from flockwatch.core.settings import Settings
from flockwatch.model.events.batch import EVENT_SCHEMA, Batch
from flockwatch.model.events.fields import BASIC, EXTRAS
from flockwatch.model.events.identity import identities
from flockwatch.model.events.messages import Message, admit
from flockwatch.model.events.profile import PROFILE_FIELDS
from flockwatch.model.events.times import NO_TIME
from flockwatch.model.format.blocks import pack, unpack
from flockwatch.model.graph.state import state_of
from flockwatch.pipeline.importing import Import
from flockwatch.pipeline.live.deduplicator import Deduplicator
from flockwatch.readers import OpenedInput
from flockwatch.store.compaction import compact
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.sqlite import SqliteStore
from flockwatch_services.cli import main
from flockwatch_services.runtime.transport.records import Record, decode_records
from tests.support.events import event, imported, json_lines, streamed
from tests.support.processes import environment
from tests.support.reference import START
from tests.support.servers import ROOT

NAMES = ("ref", "urls", "attributes")
URLS = ['https://a.example/?q="ü"', "https://b.example"]
QUOTE = event("quote", "ann", "bob", id="1", time=START, ref="post-7", urls=URLS)
PROFILE = event("profile", "ann", time=START, handle="annie", attributes={"party": "A", "age": 41})
PLAIN = event("follow", "bob", "cy", time=START)
STORED = [
    ("post-7", "\n".join(URLS), None),
    (None, None, None),
    (None, None, '{"age":41,"party":"A"}'),
]


def extras(events):
    lines = events.sort("kind").to_dicts()
    return [tuple(map(line.get, NAMES)) for line in lines]


def settled(*batches):
    return state_of(batches, NO_TIME).events


def without_extras(item):
    return {name: value for name, value in item.items() if name not in NAMES}


def test_they_pass_through_kafka_the_log_and_compaction(tmp_path):
    values = [streamed([e]).encode() for e in (PLAIN, QUOTE, PROFILE)]
    batch, reached = decode_records([Record(0, at, value) for at, value in enumerate(values)])
    with closing(SqliteStore(tmp_path)) as store:
        matrix = MatrixStore(store)
        live = Deduplicator(matrix.read(), Settings())
        matrix.write(batch, reached)
        live.apply(batch, reached)
        assert extras(matrix.read().state().events) == STORED
        assert compact(store)
        assert extras(matrix.read().state().events) == STORED
        assert live.events == Deduplicator(matrix.read(), Settings()).events == 3


def test_the_events_command_prints_them_as_they_came(tmp_path):
    (tmp_path / "in.jsonl").write_bytes(json_lines([QUOTE, PLAIN, PROFILE]))
    printed = CliRunner().invoke(main, ["events", str(tmp_path / "in.jsonl")]).stdout
    assert [[json.loads(line).get(name) for name in NAMES] for line in printed.splitlines()] == [
        [item.get(name) for name in NAMES] for item in (QUOTE, PLAIN, PROFILE)
    ]


@pytest.mark.parametrize(
    ("columns", "first", "second"),
    [
        ({"ref": [7, 8]}, ("7", None, None), None),
        ({"ref": [" 7 ", None], "urls": [[" a ", "", "b"], []]}, ("7", "a\nb", None), None),
        ({"urls": ["a\r\n\nb\n", None]}, (None, "a\nb", None), None),
        ({"attributes": [None, {"z": 1, "a": "x", "n": None}]}, None, '{"a":"x","z":1}'),
        ({"attributes": ['{"a": 1}', '{"z": 1, "a": true}']}, None, '{"a":true,"z":1}'),
        ({"ref": [0.5, 1.5], "urls": [[1], [2]], "attributes": ["{", "[]"]}, None, None),
        ({"ref": [None, None], "urls": [None, None], "attributes": [None, None]}, None, None),
    ],
)
def test_a_reader_may_give_them_in_its_raw_table(columns, first, second):
    raw = pl.DataFrame({"line": [1, 2], "type": ["post", "profile"], "source": "a", **columns})
    (batch,) = Import(OpenedInput("test", "events", [], iter([raw]))).batches()
    assert extras(batch.events) == [first or (None, None, None), (None, None, second)]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("type", ["post", "profile"])
def test_an_unusable_value_counts_as_none_and_the_event_is_accepted(type, name):
    long = b'"%s"' % (b"x" * 100_001)
    values = [b'[{"url": "a"}]', b'{"a": {"b": 1}}', b"true", b"1.5", b"1e999", b"null", b"[]"]
    values += [b"{}", b'" "', b'"\xff"', b'["a", 1]', long, b"[%s]" % long, b'{"a": %s}' % long]
    start = json.dumps({"type": type, "source": "a"}).encode()[:-1]
    body = b"\n".join(b'%s, "%s": %s}' % (start, name.encode(), value) for value in values)
    batch = admit([Message(body, "test", 0, 10**15)])
    assert (batch.events.height, batch.events.schema) == (len(values), EVENT_SCHEMA)


def test_only_the_kinds_that_declare_them_keep_them():
    everything = {"id": "1", "ref": "7", "urls": "a", "attributes": {"a": 1}}
    kinds = "retweet", "follow", "post", "profile", "delete", "erase"
    stored = extras(imported([event(kind, "a", "b", **everything) for kind in kinds]).events)
    posted, none = ("7", "a", None), (None, None, None)
    assert stored == [posted, none, posted, (None, None, '{"a":1}'), none, none]


@pytest.mark.parametrize("batch_of", [streamed, imported])
def test_they_are_no_part_of_an_identity_and_a_repeat_adds_them(batch_of):
    events = [QUOTE | {"id": None}, PLAIN, PROFILE | {"id": "2"}]
    rich, bare = batch_of(events), batch_of(list(map(without_extras, events)))
    assert identities(rich.events).tolist() == identities(bare.events).tolist()
    assert extras(settled(bare, rich)) == extras(settled(rich, bare)) == STORED


def test_a_rejected_row_keeps_them_and_counts_once_with_or_without():
    bad = QUOTE | {"type": "like"}
    rich, bare = (imported([PLAIN, row]).rejections for row in (bad, without_extras(bad)))
    assert rich["identity"].to_list() == bare["identity"].to_list()
    assert json.loads(rich["content"].item()) == json.loads(bare["content"].item()) | {
        "ref": "post-7",
        "urls": URLS,
    }


_REPEATS = st.fixed_dictionaries(
    {"type": st.sampled_from(["post", "profile"]), "source": st.just("a"), "id": st.just("1")},
    optional={
        "ref": st.sampled_from("xy"),
        "urls": st.lists(st.sampled_from("uv"), max_size=2),
        "attributes": st.dictionaries(st.sampled_from("kl"), st.booleans()),
    },
)


@settings(max_examples=40)
@given(st.lists(_REPEATS, min_size=2, max_size=6), st.data())
def test_repeats_that_differ_in_them_settle_the_same_in_any_order(events, data):
    so_far = Batch()
    for item in data.draw(st.permutations(events)):
        so_far = Batch.decode(Batch(settled(so_far, imported([item]))).encode())
    assert extras(so_far.events) == extras(settled(imported(events)))


@pytest.mark.parametrize(
    ("removal", "gone"),
    [
        (event("delete", "ann", id="1", time=START), [b"post-7", b"a.example", b"her words"]),
        (event("erase", "ann"), [b"post-7", b"a.example", b"her words", b"party"]),
    ],
)
def test_a_delete_or_an_erasure_leaves_none_of_their_bytes(removal, gone):
    others = [QUOTE | {"id": "2", "source": "dee", "ref": "other-ref", "urls": ["other-url"]}]
    others += [PROFILE | {"source": "dee", "handle": "d", "attributes": {"other-column": 1}}]
    events = settled(streamed([QUOTE | {"text": "her words"}, PROFILE, *others, removal]))
    block = pack({"events": events}, compression="uncompressed")
    assert [text for text in gone if text in block] == []
    assert all(text in block for text in (b"other-ref", b"other-url", b"other-column"))


def test_events_without_them_have_no_column_for_them():
    assert streamed([PLAIN]).events.schema == EVENT_SCHEMA
    mixed = streamed([QUOTE, PLAIN])
    block = mixed.with_events(mixed.events[1:]).encode()
    assert unpack(block).tables["events"].schema == EVENT_SCHEMA
    assert extras(Batch.decode(block).events) == [(None, None, None)]


_WITH_A_NEW_KIND_AND_FIELD = """
import sys
from flockwatch.model.events.batch import Batch
from flockwatch.model.events.jsonlines import decode_lines, encode_lines
from flockwatch.model.events.validate import validate
from flockwatch.model.graph.build import build_graph
from flockwatch.model.graph.matrices import links_of_table, links_table
from flockwatch.model.graph.state import state_of
from tests.support.events import event, imported, json_lines, links_of

events = [event("boost", "a", "b", id=n, language=f"l{n}") for n in range(2)]
checked = validate(decode_lines(json_lines(events).splitlines()))
assert '"language":"l0"' in encode_lines(checked.events)[0]
blocks = [sys.stdin.buffer.read(), imported([*events, event("delete", "a", id=0)]).encode()]
state = state_of(list(map(Batch.decode, blocks)), 0)
assert state.events["language"].drop_nulls().to_list() == ["l1"]
graph = build_graph(state)
assert links_of(graph) == {("boost", "a", "b"): 1, ("follow", "bob", "cy"): 1}
assert links_of_table(links_table(graph.links), graph.size)[13].nnz == 1
"""


def test_a_new_kind_and_a_new_field_take_one_line_each(tmp_path):
    copy = shutil.copytree(Path(flockwatch.__file__).parent, tmp_path / "flockwatch")
    for file, before, line in [
        ("kinds.py", "\n    def __new__", "    BOOST = 13, _INTERACTION\n"),
        ("fields.py", ")\n\nBASIC", '    _extra("language", Shape.TEXT, 35, POSTED),\n'),
    ]:
        path = copy / "model/events" / file
        path.write_text(path.read_text().replace(before, line + before))
    done = subprocess.run(
        [sys.executable, "-c", _WITH_A_NEW_KIND_AND_FIELD],
        input=imported([PLAIN]).encode(),
        env=environment({"PYTHONPATH": f"{tmp_path}:{ROOT}"}),
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr.decode()


def test_no_extra_has_the_name_of_another_field_or_column():
    taken = {*EVENT_SCHEMA, *PROFILE_FIELDS, *(field.name for field in BASIC), "line"}
    assert len({field.name for field in EXTRAS} - taken) == len(EXTRAS)
