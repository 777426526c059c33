"""A broker that checks rights, and the administrator who makes its topics and grants them."""

import re
from contextlib import asynccontextmanager

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer, TopicPartition
from aiokafka.admin import AIOKafkaAdminClient, NewPartitions, NewTopic, RecordsToDelete
from aiokafka.protocol.admin import CreateAclsRequest

from tests.support.servers import ROOT, SmallKafka

USER, PASSWORD = "guest", "a-guest's-password"
# As Kafka's protocol numbers them.
_RESOURCES, _OPERATIONS = {"topic": 2, "group": 3}, {"Read": 3, "Write": 4}
_LITERAL = _ALLOW = 3


def guarded_kafka(folder):
    """Its outside listener takes only USER, who has no rights yet. Inside, anyone has all."""
    login = "org.apache.kafka.common.security.plain.PlainLoginModule required"
    protocols = "INSIDE:PLAINTEXT,OUTSIDE:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT"
    properties = {
        "listener.security.protocol.map": protocols,
        "sasl.enabled.mechanisms": "PLAIN",
        "listener.name.outside.plain.sasl.jaas.config": f'{login} user_{USER}="{PASSWORD}";',
        "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
        "super.users": "User:ANONYMOUS",
        "transaction.state.log.num.partitions": 1,
        "log.cleaner.backoff.ms": 200,
    }
    return SmallKafka(folder, properties)


def documented_rights():
    """Each (operation, resource type, name) in the manual's table."""
    page = (ROOT / "docs/kafka.md").read_text()
    rows = re.findall(r"^\| (Read|Write) \| (topic|group) \| (.*?) \|", page, re.M)
    return [(*row, name) for *row, names in rows for name in re.findall("`(.*?)`", names)]


class Owner:
    """Takes names without their prefix."""

    def __init__(self, kafka, prefix):
        self._address, self._prefix = kafka.inside_address, prefix

    async def create(self, configs, partitions=4):
        """Topics, from the configuration of each."""
        topics = [NewTopic(self._prefix + n, partitions, 1, None, c) for n, c in configs.items()]
        async with self._admin() as admin:
            assert not any(code for _, code, _ in (await admin.create_topics(topics)).topic_errors)

    async def grow(self, topics, partitions):
        async with self._admin() as admin:
            wanted = {self._prefix + topic: NewPartitions(partitions) for topic in topics}
            await admin.create_partitions(wanted)

    async def expire(self, topic, partition, end):
        """As retention does, remove all records before an offset."""
        async with self._admin() as admin:
            part = TopicPartition(self._prefix + topic, partition)
            await admin.delete_records({part: RecordsToDelete(end)})

    async def grant(self, rights):
        async with self._admin() as admin:
            for operation, kind, name in rights:
                resource = _RESOURCES[kind], self._prefix + name, _LITERAL
                acl = CreateAclsRequest(
                    *resource, f"User:{USER}", "*", _OPERATIONS[operation], _ALLOW
                )
                ((code, reason),) = (await admin._send_request(acl)).creation_responses
                assert not code, reason

    def producer(self, **options):
        return AIOKafkaProducer(bootstrap_servers=self._address, **options)

    async def read(self, topic):
        """The values that a topic holds now."""
        options = {"bootstrap_servers": self._address, "auto_offset_reset": "earliest"}
        async with AIOKafkaConsumer(self._prefix + topic, **options) as consumer:
            values = []
            for part, end in (await consumer.end_offsets(list(consumer.assignment()))).items():
                while await consumer.position(part) < end:
                    fetched = await consumer.getmany(part, timeout_ms=200)
                    values += [record.value for record in fetched.get(part, [])]
            return values

    @asynccontextmanager
    async def _admin(self):
        admin = AIOKafkaAdminClient(bootstrap_servers=self._address)
        await admin.start()
        try:
            yield admin
        finally:
            await admin.close()
