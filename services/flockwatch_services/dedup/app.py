"""Dedup as a Faust application. Only the leader runs it, and reads every partition of `batches`."""

# mypy: allow-untyped-decorators

import secrets

import faust
from faust.types import TP

from flockwatch_services.dedup.stage import TIMER_SECONDS, DedupStage
from flockwatch_services.runtime.transport.faust_app import BatchApp, waiting_records
from flockwatch_services.runtime.transport.kafka import KafkaTransport
from flockwatch_services.runtime.transport.reader import IDLE_TIMER_SECONDS, Reader


def dedup_app(kafka: KafkaTransport, stage: DedupStage) -> BatchApp:
    """Each app has a consumer group of its own, so that it never waits for a dead leader."""
    group = f"flockwatch-dedup-{secrets.token_hex(4)}"
    app, reader = BatchApp(kafka.cluster, group), Reader(kafka, stage)

    @app.agent(app.batches)
    async def update_clusters(stream: faust.StreamT[bytes]) -> None:
        async for records in waiting_records(stream):
            await reader.deliver(records)

    @app.on_partitions_assigned.connect
    async def resume(_: BatchApp, assigned: set[TP], **signal: object) -> None:
        """A new group has no offsets, so it starts where the stage's state ends."""
        position = await stage.position()
        await app.consumer.seek_wait({tp: position.get(tp.partition, 0) for tp in assigned})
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
