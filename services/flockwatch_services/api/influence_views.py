"""The influence clusters that a request sees: dedup's, or a snapshot's."""

from collections.abc import Callable, Hashable
from typing import Annotated

from fastapi import Depends, Request

from flockwatch.queries.influence.live import LiveClusters
from flockwatch.queries.influence.stored import SnapshotClusters
from flockwatch.queries.influence.view import InfluenceView
from flockwatch_services.api.context import Context
from flockwatch_services.api.parameters import TheContext, TheSnapshot, live_view


async def _clusters(request: Request, context: TheContext, snapshot: TheSnapshot) -> InfluenceView:
    """Live, unless a snapshot is asked for or the deployment's rule is not `nearest`."""
    live = live_view(request)
    if live is None or not context.has_live_influence:
        return SnapshotClusters(snapshot)
    return LiveClusters(snapshot, live)


TheClusters = Annotated[InfluenceView, Depends(_clusters)]


async def ask[Result](
    context: Context, clusters: InfluenceView, key: Hashable, question: Callable[[], Result]
) -> Result:
    """A snapshot may need a search, so it is asked in a thread. Live clusters are asked at once,
    since they change whenever a request waits.
    """
    if clusters.live:
        return question()
    return await context.work.on(clusters.snapshot, ("influence", key), question)
