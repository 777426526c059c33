"""Events for tests, written as dictionaries."""

import json

import msgspec

from flockwatch.model.events.jsonlines import decode_lines
from flockwatch.model.events.messages import Message, admit
from flockwatch.model.events.times import NO_TIME, now
from flockwatch.model.events.window import QUORUM
from flockwatch.model.graph.build import build_graph
from flockwatch.model.graph.state import state_of
from flockwatch.pipeline.importing import Import
from flockwatch.readers import OpenedInput


def event(type, source, target=None, **fields):
    return {"type": type, "source": source, "target": target, **fields}


def crowd(time):
    """Enough posts to move the watermark to their time."""
    return [event("post", "crowd", id=f"{time} {n}", time=time) for n in range(QUORUM)]


def json_lines(events):
    return b"\n".join(json.dumps(item).encode() for item in events)


def streamed(events, offset=0, entered=None):
    """The batch of one streamed message."""
    return admit([Message(json_lines(events), "test", offset, entered or now())])


def imported(events):
    """The batch of one file."""
    raw = decode_lines(json_lines(events).splitlines())
    (batch,) = Import(OpenedInput("test", "events", [], iter([raw]))).batches()
    return batch


def in_format_1(block):
    parts = msgspec.msgpack.decode(block)
    meta = {"watermark": 0} if "batch" in parts["meta"] else parts["meta"]
    return msgspec.msgpack.encode({"format": 1, "meta": meta, "tables": parts["tables"]})


def graph_of_events(events):
    return build_graph(state_of([imported(events)], NO_TIME))


def links_of(graph):
    """{(type, source, target): weight}."""
    ids = graph.accounts["account"]
    return {
        (kind.word, ids[int(source)], ids[int(target)]): weight
        for kind, matrix in graph.links.items()
        for (source, target), weight in matrix.todok().items()
    }
