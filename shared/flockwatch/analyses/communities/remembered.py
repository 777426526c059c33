"""Who was in each community, so that one that a user has named is known when it comes back.

A table of remembered members has `community`, `size` and `keys`. For a named community the size is
the largest that it has had, and the keys stand for that many of its most recent members. The keys
are hashes, so those below a threshold are a uniform sample, and counts are scaled up from it.
"""

from collections.abc import Collection
from dataclasses import dataclass

import polars as pl

from flockwatch.core.arrays import Int32s
from flockwatch.core.labels import totals

SAMPLE_KEYS = 1024  # for each community; a share is then right to within about three points
# A group with less than this share of a named community is only its remnant. A rough figure.
_REMNANT = 0.25
_SCALE = (pl.col("size") / SAMPLE_KEYS).clip(1)  # the members that one key stands for


def remembered_members(members: pl.DataFrame, earlier: pl.DataFrame) -> pl.DataFrame:
    """The remembered members, from each account's `community` and `key`, and `earlier` lines."""
    members = members.select("community", "key").drop_nulls()
    sizes = members.group_by("community").agg(size=pl.len().cast(pl.Int32))
    sizes = pl.concat([sizes, earlier["community", "size"]]).group_by("community").max()
    return (
        pl.concat([members, _one_a_line(earlier).drop("size")])
        .join(sizes, "community", maintain_order="left")
        .filter(pl.col("key").cast(pl.Float64) * _SCALE <= 2.0**64)
        .group_by("community", "size")
        .agg(keys=pl.col("key").unique(maintain_order=True))
        .with_columns(pl.col("keys").list.head(pl.col("size").clip(0, SAMPLE_KEYS)))
        .sort("community")
    )


@dataclass(frozen=True)
class NamedCommunities:
    """How the new groups overlap with the remembered members of the communities that have names."""

    sizes: dict[int, int]  # by id
    shared: dict[tuple[int, int], float]  # members, by id and label
    group_sizes: list[float]  # by label

    @classmethod
    def among(
        cls, labels: Int32s, keys: pl.Series, remembered: pl.DataFrame, named: Collection[int]
    ) -> NamedCommunities:
        """`labels` and `keys` are those of each account."""
        remembered = remembered.filter(pl.col("community").is_in(list(named)))
        accounts = pl.DataFrame({"key": keys, "label": labels}).filter(pl.col("label") >= 0)
        pairs = _one_a_line(remembered).join(accounts, "key").group_by("community", "label")
        shared = {(id, label): count for id, label, count in pairs.agg(_SCALE.sum()).rows()}
        return cls(dict(remembered["community", "size"].rows()), shared, totals(labels).tolist())

    def heirs(self, continued: dict[tuple[int, int], int]) -> dict[int, int]:
        """The old id of each label that has one. `continued` counts the members that pass on an id.

        A remnant cannot pass a name to a group of strangers. A name that at most a remnant holds
        goes to a group that is mostly its members, if that has half of them, or more than a
        remnant and no id of its own. Of several claims, the greatest Jaccard overlap wins.
        """
        earlier = {label: id for id, label in continued}
        claims: dict[tuple[int, int], float] = {}
        held = set()
        for (id, label), count in continued.items():
            if id not in self.sizes:
                continue
            del earlier[label]
            shared = max(count, self.shared.get((id, label), 0))
            if count >= _REMNANT * self.sizes[id]:
                held.add(id)
            if id in held or 2 * shared >= self.group_sizes[label]:
                claims[id, label] = shared
        taken = {label for _, label in claims} | earlier.keys()
        for (id, label), shared in self.shared.items():
            enough = (0.5 if label in taken else _REMNANT) * self.sizes[id]
            if id not in held and shared >= enough and 2 * shared > self.group_sizes[label]:
                claims.setdefault((id, label), shared)

        def jaccard(pair: tuple[int, int]) -> float:
            return claims[pair] / (self.sizes[pair[0]] + self.group_sizes[pair[1]] - claims[pair])

        heirs: dict[int, int] = {}
        for id, label in sorted(sorted(claims), key=jaccard, reverse=True):
            if label not in heirs and id not in heirs.values():
                heirs[label] = id
        return earlier | heirs


def _one_a_line(remembered: pl.DataFrame) -> pl.DataFrame:
    return remembered.explode("keys", empty_as_null=False).rename({"keys": "key"})
