"""Influence clusters: their roots, members, chains and report."""

from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, Field

from flockwatch.analyses.influence.report import PROMINENT_ROOTS
from flockwatch.model.events.validate import MAX_ID_BYTES
from flockwatch.queries.influence.stored import SnapshotClusters
from flockwatch.queries.influence.view import MAX_ANCESTORS
from flockwatch_services.api.answers import AccountName, Answer, Page, lines_as, page_of
from flockwatch_services.api.influence_views import TheClusters, ask
from flockwatch_services.api.parameters import AccountId, Network, TheContext, ThePage, TheSnapshot
from flockwatch_services.api.router import strict_router

router = strict_router()


class Origin(BaseModel):
    """How an answer's clusters were made."""

    rule: str
    live: bool = Field(description="Kept current by dedup, rather than read from the snapshot.")


class InfluenceCluster(AccountName):
    """A root and its cluster."""

    rank: int = Field(description="In the election of roots; 1 is the highest.")
    size: int = Field(description="Its members, the root included.")
    parent: str | None = Field(description="The root of the nearest other cluster that holds it.")
    parent_level: int | None = Field(description="Its level in that cluster.")
    audience: int | None = Field(None, description="Direct retweeters; only from a snapshot.")
    reach: int | None = Field(None, description="Its size with duplicates; only from a snapshot.")


class Leveled(AccountName):
    """An account, and the retweets or replies between member and root."""

    level: int


class InfluenceClusters(Page[InfluenceCluster], Origin):
    """Part of the list of clusters."""


class InfluenceMembers(Page[Leveled], Origin):
    """A cluster and some of its members."""

    cluster: InfluenceCluster


class InfluenceChain(AccountName, Answer, Origin):
    """Where an account stands. In no cluster, it has no root, level or chain."""

    root: str | None = None
    level: int | None = None
    chain: list[AccountName] = Field(
        [], description="From the account to its root; each retweeted or replied to the next."
    )
    ancestors: list[AccountName] = Field(
        [], description=f"The root's parent, its parent, and so on; at most {MAX_ANCESTORS}."
    )


class ClusterSizes(BaseModel):
    """The clusters with `least` to `most` members."""

    least: int
    most: int | None
    clusters: int


class InfluenceReport(Answer):
    """A duplicate is a membership beyond an account's first."""

    rule: str
    level: int
    rank: str
    clusters: int
    accounts: int = Field(description="Distinct accounts in any cluster.")
    least_reach: int = Field(description="The smallest cluster before duplicates are removed.")
    duplicates_before: int
    duplicates_after: int
    reach_error: float = Field(description="Relative standard error of reach; 0 if it is exact.")
    sizes: list[ClusterSizes]
    prominent: list[InfluenceCluster]


@router.get("/influence")
async def influence_clusters(
    clusters: TheClusters,
    paging: ThePage,
    parent: Annotated[
        str | None, Query(max_length=MAX_ID_BYTES, description="Only the children of this root.")
    ] = None,
    network: Network = None,
) -> InfluenceClusters:
    """The largest first."""
    roots = clusters.roots(parent, network)
    items = lines_as(InfluenceCluster, clusters.named(roots[paging.slice]))
    page = page_of(clusters.snapshot, paging, roots.height, items)
    return InfluenceClusters(**dict(page), rule=clusters.rule, live=clusters.live)


@router.get("/influence/report")
async def influence_report(snapshot: TheSnapshot) -> InfluenceReport:
    """How much the snapshot's clusters overlapped, and what is left of them."""
    clusters = SnapshotClusters(snapshot)
    return InfluenceReport(
        **snapshot.info.summary["influence"],
        snapshot=snapshot.info.id,
        prominent=lines_as(
            InfluenceCluster, clusters.named(clusters.roots().head(PROMINENT_ROOTS))
        ),
    )


@router.get("/influence/clusters/{root:path}")
async def influence_members(
    root: AccountId,
    context: TheContext,
    clusters: TheClusters,
    paging: ThePage,
    network: Network = None,
) -> InfluenceMembers:
    """The members of one root's cluster, the nearest first."""
    row = clusters.find_root(root, network)
    (cluster,) = lines_as(InfluenceCluster, clusters.named(clusters.roots().filter(row=row)))
    members = await ask(context, clusters, ("members", row), lambda: clusters.members(row))
    items = lines_as(Leveled, clusters.named(members[paging.slice]))
    page = page_of(clusters.snapshot, paging, members.height, items)
    return InfluenceMembers(**dict(page), cluster=cluster, rule=clusters.rule, live=clusters.live)


@router.get("/influence/accounts/{account:path}")
async def influence_chain(
    account: AccountId, context: TheContext, clusters: TheClusters, network: Network = None
) -> InfluenceChain:
    """An account's cluster, its level, and the chain of retweets that leads to its root."""
    row = clusters.find(account, network)
    place = await ask(context, clusters, ("place", row), lambda: clusters.place(row))
    return InfluenceChain(
        **place, snapshot=clusters.snapshot.info.id, rule=clusters.rule, live=clusters.live
    )


@router.get("/influence/memberships/{account:path}")
async def influence_memberships(
    account: AccountId,
    context: TheContext,
    snapshot: TheSnapshot,
    paging: ThePage,
    network: Network = None,
) -> Page[Leveled]:
    """Every root whose cluster in the snapshot holds the account before duplicates are removed."""
    clusters = SnapshotClusters(snapshot)
    row = clusters.find(account, network)
    roots = await ask(context, clusters, ("memberships", row), lambda: clusters.memberships(row))
    items = lines_as(Leveled, clusters.named(roots[paging.slice]))
    return page_of(snapshot, paging, roots.height, items)
