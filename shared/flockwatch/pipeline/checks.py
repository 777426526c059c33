"""Refuses a part's mistakes before a snapshot is published, since that could not be undone."""

from collections import Counter
from collections.abc import Iterable, Mapping

import msgspec
import polars as pl

from flockwatch.model.snapshot.tables import Table, is_reference, shown_name
from flockwatch.pipeline.part import Output, Part
from flockwatch.pipeline.registry import declared_tables

# What the exports add to the columns of `accounts`, and to the keys of the summary.
EXPORTED_COLUMNS = "id", "label", "r", "g", "b", "size", "community_name", "rank"
_EXPORTED_SUMMARY = (
    *("events", "accounts", "links", "snapshot", "seconds"),
    *("accounts_in_communities", "accounts_in_no_community", "communities_note"),
)


def check_declarations(parts: Mapping[str, Part]) -> None:
    """No name may be taken twice, and every table must be one that can be exported and erased."""
    own = declared_tables(())
    taken: dict[str, list[str]] = {
        "column": [*own["accounts"].columns, *EXPORTED_COLUMNS],
        "table": list(own),
        "export": [table.export for table in own.values() if table.export],
        "summary key": list(_EXPORTED_SUMMARY),
    }
    accounts = declared_tables(parts)["accounts"]
    for name, part in parts.items():
        taken["column"] += map(shown_name, part.columns.columns)
        taken["table"] += part.tables
        taken["export"] += [table.export for table in part.tables.values() if table.export]
        taken["summary key"] += part.summary
        for kind, names in taken.items():
            if twice := _repeated(names):
                raise TypeError(f"the {kind} {twice[0]!r} of the part {name} is declared twice")
        if part.columns.owners:
            raise TypeError(f"the part {name} adds an OWNER to accounts, where it must be RELATED")
        _check_exportable(part.columns, f"accounts, from the part {name},")
        for table_name, table in part.tables.items():
            where = f"the table {table_name} of the part {name}"
            if table.group and not (
                table.group in table.columns and table.group in accounts.columns
            ):
                raise TypeError(f"{where} has a group that is not a column of it and of accounts")
            if table.export:
                _check_exportable(table, where)


def checked_output(part: Part, output: Output, accounts: int) -> Output:
    """The output in its declared shape. A declared table that it leaves out is empty."""
    for given, declared in (output.tables, part.tables), (output.summary, part.summary):
        if undeclared := sorted(set(given).difference(declared)):
            raise TypeError(f"the part does not declare {undeclared}")
    if part.columns.columns and output.columns.height != accounts:
        raise ValueError(f"its columns have {output.columns.height} lines for {accounts} accounts")
    msgspec.json.encode(dict(output.summary))
    tables = {
        name: _shaped(output.tables[name], table, accounts)
        if name in output.tables
        else table.empty()
        for name, table in part.tables.items()
    }
    return Output(_shaped(output.columns, part.columns, accounts), tables, output.summary)


def _check_exportable(table: Table, where: str) -> None:
    added = ["network"] if table.owners else []
    if twice := _repeated([*map(shown_name, table.columns), *added]):
        raise TypeError(f"{where} would be exported with two columns {twice[0]!r}")
    for name, kind in table.schema.items():
        if (kind.inner if isinstance(kind, pl.List) else kind).is_nested():
            raise TypeError(f"{where} has {name} as {kind}, which CSV cannot hold")


def _shaped(given: pl.DataFrame, table: Table, accounts: int) -> pl.DataFrame:
    shaped = given.select(table.schema.names())
    for column in shaped:
        fractional = column.dtype.is_float() and (column % 1 != 0).any()
        if fractional and table.schema[column.name].is_integer():
            raise ValueError(f"{column.name} is declared as whole numbers, and has fractions")
        if is_reference(column.name) and not column.is_between(0, accounts - 1).all():
            raise ValueError(f"{column.name} has a value that is no row of accounts; none is null")
        if column.name in table.owners and column.has_nulls():
            raise ValueError(f"{column.name} is an OWNER, and has nulls")
    return shaped.cast(table.schema)


def _repeated(names: Iterable[str]) -> list[str]:
    return [name for name, count in Counter(names).items() if count > 1]
