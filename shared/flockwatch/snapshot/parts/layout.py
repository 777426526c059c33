"""The map: each account's place in three and in two dimensions, and each community's."""

from collections.abc import Mapping

import numpy as np
import polars as pl

from flockwatch.arrays import Int32s
from flockwatch.keys import mixed_key
from flockwatch.layout.colours import choose_colours
from flockwatch.layout.groups import Groups, places_among
from flockwatch.layout.positions import Lineage, Plan, Space
from flockwatch.snapshot.part import Job, Part

NEEDS = ("communities",)
DEEP, FLAT = ["x", "y", "z"], ["x2", "y2"]

_Tables = Mapping[str, pl.DataFrame]


def compute(job: Job) -> Part:
    """Account columns x, y, z, x2, y2 and inlinks; community_places and subcommunity_places."""
    accounts, links = job.tables["accounts"], job.graph.all_links
    inlinks = np.bincount(links.indices, minlength=job.graph.size).astype(np.int32)
    outer, inner = (Groups.of(_labels(accounts[name])) for name in ("community", "subcommunity"))
    plan = Plan(links, mixed_key(accounts["key"]), inlinks, outer, inner)
    before = job.previous.tables if job.previous else None
    lineage = _lineage(plan, before, job.previous_rows)
    flat = plan.flat(_space(before, FLAT) if before else None, lineage)
    deep = plan.deep(flat, _space(before, DEEP) if before else None, lineage)
    colours = choose_colours(flat.centres, plan.radii, _kept_colours(outer, before))

    def places(field: str) -> pl.DataFrame:
        return pl.DataFrame(
            np.hstack([getattr(deep, field), getattr(flat, field)]), DEEP + FLAT, orient="row"
        )

    return Part(
        [*places("accounts"), pl.Series("inlinks", inlinks)],
        {
            "community_places": places("centres").with_columns(
                community=outer.ids, radius=plan.radii, colour=colours
            ),
            "subcommunity_places": places("inner_centres").with_columns(subcommunity=inner.ids),
        },
    )


def _labels(column: pl.Series) -> Int32s:
    return column.cast(pl.Int32).fill_null(-1).to_numpy()


def _lineage(plan: Plan, before: _Tables | None, rows: Int32s) -> Lineage:
    """A group descends from the one that most of its members were in, whatever their ids."""
    if before is None:
        return Lineage(rows, np.full_like(plan.outer.ids, -1), np.full_like(plan.inner.ids, -1))
    outer, inner = (_old_places(before, level)[rows] for level in ("community", "subcommunity"))
    communities = plan.outer.forebears(outer)
    stayed = (outer >= 0) & (np.append(communities, -1)[plan.outer.of_account] == outer)
    return Lineage(
        np.where(stayed, rows, -1), communities, plan.inner.forebears(np.where(stayed, inner, -1))
    )


def _old_places(before: _Tables, level: str) -> Int32s:
    """Each old account's line in the table of places, where erasure may have left empty groups."""
    lines = places_among(
        before[f"{level}_places"][level].to_numpy(), _labels(before["accounts"][level])
    )
    return np.append(lines, np.int32(-1))  # for row -1, that of a new account


def _space(tables: _Tables, axes: list[str]) -> Space:
    accounts, centres, inner_centres = (
        tables[name].select(axes).to_numpy(order="c")
        for name in ("accounts", "community_places", "subcommunity_places")
    )
    return Space(accounts, centres, tables["community_places"]["radius"].to_numpy(), inner_centres)


def _kept_colours(communities: Groups, before: _Tables | None) -> Int32s:
    old = dict(before["community_places"].select("community", "colour").rows()) if before else {}
    return np.array([old.get(community, -1) for community in communities.ids.tolist()], np.int32)
