"""Dedup as a Faust application. Only the leader runs it, and reads every partition of `batches`."""

# mypy: allow-untyped-decorators

import faust
from faust.types import TP

from flockwatch_services.dedup.stage import TIMER_SECONDS, DedupStage
from flockwatch_services.runtime.transport.faust_app import BatchApp, waiting_records
from flockwatch_services.runtime.transport.kafka import KafkaTransport
from flockwatch_services.runtime.transport.reader import IDLE_TIMER_SECONDS, Reader


def dedup_app(kafka: KafkaTransport, stage: DedupStage) -> BatchApp:
    """It joins no consumer group, so it neither waits for a former leader nor shares with one."""
    app, reader = BatchApp(kafka.cluster, "flockwatch-dedup", stage.position), Reader(kafka, stage)

    @app.agent(app.batches)
    async def update_clusters(stream: faust.StreamT[bytes]) -> None:
        async for records in waiting_records(stream):
            await reader.deliver(records)

    @app.on_partitions_assigned.connect
    async def take_partitions(_: BatchApp, assigned: set[TP], **signal: object) -> None:
        reader.assign(assigned)

    @app.timer(IDLE_TIMER_SECONDS)
    async def catch_up() -> None:
        await reader.catch_up_if_idle()

    @app.timer(TIMER_SECONDS)
    async def follow_store() -> None:
        await stage.follow_store()

    @app.timer(TIMER_SECONDS)
    async def elect_roots() -> None:
        await stage.elect_if_due()

    return app
