"""How well a grouping agrees with labels."""

import msgspec
import numpy as np
import polars as pl
from scipy.sparse import csr_array, eye_array, hstack
from scipy.sparse.csgraph import connected_components, min_weight_full_bipartite_matching

# Connected components that are matched at a time: a rough limit, as matching is quadratic.
_BATCH = 2000


class Scores(msgspec.Struct, frozen=True):
    """All but `error_rate` count pairs: together in the grouping, in the labels, or in both."""

    compared: int
    error_rate: float  # the share misplaced under the best pairing of groups with labels
    jaccard: float
    rand: float
    precision: float
    recall: float
    f1: float


def score(groups: pl.Series, labels: pl.Series) -> Scores:
    """Those without a label are left out. Whoever has no group counts as a group of one."""
    table = pl.DataFrame({"group": groups, "label": labels}).drop_nulls("label")
    contingency = (
        table.drop_nulls().select(pl.all().rank("dense") - 1).group_by("group", "label").len()
    )
    both = _pairs(contingency["len"])
    grouped = _pairs(table["group"].drop_nulls().unique_counts())
    labelled = _pairs(table["label"].unique_counts())
    either, every = grouped + labelled - both, table.height * (table.height - 1) // 2
    return Scores(
        compared=table.height,
        error_rate=1 - _share(_best_overlap(contingency), table.height),
        jaccard=_share(both, either),
        rand=_share(every - either + both, every),
        precision=_share(both, grouped),
        recall=_share(both, labelled),
        f1=_share(2 * both, grouped + labelled),
    )


def _pairs(sizes: pl.Series) -> int:
    wide = sizes.cast(pl.Int64)
    return int((wide * (wide - 1) // 2).sum())


def _share(part: int, whole: int) -> float:
    return part / whole if whole else 1.0


def _best_overlap(contingency: pl.DataFrame) -> int:
    """The most that can agree when groups and labels are paired one to one.

    There may be as many groups as people, and matching is quadratic, so it runs on a few thousand
    components at a time: groups and labels that no overlaps connect do not affect each other.
    """
    if contingency.is_empty():
        return 0
    groups, labels, _ = contingency.to_numpy().astype(np.int32).T
    labels = labels + groups.max() + 1
    size = labels.max() + 1
    overlaps = csr_array((np.ones(len(groups)), (groups, labels)), (size, size))
    components = connected_components(overlaps, directed=False)[1][groups]
    batches = contingency.with_columns(batch=components // _BATCH).partition_by("batch")
    return sum(_matched(batch) for batch in batches)


def _matched(contingency: pl.DataFrame) -> int:
    """A spare column for each group lets it go unpaired."""
    numbered = contingency.select(pl.col("group", "label").rank("dense") - 1, "len")
    groups, labels, counts = numbered.to_numpy().astype(np.int32).T
    overlap = csr_array((counts + 1.0, (groups, labels)))
    padded = hstack([overlap, eye_array(overlap.shape[0])], format="csr")
    rows, columns = min_weight_full_bipartite_matching(padded, maximize=True)
    return int(padded[rows, columns].sum()) - len(rows)
