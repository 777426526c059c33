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
from flockwatch_services.runtime.transport.cluster import IMPORTED_HEADER, INPUT_TOPICS, Cluster
from flockwatch_services.runtime.transport.records import too_large_for
from flockwatch_services.runtime.transport.transport import Transport
from flockwatch_services.runtime.transport.writer import Route, Writer

_log = logging.getLogger(__name__)
_RECORD_BYTES = 900_000  # under the megabyte that a topic with Kafka's defaults takes
_REQUEST_BYTES = 8_000_000  # a rough size, well under the API's limit on a body
_SHOWN_CHARACTERS = 200  # of a rejected event: enough for its type, accounts and time
_ABOUT_ACCOUNTS = [Kind.PROFILE, Kind.ERASE, Kind.DEACTIVATE, Kind.ACTIVATE, Kind.PURGE]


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
        .when(kind.is_in(_ABOUT_ACCOUNTS))
        .then(pl.lit("profiles"))
        .otherwise(pl.lit("retweets"))
    )

    async def send(events: pl.DataFrame, imported: bool = False) -> None:
        headers = [(IMPORTED_HEADER, b"1")] if imported else []
        async with writing:
            for (name,), rows in events.group_by(topic):
                for lines in _pieces(rows, imported, _RECORD_BYTES):
                    unfit = await writer.write(lines, Route(name, _as_message, None, headers))
                    for line in unfit["line"]:
                        reason = too_large_for(cluster.name(name))
                        _log.error("rejected: %s: %s", reason, line[:_SHOWN_CHARACTERS])

    await cluster.create_topics(INPUT_TOPICS)
    writing = asyncio.Lock()
    # An event without a time is known by its offset, so a record that came twice would count twice.
    async with Writer(cluster, idempotent=True, compression="lz4") as writer:
        yield send


@asynccontextmanager
async def _http_sink(settings: Settings) -> AsyncIterator[Sink]:
    async def send(events: pl.DataFrame, imported: bool = False) -> None:
        for body in _bodies(events, imported, _REQUEST_BYTES):
            answer = await api.post("/v1/events", content=body, params={"imported": imported})
            for outcome in "late", "rejected":
                if count := answer.json()[outcome]:
                    _log.warning("the API counted %d of these events as %s", count, outcome)
            for note in answer.json().get("notes", ()):
                _log.warning(note)

    async with api_client(settings) as api:
        yield send


def _bodies(events: pl.DataFrame, imported: bool, size: int) -> Iterator[bytes]:
    return (body for lines in _pieces(events, imported, size) for body in _as_message(lines))


def _pieces(events: pl.DataFrame, imported: bool, size: int) -> list[pl.DataFrame]:
    """JSON lines in pieces of about `size` bytes."""
    lines = encode_lines(events, ["occurrence"] if imported else []).to_frame("line")
    piece = (pl.col("line").str.len_bytes().cast(pl.Int64) + 1).cum_sum() // size
    return lines.with_columns(piece=piece).partition_by("piece", include_key=False)


def _as_message(lines: pl.DataFrame) -> list[bytes]:
    return lines["line"].str.join("\n").cast(pl.Binary).to_list()
