"""How the largest communities were born, merged and split, for a flow diagram."""

from typing import Any

import numpy as np
import polars as pl

from flockwatch.analyses.layout.colours import NO_COMMUNITY
from flockwatch.model.notes import Notes
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.queries.communities import readable_changes, readable_communities
from flockwatch.queries.map import community_colours

# As many bands and moments as the flow diagram can label on one screen.
DEFAULT_LANES = 14
_MOMENTS = 12


def flows(snapshot: Snapshot, notes: Notes | None, most: int = DEFAULT_LANES) -> dict[str, Any]:
    """A lane for each of the `most` communities that were ever largest, at some moments."""
    history, changes = snapshot.tables["community_history"], readable_changes(snapshot, notes)
    peaks = history.group_by("community").agg(pl.col("size").max())
    chosen = peaks.sort("size", "community", descending=[True, False])["community"][:most].to_list()
    history = history.filter(pl.col("community").is_in(chosen))
    turns = changes.filter(
        pl.col("community").is_in(chosen),
        pl.col("kind").is_in(["birth", "death", "merge", "split"]),
    )
    moments = _moments(history, turns)
    names = dict(changes["other", "other_name"].rows() + changes["community", "name"].rows())
    current = readable_communities(snapshot, notes).filter(pl.col("community").is_in(chosen))
    names |= dict(current["community", "name"].rows())
    colours = community_colours(snapshot)
    lanes = [
        {
            "community": community,
            "name": names.get(community, f"community {community}"),
            "colour": colours.get(community, NO_COMMUNITY),
            "sizes": _sizes(history.filter(community=community), moments["snapshot"]),
        }
        for community in chosen
    ]
    return {
        "snapshot": snapshot.info.id,
        "total": peaks.height,
        "moments": moments.with_columns(
            pl.col("created").cast(pl.Datetime("us", "UTC"))
        ).to_dicts(),
        "lanes": lanes,
        "turns": turns.drop("created", "name", "other_name").reverse().to_dicts(),
    }


def _moments(history: pl.DataFrame, turns: pl.DataFrame) -> pl.DataFrame:
    """The first and last snapshots, those around the largest turns, and others evenly between."""
    known = history["snapshot", "created"].unique().sort("snapshot")
    ids = known["snapshot"].to_numpy()
    if len(ids) <= _MOMENTS:
        return known
    largest = turns.sort("accounts", descending=True, maintain_order=True)["snapshot"].to_numpy()
    after = np.searchsorted(ids, largest).clip(1, len(ids) - 1)
    even = np.linspace(0, len(ids) - 1, _MOMENTS).round().astype(np.int64)
    around = np.column_stack([after, after - 1]).ravel()
    wanted = np.concatenate([even[[0, -1]], around, even[::2], even])
    return known[sorted(list(dict.fromkeys(wanted.tolist()))[:_MOMENTS])]


def _sizes(history: pl.DataFrame, moments: pl.Series) -> list[int | None]:
    """The last recorded size at each moment; None before its birth and after its end."""
    places = history["snapshot"].search_sorted(moments, "right")
    return [
        history["size"][place - 1] if place and moment <= history["snapshot"][-1] else None
        for place, moment in zip(places, moments, strict=True)
    ]
