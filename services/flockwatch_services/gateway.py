"""The gateway: JSON events from the input topics in, packed batches and rejections out."""

import asyncio
import logging
from collections.abc import Mapping, Sequence

from aiokafka import AIOKafkaConsumer, ConsumerRecord, TopicPartition
from aiokafka.errors import CommitFailedError, IllegalStateError

from flockwatch.model.events.batch import Batch
from flockwatch.model.events.messages import FURTHEST_AHEAD, Message, admit_in_parts
from flockwatch.model.events.times import now
from flockwatch_services.runtime.garbage import collect_seldom
from flockwatch_services.runtime.intake import forward
from flockwatch_services.runtime.lifecycle import lingering, together
from flockwatch_services.runtime.transport.cluster import (
    IMPORTED_HEADER,
    INPUT_TOPICS,
    Cluster,
)
from flockwatch_services.runtime.transport.errors import kafka_errors
from flockwatch_services.runtime.transport.kafka import GATEWAY_GROUP
from flockwatch_services.runtime.transport.records import lost
from flockwatch_services.runtime.transport.transport import Transport

_log = logging.getLogger(__name__)
_MAX_MESSAGES = 60_000  # in one fetch: so many that a batch's fixed cost no longer counts
_MAX_BYTES = 8_000_000  # in one fetch, as they are unpacked: Kafka counts them compressed
_MESSAGES_A_STEP = 32  # between two checks of that limit; of the largest, they take 256 MiB
_POLL_MILLISECONDS = 1000  # until a position that only transaction markers moved is committed
_LOG_APPEND_TIME = 1  # the type of a timestamp that the broker set
# After a fetch of so few, wait this long, so that the next batch is worth its fixed cost.
_FEW_MESSAGES, _LINGER_SECONDS = 600, 0.05

_Fetched = Mapping[TopicPartition, Sequence[ConsumerRecord]]
_Offsets = dict[TopicPartition, int]


async def run_gateway(cluster: Cluster, transport: Transport) -> None:
    """One batch is packed while the last is sent. Offsets are committed only once it is durable."""
    collect_seldom()
    packed: asyncio.Queue[tuple[Batch, _Offsets]] = asyncio.Queue(1)
    reached: _Offsets = {}

    async def pack() -> None:
        while True:
            fetched = await _fetch(consumer)
            moved = await _moved_positions(consumer, reached)
            firsts = moved | {part: records[0].offset for part, records in fetched.items()}
            await _report_gaps(consumer, firsts, reached, transport)
            reached.update(moved)
            batches = admit_in_parts(_messages(fetched))
            while fetched and (batch := await asyncio.to_thread(next, batches, None)):
                await packed.put((batch, {}))
            if moved:
                await packed.put((Batch(), moved))
            if sum(map(len, fetched.values())) < _FEW_MESSAGES:
                await asyncio.sleep(_LINGER_SECONDS)

    async def send() -> None:
        while True:
            batch, offsets = await packed.get()
            await forward(batch, transport)
            try:
                if offsets:
                    await consumer.commit(offsets)
            except CommitFailedError, IllegalStateError:
                _log.info("partitions have moved; their new owner repeats the last messages")
                reached.clear()
            packed.task_done()

    with kafka_errors("Read"):
        async with cluster.consumer(*INPUT_TOPICS, group=GATEWAY_GROUP) as consumer:
            await together(pack(), lingering(send(), until=packed.join))


async def _fetch(consumer: AIOKafkaConsumer) -> _Fetched:
    """The messages that are waiting, as soon as there is one."""
    fetched: dict[TopicPartition, list[ConsumerRecord]] = {}
    count = size = 0
    while count < _MAX_MESSAGES and size < _MAX_BYTES:
        wait = 0 if fetched else _POLL_MILLISECONDS
        if not (step := await consumer.getmany(timeout_ms=wait, max_records=_MESSAGES_A_STEP)):
            break
        for part, records in step.items():
            fetched.setdefault(part, []).extend(records)
            count += len(records)
            size += sum([record.serialized_value_size for record in records])
    return fetched


async def _moved_positions(consumer: AIOKafkaConsumer, reached: _Offsets) -> _Offsets:
    """A position is also past transaction markers and aborted messages, which are never fetched."""
    positions = {}
    for part in consumer.assignment():
        # One whose leader has not answered yet may have no position, and would hold up the others.
        if part in consumer.assignment() and consumer.highwater(part) is not None:
            positions[part] = await consumer.position(part)
    return {part: offset for part, offset in positions.items() if offset != reached.get(part)}


async def _report_gaps(
    consumer: AIOKafkaConsumer, firsts: _Offsets, reached: _Offsets, transport: Transport
) -> None:
    """Only offsets before a partition's beginning are lost: Kafka's retention has removed them."""
    for part, first in firsts.items():
        if first != reached.get(part) and (committed := await consumer.committed(part)) is not None:
            read = max(committed, reached.get(part, 0))
            if read < (oldest := min(first, (await consumer.beginning_offsets([part]))[part])):
                await transport.publish(lost(part.topic, part.partition, read, oldest))


def _messages(fetched: _Fetched) -> list[Message]:
    clock, messages = now(), []
    latest = (clock + FURTHEST_AHEAD) // 1000  # Kafka counts milliseconds
    for (topic, partition), records in fetched.items():
        origin = f"{topic}[{partition}]"
        messages += [
            Message(
                record.value or b"",
                origin,
                record.offset,
                record.timestamp * 1000 if 0 < record.timestamp <= latest else clock,
                bool(record.headers) and IMPORTED_HEADER in dict(record.headers),
                None if record.timestamp_type == _LOG_APPEND_TIME else clock,
            )
            for record in records
        ]
    return messages
