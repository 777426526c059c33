"""Looks at what a store holds, as somebody with its files or its Redis could."""

import subprocess
from contextlib import closing
from pathlib import Path

import msgspec
import pyarrow as pa
import redis

from flockwatch.model.events.accounts import key_of
from flockwatch.model.format.blocks import unpack
from flockwatch.model.graph.build import build_graph
from flockwatch.store.sqlite import SqliteStore
from tests.support.events import links_of
from tests.support.streams import NAMES


def unpacked(block):
    """Every buffer of a block's tables, uncompressed, with any bytes that no value uses."""
    found = [msgspec.msgpack.encode(unpack(block).meta)]
    for stream in msgspec.msgpack.decode(block)["tables"].values():
        for column in pa.ipc.open_stream(stream).read_all():
            found += [b.to_pybytes() for part in column.chunks for b in part.buffers() if b]
    return b"\0".join(found)


def sqlite_bytes(store, *paths):
    """The files as they lie on the disk, and each block unpacked. In lower case."""
    files = [f for path in map(Path, paths) for f in [path, *path.rglob("*")] if f.is_file()]
    blocks = [block for name in store.names() for block in store.read(name).blocks]
    return b"\0".join([*map(_read_unlocked, files), *map(unpacked, blocks)]).lower()


def backup_bytes(file):
    (copy := file.with_name(f"{file.name}.copy")).write_bytes(file.read_bytes())
    with closing(SqliteStore(copy.parent, copy.name)) as store:
        return sqlite_bytes(store, file)


def redis_bytes(url, prefix):
    """All keys and values, and each block unpacked. In lower case."""
    found = []
    with redis.Redis.from_url(url) as client:
        for key in client.scan_iter(f"{prefix}*", count=10_000):
            kind = client.type(key)
            if kind == b"list":
                blocks = client.lrange(key, 0, -1)
                found += [key, *blocks, *map(unpacked, blocks)]
            elif kind == b"hash":
                found += [key, *(b"\0".join(pair) for pair in client.hgetall(key).items())]
            else:
                found += [key, client.get(key) or b""]
    return b"\0".join(found).lower()


def found_in(content, words):
    return sorted(word for word in words if word.lower().encode() in content)


def observed(state):
    """What `Reference.expected` gives. Accounts go by their keys, since a name may be wiped."""
    graph = build_graph(state)
    names = graph.accounts["key"].replace_strict(_NAME_OF, return_dtype=str)
    true = dict(zip(graph.accounts["account"], names, strict=True))
    assert all(shown == name or shown.startswith("unnamed-") for shown, name in true.items())
    links = {(kind, true[a], true[b]): weight for (kind, a, b), weight in links_of(graph).items()}
    texts = {(names[row], text) for row, text in graph.texts.iter_rows()}
    return state.accepted, set(names), links, texts


def _read_unlocked(file):
    """Closing a file in this process would give up SQLite's lock on it."""
    return subprocess.run(["cat", file], capture_output=True).stdout


_NAME_OF = {key_of(name): name for name in NAMES}
