"""A seeded stream of events, and seeded faults in the deployment that takes it in."""

import asyncio
import itertools
import random
import signal

import httpx
from aiokafka.errors import KafkaError

from flockwatch.core.errors import UnavailableError
from flockwatch.core.settings import Settings
from flockwatch_services.runtime.transport.cluster import Cluster
from tests.support.events import event, json_lines
from tests.support.processes import SERVICES

LEASE_SECONDS = 4
START = 1_700_000_000
POISON = [b"\xff\xfe", b"{" * 100_000, b'{"type": "retweet"}', b"[1, 2]"]


def chunks(seed, accounts=2000, size=100):
    """Endless lists of events of every type. A minute passes with each, so old ones expire."""
    chance, ids, made = random.Random(seed), itertools.count(), []
    for minute in itertools.count():
        events = []
        for _ in range(size):
            source = chance.randrange(accounts)
            target = int(chance.random() ** 3 * accounts / 5) * 5 + source % 5
            type = chance.choice(
                ["retweet"] * 5 + ["reply", "mention", "follow", "follow", "unfollow"]
            )
            events.append(event(type, f"u{source}", f"u{target}", time=START + 60 * minute))
            if chance.random() < 0.7:
                events[-1]["id"] = next(ids)
                made += [events[-1]] * (type == "retweet")
        victims = chance.sample(made[-200:], 5)
        events += [
            event("delete", e["source"], id=e["id"], time=START + 60 * minute) for e in victims
        ]
        if minute % 20 == 0:
            events.append(event("erase", f"u{chance.randrange(accounts)}", time=START))
        yield events


class Feeder:
    """Sends each chunk, through Kafka or HTTP, until that is acknowledged, and then never again."""

    def __init__(self, deployment, kafka, seed):
        self.acknowledged, self.stopping = [], False
        self._deployment, self._chunks = deployment, chunks(seed)
        self.cluster = Cluster(Settings(kafka=kafka.address, prefix=deployment.prefix))

    async def run(self):
        await self.cluster.create_topics()
        async with self.cluster.producer() as self.producer, httpx.AsyncClient(timeout=5) as http:
            for number, events in enumerate(self._chunks):
                while not await self._send(http if number % 5 == 0 else None, json_lines(events)):
                    await asyncio.sleep(0.2)
                self.acknowledged += events
                await asyncio.sleep(0.1)
                if self.stopping:
                    return

    async def _send(self, http, body):
        try:
            if http and (url := self._deployment.running["api"].known_url):
                return (await http.post(f"{url}/v1/events", content=body)).is_success
            sending = self.producer.send_and_wait(self.cluster.name("retweets"), body)
            return await asyncio.wait_for(sending, 30)
        except (httpx.TransportError, KafkaError, UnavailableError, TimeoutError):
            return False


class Faults:
    """Each fault strikes while events flow, and leaves the deployment able to recover."""

    def __init__(self, deployment, kafka, redis, feeder, seed):
        self._deployment, self._feeder, self._chance = deployment, feeder, random.Random(seed)
        self._extra = itertools.count(2)
        self._kinds = {
            **{f"kill {name}": (self._kill, name) for name in SERVICES},
            "restart Redis": (self._restart, redis),
            "restart Kafka": (self._restart, kafka),
            "freeze a leader": (self._freeze, None),
            "add or remove a worker": (self._scale, None),
            "poison": (self._poison, None),
        }

    async def strike(self, count):
        """Every kind once in each round, in a seeded order."""
        rounds = (self._chance.sample(list(self._kinds), len(self._kinds)) for _ in range(count))
        for number, kind in enumerate(itertools.islice(itertools.chain(*rounds), count), 1):
            print(f"fault {number}: {kind}; {len(self._feeder.acknowledged):,} events", flush=True)
            act, subject = self._kinds[kind]
            await act(subject)
            await asyncio.sleep(self._chance.uniform(1, 4))
            self._deployment.check_alive()

    async def _kill(self, name):
        self._deployment.kill(name)
        self._deployment.start(name)

    async def _restart(self, server):
        server.kill()
        await asyncio.sleep(self._chance.uniform(0, 2))
        await asyncio.to_thread(server.start)

    async def _freeze(self, _):
        """A standby takes over; then the sleeper wakes, and the standby dies."""
        name = self._chance.choice(["dedup", "recluster"])
        sleeper, standby = self._deployment.running[name], f"{name}-standby"
        self._deployment.start(standby)
        sleeper.popen.send_signal(signal.SIGSTOP)
        await asyncio.sleep(LEASE_SECONDS + 4)
        sleeper.popen.send_signal(signal.SIGCONT)
        await asyncio.sleep(1)
        self._deployment.kill(standby)

    async def _scale(self, _):
        if extras := [name for name in self._deployment.running if name not in SERVICES]:
            for name in extras:
                assert await asyncio.to_thread(self._deployment.running.pop(name).stop) in (0, -15)
        else:
            self._deployment.start(
                *(f"{name}-{next(self._extra)}" for name in ("gateway", "matrix"))
            )

    async def _poison(self, _):
        for topic, body in itertools.product(["retweets", "batches"], POISON):
            await self._feeder.producer.send(self._feeder.cluster.name(topic), body)
