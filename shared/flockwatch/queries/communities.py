"""A snapshot's communities as people read them: named, with users' renames applied."""

from typing import Any

import numpy as np
import polars as pl
from polars.dataframe.group_by import GroupBy
from scipy.cluster.hierarchy import leaves_list

from flockwatch.analyses.communities.history import ChangeKind
from flockwatch.analyses.communities.names import (
    NAME_PARTS,
    checked_name,
    given_names,
    unique_names,
)
from flockwatch.core.arrays import Int32s
from flockwatch.core.errors import InputError, NotFoundError
from flockwatch.core.text.wording import counted
from flockwatch.model.notes import Notes
from flockwatch.model.snapshot.lookup import account_names, per_snapshot, shown_names
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.model.snapshot.structure import is_significant

_LISTED_BRIDGES = 5  # as many as fit a cell of a table
_APPENDED = "stability", "significant", "talked_about"  # so that older columns keep their places
_TIME = pl.col("created").cast(pl.Datetime("us", "UTC"))
_SENTENCES = {
    "birth": "{name} appeared with {accounts} accounts",
    "death": "{name} ended; it had {accounts} accounts",
    "merge": "{name} merged into {other_name}, bringing {accounts} accounts",
    "split": "{name} split from {other_name}, taking {accounts} accounts",
    "move": "{accounts} accounts moved from {name} to {other_name}",
    "growth": "{name} has grown by {accounts} accounts beyond the changes reported so far",
    "decline": "{name} has shrunk by {accounts} accounts beyond the changes reported so far",
}


def membership_counts(snapshot: Snapshot) -> dict[str, int]:
    """How many accounts are in a community, and how many are in none."""
    communities = snapshot.accounts["community"]
    return {
        "accounts_in_communities": communities.count(),
        "accounts_in_no_community": communities.null_count(),
    }


def membership_phrase(snapshot: Snapshot) -> str:
    """As in "90 accounts in 3 communities and 10 in none"."""
    inside, outside = membership_counts(snapshot).values()
    if not (count := snapshot.tables["communities"].height):
        return f"{counted(outside, 'account')} and no communities"
    phrase = f"{counted(inside, 'account')} in {counted(count, 'community', 'communities')}"
    return f"{phrase} and {outside:,} in none" if outside else phrase


def readable_communities(snapshot: Snapshot, notes: Notes | None = None) -> pl.DataFrame:
    """One line a community, largest first. `bridges` lists the ids of its closest others."""
    table, given = _described_communities(snapshot), given_names(notes)
    name = pl.col("community").replace_strict(given, default=pl.col("name"), return_dtype=pl.String)
    return table.with_columns(
        unique_names(table.select("community", name=name), given),
        renamed=pl.col("community").is_in(list(given)),
        significant=is_significant(snapshot.info),
    ).select(pl.exclude(_APPENDED), *_APPENDED)


@per_snapshot
def _described_communities(snapshot: Snapshot) -> pl.DataFrame:
    leaders = _named_leaders(snapshot, "community").agg(
        leaders="leader",
        namesakes=pl.col("leader").sort_by("namesake").tail(pl.col("namesake").count()),
    )
    mentioned = _talked_about(snapshot)
    mentioned = mentioned.with_columns(talked_about=shown_names(snapshot, mentioned["row"]))
    closest = pl.col("other").head(_LISTED_BRIDGES)
    bridges = snapshot.tables["community_bridges"].group_by("community").agg(bridges=closest)
    table = (
        snapshot.tables["communities"]
        .join(leaders, on="community", how="left")
        .join(mentioned.group_by("community").agg("talked_about"), on="community", how="left")
        .join(bridges, on="community", how="left")
        .with_columns(pl.col("leaders", "talked_about", "bridges").fill_null([]))
        .sort("size", "community", descending=[True, False])
    )
    return table.select(
        "community",
        _own_name("community"),
        *("size", "growth", "born", "subcommunities", "pagerank", "cohesion"),
        *("leaders", "terms", "hashtags", "bridges", "stability", "talked_about"),
    )


def readable_subcommunities(snapshot: Snapshot) -> pl.DataFrame:
    """One line a subcommunity, largest first. Its terms set it apart from its siblings."""
    leaders = _named_leaders(snapshot, "subcommunity").agg(
        leaders="leader", namesakes=pl.col("leader").head(NAME_PARTS)
    )
    table = (
        snapshot.tables["subcommunities"]
        .join(leaders, on="subcommunity", how="left")
        .with_columns(pl.col("leaders").fill_null([]))
        .sort("size", "subcommunity", descending=[True, False])
    )
    return table.select(
        *("subcommunity", "community"),
        unique_names(table.select("subcommunity", _own_name("subcommunity"))),
        *("size", "pagerank", "cohesion", "leaders", "terms", "hashtags"),
    )


