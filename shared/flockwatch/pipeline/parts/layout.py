"""The map: each account's place in three and in two dimensions, and each community's."""

import numpy as np
import polars as pl

from flockwatch.analyses.layout.colours import choose_colours
from flockwatch.analyses.layout.levels import Level, places_among
from flockwatch.analyses.layout.positions import MapLayout, Positions, Predecessors
from flockwatch.core.arrays import Int32s
from flockwatch.core.continuity import Matching
from flockwatch.core.keys import mixed_key
from flockwatch.core.labels import relabelled
from flockwatch.core.sparse import follower_counts
from flockwatch.model.snapshot.tables import Columns, Table
from flockwatch.pipeline.part import Job, Output, part
from flockwatch.pipeline.previous import Previous

DEEP, FLAT = ["x", "y", "z"], ["x2", "y2"]

_LEVELS = "community", "subcommunity"
_COLUMNS: Columns = {**dict.fromkeys(DEEP + FLAT, pl.Float32), "inlinks": pl.Int32}
_CENTRE: Columns = dict.fromkeys(DEEP + FLAT, pl.Float64)
_TABLES = {
    "community_places": Table(
        {**_CENTRE, "community": pl.Int32, "radius": pl.Float64, "colour": pl.Int32}
    ),
    "subcommunity_places": Table({**_CENTRE, "subcommunity": pl.Int32}, private=True),
}


@part(version=2, needs=["communities"], columns=_COLUMNS, tables=_TABLES)
def compute(job: Job) -> Output:
    """Continues the previous snapshot's map, so that the picture stays put."""
    memberships, links = job.output_of("communities").columns, job.graph.all_links
    inlinks = follower_counts(links)
    communities, subcommunities = (
        Level.of(memberships[level].fill_null(-1).to_numpy()) for level in _LEVELS
    )
    layout = MapLayout(
        links, mixed_key(job.graph.accounts["key"]), inlinks, communities, subcommunities
    )
    predecessors = _predecessors(layout, job.previous)
    flat = layout.in_2d(_earlier_positions(job.previous, FLAT), predecessors)
    deep = layout.in_3d(flat, _earlier_positions(job.previous, DEEP), predecessors)
    colours = choose_colours(flat.centres, layout.radii, _kept_colours(communities, job.previous))

    def places(field: str) -> pl.DataFrame:
        return pl.DataFrame(
            np.hstack([getattr(deep, field), getattr(flat, field)]), DEEP + FLAT, orient="row"
        )

    return Output(
        places("accounts").with_columns(inlinks=inlinks),
        {
            "community_places": places("centres").with_columns(
                community=communities.ids, radius=layout.radii, colour=colours
            ),
            "subcommunity_places": places("subcentres").with_columns(
                subcommunity=subcommunities.ids
            ),
        },
    )


def _predecessors(layout: MapLayout, previous: Previous) -> Predecessors:
    """A group descends from the one that most of its members were in, whatever their ids."""
    rows = np.arange(len(layout.hashes), dtype=np.int32)
    if not previous.has("community_places"):
        ids = rows, layout.communities.ids, layout.subcommunities.ids
        return Predecessors(*(np.full_like(some, -1) for some in ids))
    old, old_sub = (_old_places(previous, level) for level in _LEVELS)
    new, new_sub = layout.communities.of_account, layout.subcommunities.of_account
    communities = Matching(old, new).predecessors()
    stayed = (old >= 0) & (relabelled(new, communities) == old)
    subcommunities = Matching(np.where(stayed, old_sub, -1), new_sub).predecessors()
    return Predecessors(np.where(stayed, rows, -1), communities, subcommunities)


def _old_places(previous: Previous, level: str) -> Int32s:
    """Each account's line in the old table of places, where erasure may have left empty groups."""
    ids = previous.table(f"{level}_places")[level].to_numpy()
    return places_among(ids, previous.column(level, -1))


def _earlier_positions(previous: Previous, axes: list[str]) -> Positions | None:
    if not previous.has("community_places"):
        return None
    communities, subcommunities = (previous.table(f"{level}_places") for level in _LEVELS)
    return Positions(
        np.column_stack([previous.column(axis, 0) for axis in axes]),
        communities.select(axes).to_numpy(order="c"),
        communities["radius"].to_numpy(),
        subcommunities.select(axes).to_numpy(order="c"),
    )


def _kept_colours(communities: Level, previous: Previous) -> Int32s:
    old = dict(previous.table("community_places").select("community", "colour").rows())
    return np.array([old.get(community, -1) for community in communities.ids.tolist()], np.int32)
