"""The user's own columns: beside their accounts, and summed up for each community."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

import msgspec
import numpy as np
import polars as pl

from flockwatch.core.capacity import check_room
from flockwatch.core.errors import NotFoundError
from flockwatch.core.paging import paged_column, set_aside, slices
from flockwatch.core.text.wording import counted
from flockwatch.model.snapshot.lookup import per_snapshot
from flockwatch.model.snapshot.snapshot import Snapshot, SnapshotInfo
from flockwatch.model.snapshot.tables import shown_name
from flockwatch.pipeline.checks import EXPORTED_COLUMNS
from flockwatch.pipeline.previous import positions
from flockwatch.pipeline.registry import declared_tables

type AttributeType = Literal["text", "number", "boolean"]

# Rough limits. Gephi and spreadsheets stay usable with so many columns and with titles this long.
MAX_ATTRIBUTES, _MAX_TITLE = 200, 100
MAX_VALUES = 50  # that are counted for a community: more than most sets of classes have
_BYTES_A_CELL = 32  # beside its text, while a table is decoded
_PREFIX = "attribute_"

_STATISTICS = ("mean", "median", "min", "max")
_VALUE = {
    "value": pl.String,
    "accounts": pl.Int64,
    "share": pl.Float64,
    "overall_share": pl.Float64,
}
_SUMMARY = pl.Schema(
    {
        "attribute": pl.String(),
        "community": pl.Int64(),
        "known": pl.Int64(),
        **dict.fromkeys(_STATISTICS, pl.Float64()),
        "values": pl.List(pl.Struct(_VALUE)),
    }
)
_NONE = pl.DataFrame(schema={"row": pl.Int32, "attributes": pl.String})


@dataclass(frozen=True)
class Attribute:
    """One of the user's columns."""

    name: str
    column: str  # what it is called beside the results
    type: AttributeType
    accounts: int  # that have a value


@dataclass(frozen=True)
class Attributes:
    """The `MAX_ATTRIBUTES` columns that most accounts have, by name."""

    described: list[Attribute]
    left_out: int  # columns
    rows: pl.Series  # of the accounts that have any attribute
    values: dict[str, pl.Series]  # by name, line for line with `rows`


@per_snapshot
def attributes_of(snapshot: Snapshot) -> Attributes:
    """A column holds numbers or booleans if all its values do, and otherwise text."""
    stored = snapshot.tables.get("attributes", _NONE)
    counts: Counter[tuple[str, type]] = Counter()
    for part in slices(stored, "attributes"):
        for own in map(msgspec.json.decode, part["attributes"]):
            counts.update(zip(own, map(type, own.values()), strict=True))
    types: dict[str, Counter[type]] = defaultdict(Counter)
    for (name, kind), count in counts.items():
        types[name][kind] = count
    names = sorted(sorted(types, key=lambda name: (-types[name].total(), name))[:MAX_ATTRIBUTES])
    values = {  # the columns stay unnamed, since Polars takes a name such as `^a$` for a pattern
        text.name: paged_column(_typed(text.alias(""), set(types[text.name])))
        for text in _decoded(stored, names)
    }
    described = [
        Attribute(name, column, _type_of(values[name]), types[name].total())
        for name, column in zip(names, _column_names(names), strict=True)
    ]
    return Attributes(described, len(types) - len(names), stored["row"], values)


def attribute_columns(snapshot: Snapshot) -> list[pl.Series]:
    """The attributes as further columns of `accounts`."""
    found, size = attributes_of(snapshot), snapshot.accounts.height
    if not found.described:
        return []
    check_room(_BYTES_A_CELL / 2 * size * len(found.described), "listing the attributes")
    lines = positions(found.rows.to_numpy(), size)
    return [found.values[each.name].gather(lines).alias(each.column) for each in found.described]


def own_attributes(snapshot: Snapshot, rows: Iterable[int]) -> list[dict[str, Any]]:
    """Those of each of some accounts, as they were given."""
    owners, texts = snapshot.tables.get("attributes", _NONE).get_columns()
    wanted, known = np.fromiter(rows, np.int32), owners.to_numpy()
    return [
        msgspec.json.decode(texts[line]) if line < len(known) and known[line] == row else {}
        for row, line in zip(wanted, known.searchsorted(wanted).tolist(), strict=True)
    ]


