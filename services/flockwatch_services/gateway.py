"""The gateway: JSON events from the input topics in, packed batches and rejections out."""

import asyncio
import logging
from collections.abc import Mapping, Sequence

from aiokafka import AIOKafkaConsumer, ConsumerRecord, TopicPartition
from aiokafka.errors import CommitFailedError, IllegalStateError

from flockwatch.model.events.batch import Batch
from flockwatch.model.events.messages import Message, admit, in_portions
from flockwatch.model.events.times import now
from flockwatch_services.runtime.garbage import collect_seldom
from flockwatch_services.runtime.intake import forward
from flockwatch_services.runtime.lifecycle import lingering, together
from flockwatch_services.runtime.transport.cluster import (
    IMPORTED_HEADER,
    INPUT_TOPICS,
    Cluster,
    kafka_errors,
)
from flockwatch_services.runtime.transport.kafka import GATEWAY_GROUP
from flockwatch_services.runtime.transport.records import lost
from flockwatch_services.runtime.transport.transport import Transport

_log = logging.getLogger(__name__)
_MAX_MESSAGES = 60_000  # in one fetch: so many that a batch's fixed cost no longer counts
_MAX_BYTES = 8_000_000  # packed at once: compressed messages unpack to far more than a fetch
# After a fetch of so few, wait this long, so that the next batch is worth its fixed cost.
_FEW_MESSAGES, _LINGER_SECONDS = 600, 0.05

_Fetched = Mapping[TopicPartition, Sequence[ConsumerRecord]]
_Offsets = dict[TopicPartition, int]


async def run_gateway(cluster: Cluster, transport: Transport) -> None:
    """One batch is packed while the last is sent. Offsets are committed only once it is durable."""
    collect_seldom()
    packed: asyncio.Queue[tuple[Batch, _Offsets]] = asyncio.Queue(1)

    async def pack() -> None:
        reached: _Offsets = {}
        while True:
            if fetched := await consumer.getmany(timeout_ms=1000, max_records=_MAX_MESSAGES):
                await _report_gaps(consumer, fetched, reached, transport)
                offsets = {part: records[-1].offset + 1 for part, records in fetched.items()}
                reached |= offsets
                portions = in_portions(_messages(fetched), _MAX_BYTES)
                for portion in portions:
                    batch = await asyncio.to_thread(admit, portion)
                    await packed.put((batch, offsets if portion is portions[-1] else {}))
                if sum(map(len, fetched.values())) < _FEW_MESSAGES:
                    await asyncio.sleep(_LINGER_SECONDS)

    async def send() -> None:
        while True:
            batch, offsets = await packed.get()
            await forward(batch, transport)
            try:
                if offsets:
                    await consumer.commit(offsets)
            except (CommitFailedError, IllegalStateError):
                _log.info("partitions have moved; their new owner repeats the last messages")
            packed.task_done()

    with kafka_errors():
        async with cluster.consumer(*INPUT_TOPICS, group=GATEWAY_GROUP) as consumer:
            await together(pack(), lingering(send(), until=packed.join))


async def _report_gaps(
    consumer: AIOKafkaConsumer,
    fetched: _Fetched,
    reached: _Offsets,
    transport: Transport,
) -> None:
    """Kafka's retention may have removed messages while no gateway ran."""
    for part, records in fetched.items():
        if (first := records[0].offset) != reached.get(part):
            committed = await consumer.committed(part)
            oldest = (await consumer.beginning_offsets([part]))[part]
            if committed is not None and committed < oldest == first:
                await transport.publish(lost(part.topic, part.partition, committed, oldest))


def _messages(fetched: _Fetched) -> list[Message]:
    clock, messages = now(), []
    for (topic, partition), records in fetched.items():
        origin = f"{topic}[{partition}]"
        messages += [
            Message(
                record.value or b"",
                origin,
                record.offset,
                record.timestamp * 1000 if record.timestamp > 0 else clock,
                bool(record.headers) and IMPORTED_HEADER in dict(record.headers),
            )
            for record in records
        ]
    return messages
