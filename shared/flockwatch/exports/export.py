"""Writes a selection in any format."""

from collections.abc import Mapping
from typing import IO, get_args

import polars as pl

from flockwatch.core.errors import InputError
from flockwatch.exports.csv import write_csv
from flockwatch.exports.formats import Format, TableName
from flockwatch.exports.graphs import write_gexf, write_graphml
from flockwatch.exports.selection import Selection


def export(
    selection: Selection, file: IO[bytes], format: Format, table: TableName | None = None
) -> None:
    """Without a `table`, CSV and Parquet hold the accounts, and xlsx and JSON all tables."""
    names: list[TableName] = [table] if table else list(get_args(TableName))
    match format:
        case "csv":
            write_csv(selection.table(table or "accounts"), file)
        case "parquet":
            selection.table(table or "accounts").write_parquet(file)
        case "xlsx":
            from flockwatch.exports.xlsx import write_xlsx

            write_xlsx({name: selection.table(name) for name in names}, file)
        case "json":
            _write_json(selection, {name: selection.table(name) for name in names}, file)
        case "gexf" | "graphml" if table:
            raise InputError(f"{format} holds the graph, so no table can be chosen")
        case "gexf":
            write_gexf(selection, file)
        case "graphml":
            write_graphml(selection, file)


def _write_json(selection: Selection, tables: Mapping[str, pl.DataFrame], file: IO[bytes]) -> None:
    file.write(f'{{"snapshot":{selection.snapshot.info.id}'.encode())
    for name, table in tables.items():
        file.write(f',\n"{name}":['.encode())
        for place, rows in enumerate(table.iter_slices()):
            file.write(b"," * bool(place) + rows.write_json()[1:-1].encode())
        file.write(b"]")
    file.write(b"}\n")
