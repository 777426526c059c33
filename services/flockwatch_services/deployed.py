"""One service of a deployment, on Kafka and Redis."""

import socket
from contextlib import AsyncExitStack, closing
from functools import partial

from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

from flockwatch.settings import Settings
from flockwatch.store.redis import RedisStore
from flockwatch.store.store import Store
from flockwatch_services.api.app import run_api
from flockwatch_services.dedup import run_dedup
from flockwatch_services.gateway import run_gateway
from flockwatch_services.http import serve_http
from flockwatch_services.lifecycle import patiently, persistently, together
from flockwatch_services.matrix import run_matrix
from flockwatch_services.recluster import run_recluster
from flockwatch_services.transport.cluster import Cluster
from flockwatch_services.transport.kafka import open_kafka
from flockwatch_services.transport.transport import Transport


async def run_service(name: str, settings: Settings, listener: socket.socket) -> None:
    """Wait for the servers that the service needs, then run it until cancelled."""
    cluster = Cluster(settings)
    async with AsyncExitStack() as opened:

        async def redis() -> Store:
            store = await patiently(partial(RedisStore, settings.redis, settings.prefix))
            return opened.enter_context(closing(store))

        async def kafka() -> Transport:
            return await persistently(lambda: opened.enter_async_context(open_kafka(cluster)))

        match name:
            case "api":
                await run_api(await redis(), await kafka(), settings, listener)
                return
            case "gateway":
                stage = persistently(partial(run_gateway, cluster, await kafka()))
            case "matrix":
                stage = run_matrix(await redis(), await kafka(), settings)
            case "dedup":
                stage = run_dedup(await redis(), await kafka(), settings)
            case _:
                stage = run_recluster(await redis(), settings)
        health = Starlette(routes=[Route("/healthz", JSONResponse({"status": "ok"}))])
        await together(stage, serve_http(health, listener))
