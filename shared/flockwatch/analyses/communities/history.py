"""The record of changes and sizes, which each snapshot carries forward within bounds."""

from typing import Literal

import polars as pl

from flockwatch.analyses.communities.lineage import Lineage

ChangeKind = Literal["birth", "death", "merge", "split", "growth", "decline"]
type _Change = tuple[ChangeKind, int, int | None, int]

_CHANGE = {"kind": pl.String, "community": pl.Int32, "other": pl.Int32, "accounts": pl.Int32}
# Rough limits on what each snapshot carries: changes, and lines for each doubling of age.
MAX_CHANGES = 10_000
_DENSE_HISTORY = 8
# Growth or decline is reported at this factor since the last report, and this many accounts. Both
# are rough figures; the second keeps small communities from reporting every arrival.
_GROWTH, _MIN_GROWTH = 1.5, 10


def changes_between(old: pl.DataFrame, new: pl.DataFrame, lineage: Lineage) -> pl.DataFrame:
    """What happened between two tables of community and size; `old` has `reported_size` too.

    In a merge `community` ended in `other`; in a split it came out of `other`.
    """
    before, after = (dict(table["community", "size"].rows()) for table in (old, new))
    changes: list[_Change] = [("merge", *flow) for flow in lineage.merges]
    changes += [("split", child, parent, moved) for parent, child, moved in lineage.splits]
    explained = {group for *pair, _ in lineage.merges + lineage.splits for group in pair}
    for group, reported in old["community", "reported_size"].rows():
        if group in explained:
            continue
        if group not in after:
            changes.append(("death", group, None, before[group]))
            continue
        low, high = sorted((reported, after[group]))
        if high >= max(_GROWTH * low, low + _MIN_GROWTH):
            changes.append(("growth" if low == reported else "decline", group, None, high - low))
    born = sorted(after.keys() - before.keys() - explained)
    changes += [("birth", group, None, after[group]) for group in born]
    return pl.DataFrame(changes, _CHANGE, orient="row")


def extended_changes(earlier: pl.DataFrame, new: pl.DataFrame) -> pl.DataFrame:
    """The latest changes, oldest first."""
    return pl.concat([earlier, new], rechunk=True).tail(MAX_CHANGES)


def extended_history(
    earlier: pl.DataFrame, new: pl.DataFrame, changes: pl.DataFrame, snapshot: int
) -> pl.DataFrame:
    """Lines of snapshot and community, ever sparser with age; the first and last always stay.

    A community that has ended stays for as long as `changes` mentions it.
    """
    number = pl.col("snapshot")
    age = (snapshot - number).clip(_DENSE_HISTORY)
    step = 2 ** (age / _DENSE_HISTORY).log(2).floor().cast(pl.Int64)
    ends = ((number == number.min()) | (number == number.max())).over("community")
    known = pl.concat([new["community"], changes["community"], changes["other"]]).implode()
    return pl.concat([earlier, new], rechunk=True).filter(
        pl.col("community").is_in(known), ends | (number % step == 0)
    )
