"""No damage lets a block pass, and each kind of unreadable block is told from the others."""

import random
from dataclasses import replace

import msgspec
import numpy as np
import polars as pl
import pytest

from flockwatch.core.errors import NewerFormatError
from flockwatch.core.settings import Settings
from flockwatch.model.events.batch import Batch
from flockwatch.model.format import blocks
from flockwatch.model.format.blocks import pack, unpack, verified_version
from flockwatch.model.format.contents import DamagedBlockError, ForeignBlockError
from flockwatch.pipeline.live.update import LiveStatus, Update
from flockwatch.pipeline.offline import add_while_stopped
from flockwatch.pipeline.recluster import Reclusterer
from flockwatch.store.compaction import compact
from flockwatch.store.lists import pack_keys, unpack_keys
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.snapshots import SnapshotStore
from flockwatch.store.tokens import with_tokens
from flockwatch_services.runtime.transport.records import Record, decode_records
from tests.support.events import event, imported, in_format_1

KEYS = np.array([7, 2**63, 5], np.uint64)
BATCH = imported([event("follow", "a", "b")])


def flipped(block, bit):
    changed = bytearray(block)
    changed[bit // 8] ^= 1 << bit % 8
    return bytes(changed)


def assert_damaged(block):
    """Read from a list whose oldest blocks are bare keys, where nearly any bytes could pass."""
    with pytest.raises(DamagedBlockError, match=r"bluesky:posts is damaged: its checksum"):
        unpack_keys("bluesky:posts", [block])


def test_every_flipped_bit_and_every_cut_of_a_small_block_is_damage(monkeypatch):
    block = pack_keys(KEYS)
    assert unpack_keys("bluesky:posts", [block]).tolist() == KEYS.tolist()
    monkeypatch.setattr(pl, "read_ipc_stream", lambda _: pytest.fail("decoded before the check"))
    for bit in range(8 * len(block)):
        assert_damaged(flipped(block, bit))
    for length in range(8, len(block)):
        assert_damaged(block[:length])
    assert_damaged(block + b"\0")
    assert_damaged(b"\x83\xa6format\x01" + block[9:])


def test_a_sample_of_flipped_bits_of_a_large_block_is_damage():
    block = pack_keys(np.random.default_rng(0).integers(0, 2**64, 200_000, np.uint64))
    for bit in random.Random(0).sample(range(8 * len(block)), 1000):
        assert_damaged(flipped(block, bit))


def test_a_flipped_bit_in_the_version_of_format_1_is_not_a_later_release():
    block = in_format_1(BATCH.encode())
    assert Batch.decode(block).events.equals(BATCH.events)
    for bit in range(8 * 8, 9 * 8):
        with pytest.raises(DamagedBlockError):
            unpack(flipped(block, bit))


def test_format_1_finds_the_version_of_a_block_where_it_looks():
    """It reads the whole block as one map, and refuses a `format` over 1."""
    assert msgspec.msgpack.decode(BATCH.encode())["format"] == blocks.FORMAT_VERSION > 1


def test_the_bare_keys_of_format_1_are_read_only_where_it_had_them():
    assert unpack_keys("bluesky:accounts", [KEYS.tobytes(), pack_keys(KEYS)]).tolist() == [
        *KEYS,
        *KEYS,
    ]
    with pytest.raises(DamagedBlockError, match="middle of a key"):
        unpack_keys("bluesky:accounts", [KEYS.tobytes()[:-1]])
    with pytest.raises(ForeignBlockError, match="the list erased"):
        unpack_keys("erased", [KEYS.tobytes()])


def test_a_text_that_was_made_null_is_not_written():
    texts = pl.DataFrame({"text": ["short", "a longer hidden text", "kept", ""]})
    for kept in ["kept", ""], ["none of them"]:
        table = texts.select(pl.when(pl.col("text").is_in(kept)).then("text"))
        block = pack({"rows": table}, compression="uncompressed")
        assert unpack(block).tables["rows"].equals(table)
        assert (b"short" in block, b"hidden" in block) == (False, False)
        assert (b"kept" in block) == ("kept" in kept)


def test_damage_in_a_store_is_reported_with_its_list(store):
    settings = Settings(host="0.0.0.0")
    add_while_stopped(
        store, [imported([event("follow", "a", "b"), event("erase", "c"), event("like", "a")])]
    )
    MatrixStore(store).write(BATCH, {0: 2})
    Reclusterer(store, settings).run()
    with_tokens(settings, store)
    store.append("live", [Update.of_status(LiveStatus()).encode()])
    snapshots = SnapshotStore(store)
    entry = snapshots.catalogue().latest
    readers = {
        "log:0": lambda: compact(store),
        f"shard:{BATCH.events['source'][0] % 64}": lambda: MatrixStore(store).read(),
        "erased": lambda: MatrixStore(store).erased.current(),
        "window": lambda: MatrixStore(store).read(),
        "rejections": lambda: MatrixStore(store).rejections.current(),
        "catalogue": snapshots.catalogue,
        entry.lists["accounts"]: lambda: snapshots.load(entry),
        "tokens": lambda: with_tokens(settings, store),
        "live": lambda: Update.decode(store.read("live").blocks[0]),
    }
    for name, read in readers.items():
        (block,) = store.read(name).blocks
        store.replace(name, [flipped(block, 4 * len(block))])
        with pytest.raises(DamagedBlockError, match=f"the list {name} is damaged"):
            read()
        store.replace(name, [block])
        read()


def test_a_damaged_or_foreign_kafka_record_is_reported_and_the_stream_goes_on(caplog):
    values = [flipped(BATCH.encode(), 999), b'{"type": "retweet"}', None, pack({}), BATCH.encode()]
    batch, reached = decode_records([Record(3, at, value) for at, value in enumerate(values, 10)])
    assert (batch.events.equals(BATCH.events), reached) == (True, {3: 15})
    assert batch.rejections["origin"].to_list() == [f"batches[3]@{at}" for at in range(10, 14)]
    damaged, *foreign = batch.rejections["reason"]
    assert "batches[3]@10 is damaged" in damaged
    assert foreign == ["not a flockwatch batch"] * 3
    assert [(line.levelname, line.message) for line in caplog.records] == [("ERROR", damaged)]


def test_a_kafka_record_of_a_later_format_stops_the_stream(monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(blocks, "FORMAT_VERSION", 3)
        block = BATCH.encode()
    with pytest.raises(NewerFormatError, match=r"batches\[0\]@4 has format version 3.*upgrade"):
        decode_records([Record(0, 4, block)])


@pytest.mark.parametrize("column", [{"mood": pl.lit("glad")}, {"kind": pl.lit(99, pl.UInt8)}])
def test_an_unknown_field_or_kind_is_a_later_release_only_under_a_checksum(column):
    block = replace(BATCH, events=BATCH.events.with_columns(**column)).encode()
    assert verified_version(block, "the test") == blocks.FORMAT_VERSION
    with pytest.raises(NewerFormatError, match="upgrade flockwatch"):
        Batch.decode(block)
    with pytest.raises(DamagedBlockError, match="format 1"):
        Batch.decode(in_format_1(block))