def readable_changes(
    snapshot: Snapshot,
    notes: Notes | None = None,
    community: int | None = None,
    kind: ChangeKind | None = None,
    since: int = 0,
) -> pl.DataFrame:
    """The changes after snapshot `since`, newest first, each with a sentence in `text`."""
    changes = snapshot.tables["community_changes"].filter(pl.col("snapshot") > since)
    if community is not None:
        changes = changes_of(changes, community)
    if kind is not None:
        changes = changes.filter(kind=kind)
    involved = pl.col("community").is_in(pl.concat(changes["community", "other"]).implode())
    current = readable_communities(snapshot, notes).filter(involved)
    names = given_names(notes) | dict(current["community", "name"].rows())

    def name_of(column: str, then: str) -> pl.Expr:
        now = pl.col(column).replace_strict(names, default=None, return_dtype=pl.String)
        return pl.coalesce(now, then, pl.format("community {}", column))

    table = changes.select(
        *("snapshot", _TIME, "kind", "community"),
        name=name_of("community", "name"),
        other="other",
        other_name=name_of("other", "other_name"),
        accounts="accounts",
    )
    texts = [_SENTENCES[line["kind"]].format(**line) for line in table.drop("created").to_dicts()]
    return table.with_columns(text=pl.Series(texts, dtype=pl.String)).reverse()


def changes_of(changes: pl.DataFrame, community: int) -> pl.DataFrame:
    """The changes that have a community on either side."""
    return changes.filter(pl.any_horizontal(pl.col("community", "other") == community))


def community_history(snapshot: Snapshot, community: int) -> pl.DataFrame:
    """snapshot, created, size, pagerank and cohesion, oldest first; sparser with age."""
    history = all_histories(snapshot).filter(community=community)
    if history.is_empty():
        raise NotFoundError(f"no community {community} up to snapshot {snapshot.info.id}")
    return history.drop("community")


def all_histories(snapshot: Snapshot) -> pl.DataFrame:
    """The lines of `community_history` for every `community`, ended or not."""
    return snapshot.tables["community_history"].with_columns(_TIME)


def free_name(readable: pl.DataFrame, community: int, name: str) -> str:
    """A user's name for a community, unless a user has given it to another."""
    name = checked_name(name)
    for other, taken in readable.filter("renamed")["community", "name"].rows():
        if other != community and taken.casefold() == name.casefold():
            raise InputError(f"community {other} is already called '{taken}'")
    return name


def community_details(
    snapshot: Snapshot, readable: pl.DataFrame, most: int | None = None
) -> dict[int, dict[str, Any]]:
    """The first `most` lines of `readable` by id, each with its `neighbours`, the closest first."""
    wanted = pl.col("community").is_in(readable["community"][:most].implode())
    bridges = snapshot.tables["community_bridges"].filter(wanted)
    members = account_names(snapshot, bridges["bridge_row"]).to_struct()
    bridges = bridges.select(
        "share",
        of="community",
        community="other",
        bridge=pl.when(pl.col("bridge_row").is_not_null()).then(members),
    ).join(readable["community", "name"], on="community", maintain_order="left")
    lines = readable[:most].with_columns(neighbours=[]).to_dicts()
    details = {line["community"]: line for line in lines}
    for neighbour in bridges.to_dicts():
        details[neighbour.pop("of")]["neighbours"].append(neighbour)
    return details


def community_dendrogram(snapshot: Snapshot) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The subcommunities that are leaves, in drawing order, and the merges; each has a `node`."""
    nodes = snapshot.tables["subcommunities"].select("subcommunity", node="leaf").drop_nulls()
    leaves = readable_subcommunities(snapshot).join(nodes, on="subcommunity").sort("node")
    merges = snapshot.tables["community_linkage"]
    order = leaves_list(merges.to_numpy()) if merges.height else np.arange(leaves.height)
    return leaves[order], merges.with_row_index("node", leaves.height)


def member_rows(snapshot: Snapshot, community: int, subcommunity: int | None, by: str) -> Int32s:
    """The rows of a community, or of one of its subcommunities, from the highest `by` down."""
    chosen = snapshot.accounts["community"].eq_missing(community)
    if subcommunity is not None:
        chosen &= snapshot.accounts["subcommunity"].eq_missing(subcommunity)
    rows = np.flatnonzero(chosen).astype(np.int32)
    ranked: Int32s = rows[np.argsort(-snapshot.accounts[by].gather(rows).to_numpy(), kind="stable")]
    return ranked


def prominent_members(snapshot: Snapshot) -> dict[str, pl.DataFrame]:
    """community and row of the `leaders`, and of those who are `talked_about`, each in order."""
    leaders = snapshot.tables["community_leaders"]["community", "row"]
    return {"leaders": leaders, "talked_about": _talked_about(snapshot)}


def _talked_about(snapshot: Snapshot) -> pl.DataFrame:
    """A snapshot of an earlier release has no such table."""
    nobody = snapshot.tables["community_leaders"]["community", "row"].clear()
    return snapshot.tables.get("community_talked_about", nobody)


def _named_leaders(snapshot: Snapshot, level: str) -> GroupBy:
    leaders = snapshot.tables[f"{level}_leaders"]
    return leaders.with_columns(leader=shown_names(snapshot, leaders["row"])).group_by(level)


def _own_name(level: str) -> pl.Expr:
    """The terms, else the leaders, else (all erased) the id."""
    lists = (pl.col(column).list for column in ("name_terms", "namesakes"))
    names = (pl.when(parts.len() > 0).then(parts.join(", ")) for parts in lists)
    return pl.coalesce(*names, pl.format(f"{level} {{}}", level)).alias("name")
