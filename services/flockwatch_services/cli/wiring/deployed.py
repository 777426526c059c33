"""One service of a deployment, on Kafka and Redis."""

import socket
from contextlib import AsyncExitStack, closing
from functools import partial

from starlette.applications import Starlette

from flockwatch.core.capacity import limited_to
from flockwatch.core.settings import Settings
from flockwatch.store.redis import RedisStore
from flockwatch.store.store import Store
from flockwatch.store.tokens import with_tokens
from flockwatch.store.window import StoredWindow
from flockwatch_services.runtime.health import health_routes, report_waiting
from flockwatch_services.runtime.http import serve_http
from flockwatch_services.runtime.lifecycle import retrying, retrying_in_thread, together
from flockwatch_services.runtime.transport.cluster import Cluster
from flockwatch_services.runtime.transport.kafka import KafkaTransport, open_kafka
lazy from flockwatch_services.api.app import run_api
lazy from flockwatch_services.dedup.app import dedup_app
lazy from flockwatch_services.dedup.leader import lead_dedup
lazy from flockwatch_services.gateway import run_gateway
lazy from flockwatch_services.matrix.app import matrix_app
lazy from flockwatch_services.matrix.stage import MatrixStage
lazy from flockwatch_services.recluster import run_recluster
lazy from flockwatch_services.runtime.transport.faust_app import keep_running


async def run_service(name: str, settings: Settings, listener: socket.socket) -> None:
    """Run a service until cancelled. It waits for the servers that it needs."""
    if name == "api":
        await _run(name, settings, listener)
    else:
        probes = serve_http(Starlette(routes=health_routes()), listener)
        await together(probes, _run(name, settings, listener))


async def _run(name: str, settings: Settings, listener: socket.socket) -> None:
    """Each service imports only its own stage."""
    async with AsyncExitStack() as opened:

        async def kafka() -> KafkaTransport:
            transport: KafkaTransport = await retrying(
                lambda: opened.enter_async_context(open_kafka(cluster))
            )
            return transport

        opened.enter_context(limited_to(settings.memory))
        cluster = Cluster(settings)
        if name == "gateway":
            return await retrying(partial(run_gateway, cluster, await kafka()), endless=True)
        store: Store = await retrying_in_thread(
            partial(RedisStore, settings.redis, settings.prefix)
        )
        opened.enter_context(closing(store))
        await retrying_in_thread(partial(StoredWindow(store).choose, settings.window))
        if name == "api":
            settings = await retrying_in_thread(partial(with_tokens, settings, store))
            return await run_api(store, await kafka(), settings, listener)
        if name == "matrix":
            stage = _run_matrix(store, await kafka(), settings)
        elif name == "dedup":
            stage = _run_dedup(store, await kafka(), settings)
        else:
            stage = run_recluster(store, settings)
        return await together(stage, report_waiting(store, name))


async def _run_matrix(store: Store, kafka: KafkaTransport, settings: Settings) -> None:
    await keep_running(partial(matrix_app, kafka, MatrixStage(store, settings)))


async def _run_dedup(store: Store, kafka: KafkaTransport, settings: Settings) -> None:
    await lead_dedup(
        store, kafka, settings, lambda stage: keep_running(partial(dedup_app, kafka, stage))
    )
