"""A whole snapshot, for the commands and Python functions that are given `--url`."""

from fastapi import Response

from flockwatch.pipeline.published import without_accounts
from flockwatch.queries.results import Results
from flockwatch.queries.source.instance import pack_results
from flockwatch_services.api.bodies import FILE_BODY
from flockwatch_services.api.parameters import TheContext, TheSnapshot
from flockwatch_services.api.router import strict_router

router = strict_router()


@router.get("/results", response_class=Response, responses={200: {"content": FILE_BODY}})
async def results(context: TheContext, snapshot: TheSnapshot) -> Response:
    """In flockwatch's own stored format, which may change. Other programs should use /exports."""
    notes, erased = context.notes, context.withheld.hidden
    block = await context.exports.once(
        lambda: pack_results(Results(without_accounts(snapshot, erased), notes))
    )
    return Response(block, media_type="application/octet-stream")
