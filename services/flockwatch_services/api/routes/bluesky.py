"""What the Bluesky client asks of a deployment."""

from typing import Annotated

from fastapi import Query

from flockwatch.core.settings.bluesky import MAX_NAMES, BlueskySettings
from flockwatch_services.api.answers import Answer
from flockwatch_services.api.parameters import TheContext, TheSnapshot
from flockwatch_services.api.router import strict_router
from flockwatch_services.bluesky.shown import unnamed_accounts

router = strict_router()


class Unnamed(Answer):
    """DIDs, the most prominent first."""

    accounts: list[str]


@router.get("/bluesky/unnamed")
async def unnamed(
    context: TheContext,
    snapshot: TheSnapshot,
    leading: Annotated[int, Query(ge=0, le=MAX_NAMES)] = BlueskySettings.bluesky_names,
) -> Unnamed:
    """Those of the leading Bluesky accounts whose handle is not known yet."""
    accounts = await context.work.on(
        snapshot, ("unnamed", leading), lambda: unnamed_accounts(snapshot, leading)
    )
    return Unnamed(snapshot=snapshot.info.id, accounts=accounts)
