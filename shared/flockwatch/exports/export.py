"""Writes an extract in any format."""

import io
import json
from collections.abc import Mapping
from typing import IO

import polars as pl

from flockwatch.core.errors import InputError
from flockwatch.exports.csv import write_csv
from flockwatch.exports.formats import Format
from flockwatch.exports.graphs import write_gexf, write_graphml
from flockwatch.model.snapshot.structure import communities_note
from flockwatch.queries.tables import Extract, exported_tables
lazy from flockwatch.exports.xlsx import write_xlsx


def export(extract: Extract, file: IO[bytes], format: Format, table: str | None = None) -> None:
    """Without a `table`, CSV and Parquet hold the accounts, and xlsx and JSON all tables.

    Every format but CSV has a place for the snapshot's `communities_note`, if there is one.
    """
    note = communities_note(extract.snapshot.info)
    noted = {"communities_note": note} if note else {}
    names = [table] if table else list(exported_tables(extract.snapshot))
    match format:
        case "csv":
            write_csv(extract.table(table or "accounts"), file)
        case "parquet":
            # Polars would report a full disk as a fault in the format.
            extract.table(table or "accounts").write_parquet(packed := io.BytesIO(), metadata=noted)
            file.write(packed.getbuffer())
        case "xlsx":
            sheets = {name: extract.table(name) for name in names}
            write_xlsx(sheets | ({"note": pl.DataFrame(noted)} if noted else {}), file)
        case "json":
            head = {"snapshot": extract.snapshot.info.id, **noted}
            _write_json(head, {name: extract.table(name) for name in names}, file)
        case "gexf" | "graphml" if table:
            raise InputError(f"{format} holds the graph, so no table can be chosen")
        case "gexf":
            write_gexf(extract, file)
        case "graphml":
            write_graphml(extract, file)


def _write_json(
    head: Mapping[str, object], tables: Mapping[str, pl.DataFrame], file: IO[bytes]
) -> None:
    file.write(json.dumps(head, separators=(",", ":")).removesuffix("}").encode())
    for name, table in tables.items():
        file.write(f',\n"{name}":['.encode())
        for place, rows in enumerate(table.iter_slices()):
            file.write(b"," * bool(place) + rows.write_json()[1:-1].encode())
        file.write(b"]")
    file.write(b"}\n")
