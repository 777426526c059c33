"""The peer: a plain Faust agent that writes each event to Redis. Arguments: Kafka, Redis, topic."""

import asyncio
import sys
import tempfile

import faust
import redis.asyncio
from faust.contrib.asgi import faust_app_running


async def main(kafka: str, redis_url: str, topic: str) -> None:
    """Run until killed."""
    app = faust.App(
        f"{topic}-plain",
        broker=f"kafka://{kafka}",
        datadir=tempfile.mkdtemp(),
        topic_disable_leader=True,
        web_enabled=False,
    )
    client = redis.asyncio.from_url(redis_url)

    @app.agent(app.topic(topic, value_serializer="json"))
    async def store(events):
        async for event in events:
            await client.zadd(f"retweets:{event['target']}", {event["source"]: event["time"]})

    async with faust_app_running(app):
        await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
