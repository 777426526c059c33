"""Refusals of a table: each names the doubt, and the options that settle it."""

from collections.abc import Iterable, Iterator

import polars as pl

from flockwatch.core.errors import InputError
from flockwatch.model.events.validate import validate
from flockwatch.readers.spellings import NO_ACCOUNT
from flockwatch.readers.table import SAMPLE_ROWS, InputTable, as_text, plain

AS_LINKS = "to read links, name their ends with --source-column and --target-column"
AS_POSTS = "to read posts, name their columns with --author-column and --text-column"
AS_PROFILES = "to read profiles, pass --type profile"
AS_ATTRIBUTES = "to add your own columns to the accounts, give the file with --attributes"
NOTHING = "nothing in it looks like links, posts or profiles"
# With fewer bad rows than this, their own reasons are short enough to read.
FEW_FAILURES = 5


def refusal(table: InputTable, doubts: Iterable[str], *ways: str) -> InputError:
    """The error for some doubts, with the table's columns and the ways to read it."""
    return InputError("; ".join([*dict.fromkeys(doubts), table.describe(), *ways]))


def refuse_doubled(table: InputTable, used: Iterable[str]) -> None:
    """Of two columns with one title and different values, neither may be taken by its name."""
    titles = dict(zip(table.names, map(plain, table.header or ()), strict=False))
    for name in used:
        for other in (other for other in titles if other != name and titles[other] == name):
            one, two = as_text(table.sample[name]), as_text(table.sample[other])
            if two.count() and not one.equals(two):
                places = " and ".join(str(table.names.index(each) + 1) for each in (name, other))
                raise InputError(
                    f"columns {places} are both called {table.title(name)}; rename one, "
                    "or choose by number, as with --source-column or --author-column"
                )


def unless_most_fail(raws: Iterator[pl.DataFrame], kind: str) -> Iterator[pl.DataFrame]:
    """The same tables. If most of the first rows are rejected, the reading itself is in doubt."""
    if (first := next(raws, None)) is None:
        return
    sample = first.head(SAMPLE_ROWS).drop("urls", "attributes", strict=False)
    rejected = validate(sample).rejected.unique("line", keep="first", maintain_order=True)
    failed = rejected.filter(~pl.col("error").str.ends_with(NO_ACCOUNT))
    rows = sample["line"].n_unique()
    if failed.height >= FEW_FAILURES and 2 * failed.height > rows:
        line, reason = failed.select("line", "error").row(0)
        raise InputError(
            f"{failed.height:,} of its first {rows:,} rows fail when it is read as {kind}, "
            f"such as line {line}: {reason}; {AS_LINKS}; {AS_POSTS}"
        )
    yield first
    yield from raws
