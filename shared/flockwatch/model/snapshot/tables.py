"""How a snapshot's table is declared: its columns, and what they say about accounts."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

import polars as pl

from flockwatch.core.paging import paged_column


class Reference(Enum):
    """A column that holds rows of `accounts`. It is called `row`, or its name ends in `_row`."""

    OWNER = "The line is about this account, and is erased with it."
    RELATED = "The line stays when this account is erased, and the reference becomes null."


OWNER, RELATED = Reference
type Columns = Mapping[str, pl.DataType | type[pl.DataType] | Reference]


def is_reference(column: str) -> bool:
    """Whether a column's name says that it holds rows of `accounts`."""
    return column == "row" or column.endswith("_row")


def shown_name(column: str) -> str:
    """What users see a column called: ids take the place of rows, `account` that of `row`."""
    return "account" if column == "row" else column.removesuffix("_row")


@dataclass(frozen=True)
class Table:
    """Only `accounts` may hold ids and names. Every other table refers to accounts by row."""

    columns: Columns
    # The name under which users get it: in exports, the API, Python and the report.
    export: str | None = None
    # If each line is about a group, such as a community: the column that names the group, here
    # and in `accounts`. An export of some accounts then keeps the groups that they are in.
    group: str | None = None
    # Whether `analyze` writes an exported table to its folder, as CSV.
    in_results: bool = True
    # Whether only the next snapshot reads it. Such a table never leaves the instance.
    private: bool = False
    # The columns that hold what the account in `row` has posted. A deletion takes them away.
    from_posts: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name, kind in self.columns.items():
            if is_reference(name) != isinstance(kind, Reference):
                raise TypeError(f"{name}: `row` and `*_row`, and no others, are OWNER or RELATED")

    @cached_property
    def schema(self) -> pl.Schema:
        """The columns as Polars holds them."""
        types = self.columns.items()
        return pl.Schema({n: pl.Int32 if isinstance(t, Reference) else t for n, t in types})

    @cached_property
    def owners(self) -> list[str]:
        """The columns of the accounts that each line is about."""
        return [name for name, kind in self.columns.items() if kind is OWNER]

    def empty(self) -> pl.DataFrame:
        """The table without lines."""
        return self.schema.to_frame()

    def without_posts(self, table: pl.DataFrame, lines: pl.Series) -> pl.DataFrame:
        """`table` with nulls for `from_posts` in some lines. A private one loses those lines."""
        if self.private:
            return table.filter(~lines)
        return table.with_columns(pl.when(~lines).then(pl.col(self.from_posts)))

    def renumbered(
        self, table: pl.DataFrame, new_rows: pl.Series, kept: pl.Series | None = None
    ) -> pl.DataFrame:
        """`table` with `new_rows[row]` for each row. A null there is an account that is gone.

        Lines that are not `kept` go too. Only one column at a time is copied in memory.
        """
        remains = new_rows.is_not_null()
        for owner in self.owners:
            owned = remains.gather(table[owner])
            kept = owned if kept is None else kept & owned

        def moved(column: pl.Series) -> pl.Series:
            if kept is not None:
                column = column.filter(kept)
            elif not is_reference(column.name):
                return column
            if is_reference(column.name):
                column = new_rows.gather(column).alias(column.name)
            return paged_column(column)

        return pl.DataFrame([moved(column) for column in table])
