"""The user's own columns about accounts, as the `attributes` of profile events."""

import re
from collections.abc import Iterator, Sequence

import polars as pl

from flockwatch.core.errors import InputError
from flockwatch.model.events.extras import braced, json_member
from flockwatch.model.events.fields import MAX_EXTRA_BYTES
from flockwatch.model.events.kinds import Kind
from flockwatch.readers.options import ReadOptions
from flockwatch.readers.spellings import GROUPED, account_problem, bare_id
from flockwatch.readers.table import ERROR, LINE, MISSING, InputTable, filled, plain
from flockwatch.readers.tables.first_rows import first_rows
from flockwatch.readers.vocabulary import ACCOUNT_IDS, NETWORKS, PROFILE_COLUMNS

_ACCOUNTS = ("account", *ACCOUNT_IDS, *PROFILE_COLUMNS["handle"], "author", "node", "id")
_BOOLEAN = r"(?i)^(true|false)$"
# As JSON spells it. With a leading zero or over 15 digits it is a code, which must stay text.
_NUMBER = r"^-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?([eE][-+]?[0-9]{1,2})?$"


def read_attributes(
    table: InputTable, options: ReadOptions, notes: list[str]
) -> Iterator[pl.DataFrame]:
    """A profile event for each row, with every column but the account and its network."""
    roles = attribute_roles(table, options)
    account, network = roles["account"], roles.get("network")
    notes.append(f"{table.title(account)} is the account")
    attributes = Attributes(table, used=[account, network])
    source = pl.col("source")
    # Without its attributes a row would be a plain profile, which makes an account.
    too_long = pl.when(pl.col("attributes").str.len_bytes() > MAX_EXTRA_BYTES).then(
        pl.lit(f"its attributes are longer than {MAX_EXTRA_BYTES:,} bytes")
    )
    return (
        frame.select(
            line=LINE,
            error=ERROR,
            type=pl.lit(Kind.PROFILE.word),
            source=bare_id(filled(frame, account, missing=())),
            network=filled(frame, network),
            text=pl.lit("{}"),
            attributes=attributes.of(frame),
        )
        .with_columns(error=pl.coalesce("error", account_problem(source, "the account"), too_long))
        .filter(pl.col("error").is_not_null() | (pl.col("attributes") != "{}"))
        for frame in table.frames
    )


def attribute_roles(table: InputTable, options: ReadOptions) -> dict[str, str]:
    """The columns that are no attributes: `account`, and `network` if there is one."""
    if len(table.names) < 2:
        raise InputError("attributes need a column of accounts and at least one more")
    roles = {"account": table.chosen(options.source_column) or _account_column(table)}
    return roles | {"network": name} if (name := table.first_of(*NETWORKS)) else roles


def header_place(table: InputTable) -> int:
    """The first row of several cells, unless it has gaps and only groups the titles below it."""
    rows = first_rows(table)
    at = next((at for at, row in enumerate(rows) if sum(map(bool, row)) > 1), 0)
    known = [not set(_ACCOUNTS).isdisjoint(map(plain, row)) for row in rows[at : at + 2]]
    return at + (known == [False, True] and not all(rows[at]))


def _account_column(table: InputTable) -> str:
    return table.first_of(*_ACCOUNTS) or next(name for name in table.names if name not in NETWORKS)


class Attributes:
    """The titled columns that have no other use. The first rows decide which hold numbers."""

    def __init__(self, table: InputTable, used: Sequence[str | None]) -> None:
        titled = zip(table.names, table.header or (), strict=False)
        self._table = table
        self._titles = {
            name: title.strip()
            for name, title in titled
            if name not in used and not re.fullmatch(r"(Unnamed: \d+)?", title.strip())
        }

    def of(self, frame: pl.DataFrame) -> pl.Expr:
        """The JSON object of each row."""
        members = [self._member(frame, name, title) for name, title in self._titles.items()]
        return braced(members) if members else pl.lit(None, pl.String)

    def _member(self, frame: pl.DataFrame, name: str, title: str) -> pl.Expr:
        value = filled(frame, name)
        sample = self._table.values(name)
        sample = sample.filter(~sample.is_in(MISSING))
        as_string, number = json_member(title, value), value
        if self._table.decimal_commas:
            points = sample.filter(sample.str.contains(".", literal=True))
            if points.is_empty():
                sample, number = sample.str.replace(",", "."), value.str.replace(",", ".")
            elif points.str.contains(GROUPED).all():  # 1.200 may be 1200
                return as_string
        for pattern in (_BOOLEAN, _NUMBER):
            if sample.str.contains(pattern).all():
                key = json_member(title, pl.lit(0)).str.strip_suffix("0")
                typed = pl.when(number.str.contains(pattern)).then(key + number.str.to_lowercase())
                return typed.otherwise(as_string)
        return as_string
