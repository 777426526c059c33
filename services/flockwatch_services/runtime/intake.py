"""How admitted events enter the transport, from the gateway, the API or a feed."""

import asyncio
import secrets

from flockwatch.model.events.batch import Batch
from flockwatch.model.events.messages import Message, admit
from flockwatch.model.events.times import now
from flockwatch_services.runtime import metrics
from flockwatch_services.runtime.room import ROOM
from flockwatch_services.runtime.transport.transport import Transport


async def forward(batch: Batch, transport: Transport) -> Batch:
    """Return an admitted batch as it was carried, once it is durable."""
    if batch.events.height or batch.rejections.height:
        batch = await transport.publish(batch)
    metrics.ADMITTED.inc(batch.events.height)
    metrics.REFUSED.inc(batch.rejections.height)
    return batch


async def submit(transport: Transport, body: bytes, imported: bool = False) -> Batch:
    """Do the gateway's work on one request's body."""
    message = Message(body, f"request {secrets.token_hex(8)}", 0, now(), imported)
    batch = await asyncio.to_thread(ROOM.unpacking(len(body))(admit), [message])
    return await forward(batch, transport)
