"""Matrix as a Faust application. Its workers share the partitions of the `batches` topic."""

# mypy: allow-untyped-decorators

import faust
from faust.types import TP

from flockwatch_services.matrix.stage import COMPACTION_TIMER_SECONDS, MatrixStage
from flockwatch_services.runtime.transport.faust_app import BatchApp, waiting_records
from flockwatch_services.runtime.transport.kafka import KafkaTransport
from flockwatch_services.runtime.transport.reader import IDLE_TIMER_SECONDS, Reader


def matrix_app(kafka: KafkaTransport, stage: MatrixStage) -> BatchApp:
    """One worker of the consumer group."""
    app, reader = BatchApp(kafka.cluster, "flockwatch-matrix"), Reader(kafka, stage)

    @app.agent(app.batches)
    async def store_batches(stream: faust.StreamT[bytes]) -> None:
        async for records in waiting_records(stream):
            await reader.deliver(records)

    @app.on_partitions_assigned.connect
    async def take_partitions(_: BatchApp, assigned: set[TP], **signal: object) -> None:
        reader.assign(assigned)

    @app.on_partitions_revoked.connect
    async def give_up_partitions(_: BatchApp, revoked: set[TP], **signal: object) -> None:
        reader.revoke(revoked)

    @app.timer(IDLE_TIMER_SECONDS)
    async def catch_up() -> None:
        await reader.catch_up_if_idle()

    @app.task
    async def lead_compaction() -> None:
        await stage.lead_compaction()

    @app.timer(COMPACTION_TIMER_SECONDS)
    async def compact() -> None:
        await stage.compact_if_due()

    return app