def communities_by(snapshot: Snapshot, attribute: str | None = None) -> pl.DataFrame:
    """For one attribute or each, a line for each community in which it is `known` of a member.

    Numbers have statistics. All else has its commonest `values`, and so have whole numbers with
    few values, which are often classes. The largest community comes first.
    """
    found = attributes_of(snapshot)
    if attribute is not None and attribute not in found.values:
        raise NotFoundError(f"no attribute {attribute!r} in snapshot {snapshot.info.id}")
    names = list(found.values) if attribute is None else [attribute]
    communities = snapshot.accounts["community"].gather(found.rows).cast(pl.Int64)
    sizes = snapshot.tables["communities"].select(pl.col("community").cast(pl.Int64), "size")
    lines = [_summed_up(communities, found.values[name], name) for name in names]
    return (
        pl.concat([_SUMMARY.to_frame(), *lines], how="diagonal_relaxed")
        .with_columns(pl.col("values").fill_null([]))
        .join(sizes, "community")
        .sort("attribute", "size", "community", descending=[False, True, False])
    )


def community_attribute_table(snapshot: Snapshot) -> pl.DataFrame:
    """`communities_by` with a line for each value, after one without a value for statistics."""
    lines = communities_by(snapshot).with_row_index("place")
    statistics = lines.filter(pl.col("mean").is_not_null()).drop("values")
    values = lines.filter(pl.col("values").list.len() > 0).drop(_STATISTICS)
    both = pl.concat([statistics, values.explode("values").unnest("values")], how="diagonal")
    return both.sort("place", maintain_order=True).select(
        "community", "size", "attribute", "known", *_VALUE, *_STATISTICS
    )


def unmatched_attributes(info: SnapshotInfo) -> int:
    """How many ids and handles have attributes, and are no account of the graph."""
    return int(info.summary.get("attributes", {}).get("unmatched", 0))


def attribute_notes(snapshot: Snapshot) -> list[str]:
    """What a user would otherwise miss in the results."""
    found, notes = attributes_of(snapshot), []
    if unmatched := unmatched_attributes(snapshot.info):
        notes.append(
            f"Attributes match {counted(len(found.rows), 'account')}, and {unmatched:,} of their "
            "rows match none. A row needs an account's id or handle, and any network. "
            "If the wrong column was taken for it, give the right one the title `account`."
        )
    if found.left_out:
        notes.append(
            f"Tables have the {MAX_ATTRIBUTES} attributes that most accounts have, "
            f"and leave out {found.left_out:,} more."
        )
    return notes


def _decoded(stored: pl.DataFrame, names: list[str]) -> list[pl.Series]:
    if not names:
        return []
    check_room(_BYTES_A_CELL * stored.height * len(names), "reading the attributes")
    fields = pl.Struct(dict.fromkeys(names, pl.String))
    parts = (part["attributes"].str.json_decode(fields) for part in slices(stored, "attributes"))
    return pl.concat(set_aside(part.struct.unnest() for part in parts)).get_columns()


def _typed(text: pl.Series, types: set[type]) -> pl.Series:
    if types == {bool}:
        return text == "true"
    if types <= {int, float}:
        numbers = text.cast(pl.Int64 if types == {int} else pl.Float64, strict=False)
        if numbers.null_count() == text.null_count():
            return numbers
    return text


def _type_of(values: pl.Series) -> AttributeType:
    if values.dtype == pl.Boolean:
        return "boolean"
    return "number" if values.dtype.is_numeric() else "text"


def _column_names(names: list[str]) -> list[str]:
    """A name gets a prefix if it is taken, in any case, or could start a formula or markup."""
    ours = [*map(shown_name, declared_tables()["accounts"].columns), *EXPORTED_COLUMNS]
    taken, columns = set(ours), []
    for name in names:
        column = "".join(c if c.isprintable() else " " for c in name[:_MAX_TITLE])
        while column.casefold() in taken or not column[:1].isalnum():
            column = _PREFIX + column
        taken.add(column.casefold())
        columns.append(column)
    return columns


def _summed_up(communities: pl.Series, values: pl.Series, attribute: str) -> pl.DataFrame:
    known = pl.DataFrame({"community": communities, "value": values}).drop_nulls("value")
    value, is_number = pl.col("value"), values.dtype.is_numeric()
    statistics = {name: getattr(value, name)() for name in _STATISTICS if is_number}
    lines = known.group_by("community").agg(known=pl.len(), **statistics)
    if not is_number or (values.dtype.is_integer() and known["value"].n_unique() <= MAX_VALUES):
        accounts = pl.col("accounts")
        counts = (
            known.group_by("community", "value")
            .agg(accounts=pl.len().cast(pl.Int64))
            .with_columns(
                share=accounts / accounts.sum().over("community"),
                overall_share=accounts.sum().over("value") / known.height,
            )
            .sort("accounts", "value", descending=[True, False])
            .with_columns(value.cast(pl.String))
        )
        commonest = counts.group_by("community").agg(values=pl.struct(*_VALUE).head(MAX_VALUES))
        lines = lines.join(commonest, "community")
    return lines.with_columns(attribute=pl.lit(attribute))
