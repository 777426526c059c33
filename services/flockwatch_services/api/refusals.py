"""Turns an error into an answer that names its cause."""

from collections.abc import Callable, Coroutine, Mapping
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.requests import ClientDisconnect

from flockwatch.core.capacity import NoRoomError
from flockwatch.core.errors import (
    FlockwatchError,
    InputError,
    LimitError,
    NotFoundError,
    UnavailableError,
)

_RETRY_SECONDS = 5  # a rough figure: a server that is back, or room in memory, is soon noticed
_STATUSES = {
    NotFoundError: 404,
    NoRoomError: 503,
    LimitError: 413,
    InputError: 422,
    FlockwatchError: 503,
}


class Problem(BaseModel):
    """Why a request was refused."""

    detail: str


def refusal(status: int, detail: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    """A `Problem` as an answer."""
    return JSONResponse({"detail": detail}, status, headers)


async def _ours(request: Request, error: FlockwatchError) -> Response:
    status = next(code for kind, code in _STATUSES.items() if isinstance(error, kind))
    retry = {"Retry-After": str(_RETRY_SECONDS)} if isinstance(error, UnavailableError) else None
    return refusal(status, str(error), retry)


async def _invalid(request: Request, error: RequestValidationError) -> Response:
    return refusal(422, "; ".join(map(_cause, error.errors())))


async def _abandoned(request: Request, error: ClientDisconnect) -> Response:
    """Nobody reads this answer, but a cancelled upload is no fault to be logged."""
    return refusal(400, "the connection closed before the body's end")


def _cause(problem: Mapping[str, Any]) -> str:
    where, *path = problem["loc"]
    if problem["type"] == "json_invalid":
        return f"the body is not JSON: {problem['ctx']['error']}"
    if isinstance(problem["input"], bytes):  # FastAPI leaves a body of another type unparsed
        return "send the body with the header `Content-Type: application/json`"
    return f"{'.'.join(map(str, path)) or where}: {problem['msg']}"


HANDLERS: dict[int | type[Exception], Callable[[Request, Any], Coroutine[Any, Any, Response]]] = {
    FlockwatchError: _ours,
    RequestValidationError: _invalid,
    ClientDisconnect: _abandoned,
}
DESCRIBED: dict[int | str, dict[str, Any]] = {
    status: {"model": Problem} for status in (400, 401, 403, 408, 429, *_STATUSES.values())
}
