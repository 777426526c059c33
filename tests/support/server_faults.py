"""Faults of a Kafka cluster and a Redis Cluster. Each returns what it did."""

import asyncio
import time

from aiokafka import TopicPartition

from tests.support.api import eventually

_LAG_SECONDS = 2  # for which a replica misses what its primary is sent


class ServerFaults:
    def __init__(self, kafka, redis, feeder, chance):
        self._kafka, self._redis, self._feeder, self._chance = kafka, redis, feeder, chance
        self._batches = feeder.cluster.name("batches")
        self.kinds = {
            "restart Kafka": self._restart_kafka,
            "restart Redis": self._restart_redis,
            "fail over a Kafka leader": self._fail_over_kafka,
            "fail over a Redis primary": self._fail_over_redis,
        }

    async def _restart_kafka(self):
        await self._restart(self._kafka)
        return "all brokers"

    async def _restart_redis(self):
        node = self._chance.choice(self._redis.nodes)
        role = node.client.role()[0]
        await self._restart(node)
        await asyncio.to_thread(self._redis.wait_until_whole)
        return f"a {role}"

    async def _restart(self, server):
        server.kill()
        await asyncio.sleep(self._chance.uniform(0, 2))
        await asyncio.to_thread(server.start)

    async def _fail_over_kafka(self):
        """Events must be acknowledged while the broker is away."""
        part, client = TopicPartition(self._batches, 0), self._feeder.producer.client
        await self._feeder.producer.partitions_for(self._batches)

        async def leader():
            await client.force_metadata_update()
            return client.cluster.leader_for_partition(part)

        async def is_on_all_brokers():
            await leader()
            copies = client.cluster._partitions.values()
            return all(len(each.isr) == 3 for topic in copies for each in topic.values())

        async def has_another_leader():
            return await leader() not in (old, -1, None)

        await eventually(is_on_all_brokers, pause=0.2)
        old = await leader()
        self._kafka.brokers[old].kill()
        await eventually(has_another_leader, pause=0.2)
        new = await leader()
        await self._feeder.progress()
        await asyncio.to_thread(self._kafka.brokers[old].start)
        return f"from broker {old} to {new}"

    async def _fail_over_redis(self):
        """To a replica that lags, of a node that holds one of the logs in use."""
        log = f"{{log:{self._chance.randrange(self._feeder.cluster.settings.partitions)}}}"
        await asyncio.to_thread(self._redis.wait_until_whole)
        old = await asyncio.to_thread(self._redis.fail_over, log, lambda: time.sleep(_LAG_SECONDS))
        await asyncio.to_thread(old.start)
        await asyncio.to_thread(self._redis.wait_until_whole)
        return f"that of {log}"
