"""Names that last. A snapshot stores their terms, or the rows of the leaders that they name."""

import unicodedata
from collections.abc import Collection, Mapping

import polars as pl

from flockwatch.core.errors import InputError

NAMES = "community_names"  # the subject of the notes that hold users' names, by community id
MAX_NAME_LENGTH = 100  # characters in a user's name for a community; a rough limit
NAME_PARTS = 3  # terms or leaders in an automatic name, which keeps it short enough for a label


def with_name_terms(groups: pl.DataFrame, earlier: pl.DataFrame, level: str) -> pl.DataFrame:
    """Turns `best` into `name_terms`, or keeps those in `earlier` while all are `fitting`."""
    held, best = pl.col("name_terms"), pl.col("best")
    lost = _words(held).list.set_difference(_words(pl.col("fitting"))).list.len()
    lasts = (held.list.len() >= best.list.len().clip(1, 2)) & (lost == 0)
    return (
        groups.join(earlier[level, "name_terms"], on=level, how="left", maintain_order="left")
        .with_columns(pl.when(lasts).then(held).otherwise(best))
        .drop("best", "fitting")
    )


def _words(terms: pl.Expr) -> pl.Expr:
    return terms.list.eval(pl.element().str.strip_prefix("#"))


def with_namesakes(leaders: pl.DataFrame, earlier: pl.DataFrame) -> pl.DataFrame:
    """Adds `namesake`, a leader's place in the name: as in `earlier` while all of those lead."""
    place = pl.int_range(pl.len(), dtype=pl.Int32).over("community")
    lasts = (pl.col("namesake").count() == NAME_PARTS).over("community")
    return leaders.join(
        earlier, on=["community", "row"], how="left", maintain_order="left"
    ).with_columns(pl.when(lasts).then("namesake").when(place < NAME_PARTS).then(place))


def given_names(notes: Mapping[str, Mapping[str, str]] | None) -> dict[int, str]:
    """The names that users have set, by community id."""
    return {int(community): name for community, name in (notes or {}).get(NAMES, {}).items()}


def checked_name(name: str) -> str:
    """A user's name for a community, on one line."""
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise InputError(f"a name needs 1 to {MAX_NAME_LENGTH} characters")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise InputError("a name cannot hold control characters")
    return name


def unique_names(groups: pl.DataFrame, first: Collection[int] = ()) -> pl.Series:
    """The names in a table of id and name. One that is taken gets its id added.
    Ids in `first` choose first, then the oldest.
    """
    ids, names = groups.get_columns()
    order = groups.select(pl.arg_sort_by(~ids.is_in(list(first)), ids)).to_series()
    while not (free := names[order].str.to_uppercase().is_first_distinct()).all():
        taken = order.filter(~free)
        names = names.clone().scatter(taken, names[taken] + " (" + ids[taken].cast(str) + ")")
    return names
