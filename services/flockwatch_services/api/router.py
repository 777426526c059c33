"""The router that each module of routes uses."""

from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.dependencies.models import Dependant
from fastapi.routing import APIRoute
from pydantic import BaseModel, ValidationError, validate_call

from flockwatch.core.errors import InputError

type _Handler = Callable[[Request], Coroutine[Any, Any, Response]]
type _LookUp = Callable[..., Awaitable[BaseModel]]

_BUSY: set[_LookUp] = set()


def strict_router() -> APIRouter:
    """Its routes refuse a parameter that they do not take."""
    return APIRouter(route_class=_Route)


def busy[Endpoint: _LookUp](endpoint: Endpoint) -> Endpoint:
    """For a route that takes the `request` and has no dependency: without a query it is called
    directly, in under half the time. FastAPI spends longer on the parameters than the answer takes.
    """
    _BUSY.add(endpoint)
    return endpoint


class _Route(APIRoute):
    def get_route_handler(self) -> _Handler:
        handle = _strictly(super().get_route_handler(), _query_names(self.dependant))
        return _directly(self.endpoint, handle) if self.endpoint in _BUSY else handle


def _strictly(handle: _Handler, known: set[str]) -> _Handler:
    """A filter that is misspelt, or that a route lacks, must not yield the unfiltered answer."""

    async def checked(request: Request) -> Response:
        if unknown := sorted(request.query_params.keys() - known):
            takes = ", ".join(sorted(known)) or "none"
            raise InputError(f"no parameter '{unknown[0]}': this route takes {takes}")
        return await handle(request)

    return checked


def _directly(endpoint: _LookUp, otherwise: _Handler) -> _Handler:
    validated = validate_call(config={"arbitrary_types_allowed": True})(endpoint)

    async def direct(request: Request) -> Response:
        if not request.scope["query_string"]:
            with suppress(ValidationError):  # FastAPI words the refusal
                answer = await validated(request=request, **request.path_params)
                return Response(answer.model_dump_json(), media_type="application/json")
        return await otherwise(request)

    return direct


def _query_names(dependant: Dependant) -> set[str]:
    own = {parameter.alias for parameter in dependant.query_params}
    return own.union(*map(_query_names, dependant.dependencies))
