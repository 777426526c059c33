"""Reads what a Python user already has: data frames, records, sparse matrices and graphs.

pandas and NetworkX are recognised by their methods, so neither has to be installed.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import msgspec
import numpy as np
import polars as pl
from scipy.sparse import coo_array, issparse

from flockwatch.core.errors import InputError
from flockwatch.model.events.kinds import Kind
from flockwatch.model.events.profile import PROFILE_FIELDS, Profile
from flockwatch.readers import OpenedInput, ReadOptions, read_table
from flockwatch.readers.table import EXACT_IN_FLOAT


def are_records(given: object) -> bool:
    """Whether a list holds the rows of one table, and not several inputs."""
    return isinstance(given, list | tuple) and all(
        isinstance(row, Mapping | tuple | list) for row in given
    )


def read_object(given: Any, options: ReadOptions) -> OpenedInput:
    """Open anything but a path."""
    if issparse(given):
        return _read_matrix(given, options)
    if hasattr(given, "iloc") and _is_adjacency(given):
        matrix = coo_array(given[given.index].to_numpy(np.float64, na_value=0))
        return _read_matrix(matrix, options, _column("name", given.index))
    if hasattr(given, "is_multigraph"):
        return _read_networkx(given, options)
    return _read_frame(_as_polars(given), options)


def _read_frame(frame: pl.DataFrame, options: ReadOptions) -> OpenedInput:
    if frame.is_empty():
        return OpenedInput("the table", "empty table", [], iter([]))
    return read_table(frame, options)


def _as_polars(table: Any) -> pl.DataFrame:
    if isinstance(table, pl.DataFrame | pl.LazyFrame):
        return table.lazy().collect()
    if hasattr(table, "iloc"):
        return _from_pandas(table)
    if hasattr(table, "__arrow_c_stream__"):
        return pl.DataFrame(table)
    if isinstance(table, Mapping) and _are_columns(table):
        return pl.DataFrame([_column(str(name), values) for name, values in table.items()])
    if are_records(table):
        return _from_records(table)
    if isinstance(table, np.ndarray):
        raise InputError(
            "an array could be either: pass scipy.sparse.csr_array(array) for a matrix of links, "
            "or array.tolist() for rows of source and target"
        )
    raise InputError(
        f"cannot read this {type(table).__name__}: give a path, a pandas, Polars or Arrow table, "
        "a list of rows, a SciPy sparse matrix or a NetworkX graph"
    )


def _are_columns(table: Mapping[Any, Any]) -> bool:
    """A mapping from each account to its neighbours has the same shape, but not these names."""
    lengths = {len(c) if isinstance(c, list | tuple | np.ndarray) else -1 for c in table.values()}
    return {"source", "target"} <= table.keys() and len(lengths) == 1 and -1 not in lengths


def _is_adjacency(table: Any) -> bool:
    """Whether a pandas table has numbers, and the same labels on its rows and its columns."""
    if table.ndim != 2 or table.empty or table.shape[0] != table.shape[1]:
        return False
    alike = table.columns.is_unique and set(table.index) == set(table.columns)
    if not alike or any(dtype.kind not in "biuf" for dtype in table.dtypes):
        return False
    # A few rows of source, target, weight and time have the labels 0, 1, … on both sides too.
    few = len(table) <= 4 and list(table.columns) == list(range(len(table)))
    return not (few and table.to_numpy(np.float64, na_value=0).diagonal().any())


def _from_pandas(table: Any) -> pl.DataFrame:
    if table.ndim == 1:  # as from groupby(["source", "target"]).size()
        table = table.to_frame("weight")
    if named := [name for name in table.index.names if name and name not in table.columns]:
        table = table.reset_index(named)
    if not table.columns.is_unique:
        raise InputError("the table has two columns of one name")
    return pl.DataFrame(
        [
            _column(str(name), column.where(column.notna(), None).tolist())
            if column.dtype == object
            else pl.DataFrame(column.to_frame(str(name)).reset_index(drop=True)).to_series()
            for name, column in table.items()
        ]
    )


def _from_records(rows: Sequence[Any]) -> pl.DataFrame:
    records = [row if isinstance(row, Mapping) else _by_place(row) for row in rows]
    names = dict.fromkeys(chain.from_iterable(records))
    return pl.DataFrame([_column(str(n), [row.get(n) for row in records]) for n in names])


def _by_place(row: Any) -> Mapping[Any, object]:
    return row._asdict() if hasattr(row, "_asdict") else dict(enumerate(row))


def _column(name: str, values: Iterable[object]) -> pl.Series:
    """Values of mixed types, each as its own text, so that no id passes through a float."""
    return pl.Series(name, [_text(value) for value in values], pl.String)


def _text(value: object) -> str | None:
    if isinstance(value, float) and not math.isnan(value):
        return f"{value:E}" if abs(value) >= EXACT_IN_FLOAT else str(value).removesuffix(".0")
    if isinstance(value, list | tuple | set | frozenset | np.ndarray):
        return "\n".join(map(str, value))
    return None if value is None or isinstance(value, float) else str(value)


def _read_matrix(matrix: Any, options: ReadOptions, names: pl.Series | None = None) -> OpenedInput:
    """[i, j] is the weight with which account `i` acts on account `j`."""
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1] or matrix.dtype.kind == "c":
        raise InputError(f"a matrix of links is square and real, not {matrix.shape} {matrix.dtype}")
    matrix = matrix.tocoo()
    weights = matrix.data.astype(np.float64)
    if names is None:
        names = pl.int_range(matrix.shape[0], eager=True).cast(pl.String)
    ends = {"source": names.gather(matrix.row), "target": names.gather(matrix.col)}
    edges = pl.DataFrame({**ends, "weight": weights})
    unlinked = np.ones(matrix.shape[0], np.bool_)
    unlinked[matrix.row] = unlinked[matrix.col] = False
    accounts = pl.DataFrame({"source": names.filter(unlinked)})
    return _with_accounts("the matrix", edges, accounts.with_columns(text=pl.lit("{}")), options)


def _read_networkx(graph: Any, options: ReadOptions) -> OpenedInput:
    """Edge attributes are an edge list's columns, and node attributes a profile's."""
    rows = [
        {**data, "source": _node(one), "target": _node(other)}
        for one, other, data in graph.edges(data=True)
    ]
    if not graph.is_directed():
        loose = [row for row in rows if row["source"] != row["target"]]
        rows += [row | {"source": row["target"], "target": row["source"]} for row in loose]
    nodes = {
        _node(node): data for node, data in graph.nodes(data=True) if data or not graph.degree(node)
    }
    accounts = pl.DataFrame(
        [
            _column("source", nodes),
            _column("text", map(_profile, nodes.values())),
            _column("attributes", map(_attributes, nodes.values())),
        ]
    )
    # Attributes alone make no account.
    bare = accounts.filter(pl.col("text") == "{}", pl.col("attributes") != "{}")
    unlinked = _column("source", (_node(node) for node, degree in graph.degree if not degree))
    kept = bare.filter(pl.col("source").is_in(unlinked.implode())).drop("attributes")
    accounts = pl.concat([accounts, kept], how="diagonal")
    return _with_accounts("the graph", _from_records(rows), accounts, options)


def _profile(data: Mapping[Any, object]) -> str:
    return Profile(**{name: _text(data[name]) for name in PROFILE_FIELDS if name in data}).as_text()


def _attributes(data: Mapping[Any, object]) -> str:
    """What a node has besides a profile's fields. Anything but a number or a boolean is text."""
    own = {
        str(name): value.item() if isinstance(value, np.generic) else value
        for name, value in data.items()
        if name not in PROFILE_FIELDS
    }
    typed = {name: v if isinstance(v, int | float) else _text(v) for name, v in own.items()}
    return msgspec.json.encode(typed).decode()


def _node(node: object) -> object:
    """A tuple names one node, not several."""
    return str(node) if isinstance(node, tuple | frozenset) else node


def _with_accounts(
    name: str, edges: pl.DataFrame, accounts: pl.DataFrame, options: ReadOptions
) -> OpenedInput:
    """A profile event keeps an account that has no link."""
    source = _read_frame(edges, replace(options, source_column="source", target_column="target"))
    profiles = accounts.with_row_index("line", 1).with_columns(type=pl.lit(Kind.PROFILE.word))
    tables = chain(source.tables, [profiles] if profiles.height else [])
    return replace(source, name=name, tables=tables)
