"""Results of a running instance. It sends a snapshot, and the same queries answer from that."""

import io

import msgspec

from flockwatch.core.errors import NotFoundError
from flockwatch.model.format.blocks import pack, unpack
from flockwatch.model.snapshot.snapshot import Snapshot, SnapshotInfo, Tables
from flockwatch.pipeline.registry import declared_tables
from flockwatch.queries.results import Results
from flockwatch.queries.source.address import Address
from flockwatch.queries.source.client import download


def pack_results(results: Results) -> bytes:
    """One block, without the tables that only the next snapshot reads."""
    declared, snapshot = declared_tables(), results.snapshot
    tables = {name: table for name, table in snapshot.tables.items() if not declared[name].private}
    return pack(tables, {"info": snapshot.info, "notes": results.notes})


def fetch_results(address: Address, number: int | None) -> Results:
    """A retained snapshot, or the latest."""
    block = io.BytesIO()
    download(address, "/v1/results", block, {"snapshot": number})
    tables, meta = unpack(block.getvalue(), "the instance's answer")
    info = msgspec.convert(meta["info"], SnapshotInfo)
    if not info.id:
        raise NotFoundError("the running instance has no snapshot yet")
    return Results(Snapshot(info, Tables(tables)), meta["notes"])
