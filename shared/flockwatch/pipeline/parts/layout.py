"""The map: each account's place in three and in two dimensions, and each community's."""

import numpy as np
import polars as pl

from flockwatch.analyses.layout.colours import choose_colours
from flockwatch.analyses.layout.groups import Groups, places_among
from flockwatch.analyses.layout.positions import Lineage, Plan, Space
from flockwatch.core.arrays import Int32s
from flockwatch.core.continuity import Matching
from flockwatch.core.keys import mixed_key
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


@part(version=1, needs=["communities"], columns=_COLUMNS, tables=_TABLES)
def compute(job: Job) -> Output:
    """Continues the previous snapshot's map, so that the picture stays put."""
    memberships, links = job.output_of("communities").columns, job.graph.all_links
    inlinks = follower_counts(links)
    outer, inner = (Groups.of(memberships[level].fill_null(-1).to_numpy()) for level in _LEVELS)
    plan = Plan(links, mixed_key(job.graph.accounts["key"]), inlinks, outer, inner)
    lineage = _lineage(plan, job.previous)
    flat = plan.flat(_space(job.previous, FLAT), lineage)
    deep = plan.deep(flat, _space(job.previous, DEEP), lineage)
    colours = choose_colours(flat.centres, plan.radii, _kept_colours(outer, job.previous))

    def places(field: str) -> pl.DataFrame:
        return pl.DataFrame(
            np.hstack([getattr(deep, field), getattr(flat, field)]), DEEP + FLAT, orient="row"
        )

    return Output(
        places("accounts").with_columns(inlinks=inlinks),
        {
            "community_places": places("centres").with_columns(
                community=outer.ids, radius=plan.radii, colour=colours
            ),
            "subcommunity_places": places("inner_centres").with_columns(subcommunity=inner.ids),
        },
    )


def _lineage(plan: Plan, previous: Previous) -> Lineage:
    """A group descends from the one that most of its members were in, whatever their ids."""
    rows = np.arange(len(plan.hashes), dtype=np.int32)
    if not previous.has("community_places"):
        return Lineage(*(np.full_like(ids, -1) for ids in (rows, plan.outer.ids, plan.inner.ids)))
    outer, inner = (_old_places(previous, level) for level in _LEVELS)
    communities = Matching(outer, plan.outer.of_account).predecessors()
    stayed = (outer >= 0) & (np.append(communities, -1)[plan.outer.of_account] == outer)
    subcommunities = Matching(np.where(stayed, inner, -1), plan.inner.of_account).predecessors()
    return Lineage(np.where(stayed, rows, -1), communities, subcommunities)


def _old_places(previous: Previous, level: str) -> Int32s:
    """Each account's line in the old table of places, where erasure may have left empty groups."""
    ids = previous.table(f"{level}_places")[level].to_numpy()
    return places_among(ids, previous.column(level, -1))


def _space(previous: Previous, axes: list[str]) -> Space | None:
    if not previous.has("community_places"):
        return None
    outer, inner = (previous.table(f"{level}_places") for level in _LEVELS)
    return Space(
        np.column_stack([previous.column(axis, 0) for axis in axes]),
        outer.select(axes).to_numpy(order="c"),
        outer["radius"].to_numpy(),
        inner.select(axes).to_numpy(order="c"),
    )


def _kept_colours(communities: Groups, previous: Previous) -> Int32s:
    old = dict(previous.table("community_places").select("community", "colour").rows())
    return np.array([old.get(community, -1) for community in communities.ids.tolist()], np.int32)
