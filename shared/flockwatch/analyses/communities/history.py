"""The record of changes and sizes, which each snapshot carries forward within bounds."""

from collections import Counter
from typing import Literal

import polars as pl

from flockwatch.analyses.communities.lineage import LEAST_CHANGE, Lineage

ChangeKind = Literal["birth", "death", "merge", "split", "move", "growth", "decline"]
type _Change = tuple[ChangeKind, int, int | None, int]

_CHANGE = {"kind": pl.String, "community": pl.Int32, "other": pl.Int32, "accounts": pl.Int32}
# Rough limits on what each snapshot carries: changes, and lines for each doubling of age.
MAX_CHANGES = 10_000
_DENSE_HISTORY = 8
_GROWTH = 1.5  # the factor at which growth or decline is reported; a rough figure


def changes_between(
    old: pl.DataFrame, new: pl.DataFrame, lineage: Lineage
) -> tuple[pl.DataFrame, pl.Series]:
    """What happened between two tables of community and size, and each new line's `reported_size`.

    That is the size which the reports so far account for; `old` has it too. In a merge `community`
    ended in `other`, in a split it came out of `other`, and in a move it lost accounts to `other`.
    """
    before, after = (dict(table["community", "size"].rows()) for table in (old, new))
    changes: list[_Change] = [("merge", *flow) for flow in lineage.merges]
    changes += [("split", child, parent, moved) for parent, child, moved in lineage.splits]
    changes += [("move", *flow) for flow in lineage.moves]
    ended = before.keys() - after.keys() - {group for group, _, _ in lineage.merges}
    changes += [("death", group, None, before[group]) for group in sorted(ended)]
    born = after.keys() - before.keys() - {child for _, child, _ in lineage.splits}
    changes += [("birth", group, None, after[group]) for group in sorted(born)]

    reported = Counter(dict(old["community", "reported_size"].rows()))
    for source, target, moved in lineage.merges + lineage.splits + lineage.moves:
        reported.update({source: -moved, target: moved})
    for group, size in sorted(after.items()):
        low, high = sorted((max(reported[group], 0), size))
        if group not in before:
            reported[group] = size
        elif high >= max(_GROWTH * low, low + LEAST_CHANGE):
            changes.append(("growth" if high == size else "decline", group, None, high - low))
            reported[group] = size
    sizes = pl.Series("reported_size", [reported[group] for group in new["community"]], pl.Int32)
    return pl.DataFrame(changes, _CHANGE, orient="row"), sizes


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
