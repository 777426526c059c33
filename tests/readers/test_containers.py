"""JSON layouts, pipes, refusals and limits."""

import gzip
import io
import json
import os
import subprocess
import sys
import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flockwatch.core.errors import InputError, LimitError
from flockwatch.readers import ReadOptions, read_file
from flockwatch.readers.records import object_records
from flockwatch.readers.stream import at_most
from tests.readers import samples
from tests.readers.reading import Reading

EVENTS = [{"type": "reply", "source": "a", "target": str(n), "text": '}"{\\'} for n in range(30)]


@pytest.mark.usefixtures("small_blocks")
@pytest.mark.parametrize(
    "content",
    [
        samples.lines(*EVENTS),
        "\ufeff" + samples.lines(*EVENTS).replace("\n", "\r\n\r\n"),
        json.dumps(EVENTS),
        json.dumps(EVENTS, indent=2),
        json.dumps({"events": EVENTS}),
        "".join(json.dumps(event, indent=0) for event in EVENTS),
        samples.lines(EVENTS[:10], EVENTS[10:]),
        samples.lines(*EVENTS).encode("utf-16"),
    ],
    ids=["lines", "Windows", "array", "indented", "wrapped", "joined", "pages", "PowerShell"],
)
def test_json_layouts(read, content):
    reading = read(content)
    assert reading.column("target") == [event["target"] for event in EVENTS]
    assert not reading.rejected


def test_broken_json_costs_only_its_record(read):
    event = json.dumps(EVENTS[0]).encode()
    reading = read(b'cut"}\n%b\n{"type": "\xff"}\n%b\n{"type"' % (event, event))
    assert (reading.column("line"), list(reading.rejected)) == ([2, 4], [1, 3, 5])
    reading = read(b'[%b,\n5,\n%b,\n{"type"' % (event, event))
    assert (reading.column("line"), list(reading.rejected)) == ([1, 3], [2, 4])


_KEYS = st.text('{}[]"\\,\na', max_size=4)
_VALUES = st.recursive(
    _KEYS | st.none(), lambda inner: st.lists(inner) | st.dictionaries(_KEYS, inner), max_leaves=6
)


@settings(max_examples=60)
@given(st.lists(st.dictionaries(_KEYS, _VALUES, max_size=3), max_size=4), st.integers(1, 30))
def test_an_array_splits_alike_wherever_the_blocks_end(objects, size):
    text = json.dumps(objects, indent=1).encode()
    batches = object_records(text[at : at + size] for at in range(0, len(text), size))
    assert [json.loads(record) for batch in batches for record in batch.texts] == objects


@pytest.mark.parametrize("name", samples.EVERY_FORMAT)
def test_every_format_reads_alike_when_compressed_and_piped(read, tmp_path, name):
    content, pipe = samples.EVERY_FORMAT[name], tmp_path / "pipe.csv"
    os.mkfifo(pipe)
    writer = threading.Thread(target=pipe.write_bytes, args=[gzip.compress(content)])
    writer.start()
    piped = Reading(read_file(pipe, ReadOptions(account="me")))
    writer.join()
    assert piped.events
    assert piped.events == read(content, account="me").events


@given(st.lists(st.sampled_from([b"\n", b"ab\n"]), min_size=1, max_size=12), st.integers(1, 5))
def test_blocks_are_cut_into_runs_of_lines(lines, most):
    runs = [(7 + at, b"".join(lines[at : at + most])) for at in range(0, len(lines), most)]
    assert list(at_most([(7, b"".join(lines))], most)) == runs


def test_standard_input():
    code = (
        "from pathlib import Path; from flockwatch.readers import *; "
        "print(next(read_file(Path('-'), ReadOptions()).tables)['target'][0])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], input=b"a,b\n").strip() == b"b"


def test_progress_ends_at_the_size_of_the_file(tmp_path, small_blocks):
    path, calls = tmp_path / "edges", []
    size = path.write_bytes((b"a" * 200 + b",b\n") * (io.DEFAULT_BUFFER_SIZE // 100))
    list(read_file(path, ReadOptions(), lambda *call: calls.append(call)).tables)
    assert calls[0][1] < size
    assert calls[-1] == ("Reading edges", size, size)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        ("handle,name\n", "no rows"),
        (samples.JETSTREAM_V1.splitlines()[5], "no events; passed over likes"),
        ("one\ntwo\n", "one cell"),
        (bytes(range(1, 256)), "nor text"),
        ('{"name": "x"}', "'name'.*no known format"),
        ('{"type": "reply",\n"source": }', "line 1"),
        ("<!DOCTYPE html><html></html>", "neither GEXF nor GraphML"),
        (samples.GEXF[:-9], "line 9"),
        (b"\xd0\xcf\x11\xe0", "xlsx or CSV"),
        (gzip.compress(b"a,b\n" * 99)[:-9], "cut short"),
        (samples.EVERY_FORMAT["xlsx"][:-30], "cut short"),
        (samples.EVERY_FORMAT["Parquet"][:-9], "cut short"),
        (samples.zipped({"a.csv": "a,b", "b.csv": "a,b"}), "2 files"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "bytes",
)
def test_a_refusal_names_the_file_and_the_cause(read, content, cause):
    with pytest.raises(InputError, match=f"input: .*{cause}"):
        read(content)


def test_a_missing_file_a_folder_and_a_wrong_option(read, tmp_path):
    with pytest.raises(InputError, match="absent: No such file"):
        read_file(tmp_path / "absent", ReadOptions())
    with pytest.raises(InputError, match="folder"):
        read_file(tmp_path, ReadOptions())
    with pytest.raises(InputError, match="no column is called 'when'; the columns are 'from'"):
        read("from,to\na,b\n", time_column="when")
    with pytest.raises(InputError, match="--type 'like'"):
        read("a,b\n", type="like")


ENTITIES = '<!DOCTYPE gexf [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]>'


@pytest.mark.parametrize(
    ("content", "limit"),
    [
        (gzip.compress(b"a,b\n" * 100_000), "200 times"),
        (samples.zipped({"a.csv": "a,b\n" * 100_000}), "200 times"),
        (samples.zipped({"a.zip": samples.zipped({"a.csv": "a,b"})}), "within a zip"),
        ("a,b\n" + "x" * 9000, "line 2 starts a record"),
        ('[{"type": "' + "x" * 9000, "line 1 starts a record"),
        ('<gexf><graph id="' + "x" * 9000, "line 1 starts a record"),
        (ENTITIES + "<gexf>&b;</gexf>", "entities"),
        ("<gexf>" + "<a>" * 200, "100 levels deep"),
        ("from,to" + "," * 2001 + "\n", "2,000 columns"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "bytes",
)
def test_limits(read, monkeypatch, content, limit):
    for name in ("BLOCK_BYTES", "MAX_RECORD_BYTES", "ALWAYS_ALLOWED_BYTES"):
        monkeypatch.setattr(f"flockwatch.readers.stream.{name}", 4000)
    with pytest.raises(LimitError, match=limit):
        read(content)


def test_a_workbook_with_entities_is_refused(read):
    with pytest.raises(InputError, match="EntitiesForbidden"):
        read(samples.zipped({"[Content_Types].xml": ENTITIES + "<Types>&b;</Types>"}))
