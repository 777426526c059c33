"""The peer: Quix Streams with a batching Redis sink. Arguments: Kafka, Redis, topic.

It does less than flockwatch: it checks the fields, and appends packed rows to 64 shards.
"""

import sys
import tempfile
import zlib

import msgspec
import redis
from quixstreams import Application
from quixstreams.sinks import BatchingSink, SinkBatch


class ShardSink(BatchingSink):
    """One append a shard for each batch."""

    def __init__(self, url: str) -> None:
        super().__init__()
        self._client = redis.Redis.from_url(url)

    def write(self, batch: SinkBatch) -> None:
        shards: dict[int, list[tuple[object, ...]]] = {}
        for item in batch:
            event = item.value
            row = event["source"], event["target"], event["time"], event["id"], event["type"]
            shards.setdefault(zlib.crc32(event["source"].encode()) % 64, []).append(row)
        writes = self._client.pipeline(transaction=False)
        for shard, rows in shards.items():
            writes.rpush(f"shard:{shard}", msgspec.msgpack.encode(rows))
        writes.incrby("written", batch.size).execute()


def main(kafka: str, redis_url: str, topic: str) -> None:
    """Run until killed."""
    app = Application(
        kafka,
        consumer_group=f"{topic}-quix",
        auto_offset_reset="earliest",
        commit_every=50_000,
        state_dir=tempfile.mkdtemp(),
        loglevel="ERROR",
    )
    events = app.dataframe(app.topic(topic, value_deserializer="json"))
    events.filter(lambda e: e.get("source") and e.get("target")).sink(ShardSink(redis_url))
    app.run()


if __name__ == "__main__":
    main(*sys.argv[1:])
