"""An influence cluster as a tree."""

import asyncio
from typing import Annotated

from fastapi import Query
from pydantic import Field

from flockwatch.queries.influence.trees import DEFAULT_BRANCHES, Members, pruned_tree
from flockwatch_services.api.answers import AccountName, Answer
from flockwatch_services.api.influence_views import TheClusters
from flockwatch_services.api.parameters import AccountId, Network
from flockwatch_services.api.router import strict_router

router = strict_router()


class Branch(AccountName):
    """A member, and those who are reached through it."""

    above: int | None = Field(description="The place in `nodes` of its next step to the root.")
    level: int
    size: int = Field(description="Itself and the members below it, listed or not.")


class InfluenceTree(Answer):
    """The thickest branches of a cluster."""

    nodes: list[Branch] = Field(description="The root first.")
    levels: list[int] = Field(description="The number of members at each level, from 0.")


@router.get("/influence/trees/{root:path}")
async def influence_tree(
    root: AccountId,
    clusters: TheClusters,
    network: Network = None,
    limit: Annotated[int, Query(ge=1, le=1000)] = DEFAULT_BRANCHES,
) -> InfluenceTree:
    """The members through whom a root reaches the most accounts."""
    row = clusters.find_root(root, network)
    members = Members.of(clusters.forest, row)
    rows, nodes, levels = await asyncio.to_thread(pruned_tree, members, limit)
    named = zip(clusters.names(rows).to_dicts(), nodes, strict=True)
    branches = [Branch(**name, **node) for name, node in named]
    return InfluenceTree(snapshot=clusters.snapshot.info.id, nodes=branches, levels=levels)
