"""Where a feed's events go: the embedded transport, Kafka's input topics, or a running API."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from typing import Protocol

import polars as pl

from flockwatch.core.settings import Settings
from flockwatch.model.events.jsonlines import encode_lines
from flockwatch.model.events.kinds import FOLLOWING, Kind
from flockwatch_services.runtime.client import api_client
from flockwatch_services.runtime.intake import submit
from flockwatch_services.runtime.transport.cluster import IMPORTED_HEADER, Cluster, kafka_errors
from flockwatch_services.runtime.transport.transport import Transport

_log = logging.getLogger(__name__)
_RECORD_BYTES = 900_000  # under the megabyte that a topic with Kafka's defaults takes
_REQUEST_BYTES = 8_000_000  # a rough size, well under the API's limit on a body
_SEND_SECONDS = 120  # a rough limit, after which Kafka counts as unavailable


class Sink(Protocol):
    """Takes validated events, and returns once they are durable."""

    async def __call__(self, events: pl.DataFrame, imported: bool = False) -> None:
        """`imported` events come from a file, with their `occurrence`."""


def transport_sink(transport: Transport) -> Sink:
    """A sink for a feed in the same process."""

    async def send(events: pl.DataFrame, imported: bool = False) -> None:
        for body in _bodies(events, imported, _REQUEST_BYTES):
            await submit(transport, body, imported)

    return send


@asynccontextmanager
async def deployment_sink(settings: Settings) -> AsyncIterator[Sink]:
    """A sink for a running deployment: through Kafka if it is set and no URL is, else HTTP."""
    through_kafka = settings.kafka and not settings.url
    async with (_kafka_sink if through_kafka else _http_sink)(settings) as sink:
        yield sink


@asynccontextmanager
async def _kafka_sink(settings: Settings) -> AsyncIterator[Sink]:
    cluster = Cluster(settings)
    kind = pl.col("kind")
    topic = (
        pl.when(kind.is_in(FOLLOWING))
        .then(pl.lit("follows"))
        .when(kind.is_in([Kind.PROFILE, Kind.ERASE]))
        .then(pl.lit("profiles"))
        .otherwise(pl.lit("retweets"))
    )

    async def send(events: pl.DataFrame, imported: bool = False) -> None:
        headers = [(IMPORTED_HEADER, b"1")] if imported else []
        with kafka_errors():
            async with asyncio.timeout(_SEND_SECONDS):
                sent = [
                    await producer.send(cluster.name(name), body, headers=headers)
                    for (name,), rows in events.group_by(topic)
                    for body in _bodies(rows, imported, _RECORD_BYTES)
                ]
                await asyncio.gather(*sent)

    await cluster.create_topics()
    async with cluster.producer(compression="lz4") as producer:
        yield send


@asynccontextmanager
async def _http_sink(settings: Settings) -> AsyncIterator[Sink]:
    async def send(events: pl.DataFrame, imported: bool = False) -> None:
        for body in _bodies(events, imported, _REQUEST_BYTES):
            answer = await api.post("/v1/events", content=body, params={"imported": imported})
            for outcome in "late", "rejected":
                if count := answer.json()[outcome]:
                    _log.warning("the API counted %d of these events as %s", count, outcome)

    async with api_client(settings) as api:
        yield send


def _bodies(events: pl.DataFrame, imported: bool, size: int) -> Iterator[bytes]:
    """JSON lines in pieces of about `size` bytes."""
    lines = encode_lines(events, ["occurrence"] if imported else []).to_frame("line")
    piece = (pl.col("line").str.len_bytes().cast(pl.Int64) + 1).cum_sum() // size
    bodies = lines.group_by(piece.alias("piece"), maintain_order=True).agg(
        pl.col("line").str.join("\n")
    )
    yield from bodies["line"].cast(pl.Binary)
