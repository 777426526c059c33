"""Liveness, readiness and metrics, and what this process is waiting for."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NoReturn

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from flockwatch.core.errors import FlockwatchError, UnavailableError
from flockwatch.store.problems import set_problem
from flockwatch.store.store import Store
from flockwatch_services.runtime import metrics

OPEN_PATHS = ("/healthz", "/readyz")

# Why each call that is being tried again has failed.
waiting: dict[object, str] = {}
metrics.WAITING.set_function(lambda: len(waiting))


def health_routes(
    before_scrape: Callable[[], Awaitable[None]] | None = None,
    can_serve: Callable[[], bool] = lambda: False,
) -> list[Route]:
    """/healthz answers while the event loop runs.

    /readyz fails while a server is being waited for, unless the process `can_serve` without it.
    """

    async def alive(request: Request) -> Response:
        return JSONResponse({"status": "alive"})

    async def ready(request: Request) -> Response:
        code = 503 if waiting and not can_serve() else 200
        return JSONResponse({"status": "waiting" if waiting else "ready"}, code)

    async def scrape(request: Request) -> Response:
        if before_scrape:
            with suppress(FlockwatchError):
                await before_scrape()
        return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)

    routes = {"/healthz": alive, "/readyz": ready, "/metrics": scrape}
    return [Route(path, handler, include_in_schema=False) for path, handler in routes.items()]


def waiting_for() -> str | None:
    """What holds this process up, if anything does."""
    return "; ".join(sorted(set(waiting.values()))) or None


async def report_waiting(store: Store, service: str) -> NoReturn:
    """Tell the API, through the store, what a service in another process is waiting for."""
    reported: str | None = "whatever an earlier process left"
    while True:
        if (reason := waiting_for()) or reported:
            with suppress(UnavailableError):
                await asyncio.to_thread(set_problem, store, f"{service} is waiting", reason)
                reported = reason
        await asyncio.sleep(1)
