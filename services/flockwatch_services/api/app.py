"""The FastAPI application, and the api stage that serves it."""

import gc
import importlib
import pkgutil
import socket
from dataclasses import replace
from functools import partial
from importlib.metadata import version

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline
from starlette.applications import Starlette
from starlette.routing import Route

from flockwatch.core.settings import Settings
from flockwatch.store.store import Store
from flockwatch_services.api import refusals, routes
from flockwatch_services.api.bodies import BodyLimits
from flockwatch_services.api.context import Context
from flockwatch_services.api.guard import Guard
from flockwatch_services.api.routes.status import set_gauges
from flockwatch_services.explorer.serve import mount_explorer
from flockwatch_services.runtime.health import health_routes
from flockwatch_services.runtime.http import listen, serve_http
from flockwatch_services.runtime.lifecycle import together
from flockwatch_services.runtime.transport.transport import Transport


async def run_api(
    store: Store, transport: Transport, settings: Settings, listener: socket.socket
) -> None:
    """Load the current state, then serve it until cancelled."""
    context = Context(store, transport, settings)
    await context.refresh()
    serving = [serve_http(create_app(context), listener), context.follow()]
    gc.freeze()  # or each full collection would walk every imported module, and hold up requests
    if settings.metrics_port:
        probes = Starlette(routes=_probes(context))
        serving.append(serve_http(probes, listen(replace(settings, port=settings.metrics_port))))
    await together(*serving)


def create_app(context: Context) -> FastAPI:
    """The routes of every module in `routes`, under /v1."""
    app = FastAPIOffline(
        title="flockwatch",
        version=version("flockwatch"),
        summary="Live communities, influence clusters and rankings.",
        redoc_url=None,
        responses=refusals.DESCRIBED,
        exception_handlers=refusals.HANDLERS,
    )
    app.state.context = context
    for module in pkgutil.iter_modules(routes.__path__):
        router = importlib.import_module(f"{routes.__name__}.{module.name}").router
        app.include_router(router, prefix="/v1", tags=[module.name])
    app.routes.extend(_probes(context))
    mount_explorer(app)
    app.add_middleware(BodyLimits)
    app.add_middleware(Guard, settings=context.settings)
    return app


def _probes(context: Context) -> list[Route]:
    """A worker that has a snapshot answers from memory, so it is ready without its servers."""
    return health_routes(partial(set_gauges, context), lambda: context.latest.info.id > 0)
