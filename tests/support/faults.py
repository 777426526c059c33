"""A seeded stream of events, and seeded faults in the deployment that takes it in."""

import asyncio
import itertools
import random
import signal
from collections import Counter
from contextlib import suppress
from functools import partial

import httpx
from aiokafka.errors import KafkaError

from flockwatch.core.errors import UnavailableError
from flockwatch.core.settings import Settings
from flockwatch_services.runtime.transport.cluster import Cluster
from tests.support.api import eventually
from tests.support.events import event, json_lines
from tests.support.processes import SERVICES
from tests.support.server_faults import ServerFaults
from tests.support.storage_faults import StorageFaults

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
        self.offered_pairs = set()
        self._deployment, self._chunks = deployment, chunks(seed)
        self.cluster = Cluster(Settings(kafka=kafka.address, prefix=deployment.prefix))

    async def run(self):
        await self.cluster.create_topics()
        producer = self.cluster.producer(idempotent=False)
        async with producer as self.producer, httpx.AsyncClient(timeout=5) as http:
            for number, events in enumerate(self._chunks):
                self.offered_pairs.update((each["source"], each["target"]) for each in events)
                while not await self._send(http if number % 5 == 0 else None, json_lines(events)):
                    await asyncio.sleep(0.2)
                self.acknowledged += events
                await asyncio.sleep(0.25)
                if self.stopping:
                    return

    async def progress(self):
        """Return once more events have been acknowledged."""

        async def has_grown():
            return len(self.acknowledged) > before

        before = len(self.acknowledged)
        await eventually(has_grown)

    async def _send(self, http, body):
        api = self._deployment.running.get("api")
        try:
            if http and api and (url := api.known_url):
                return (await http.post(f"{url}/v1/events", content=body)).is_success
            sending = self.producer.send_and_wait(self.cluster.name("retweets"), body)
            return await asyncio.wait_for(sending, 30)
        except httpx.TransportError, KafkaError, UnavailableError, TimeoutError:
            return False


class Faults:
    """Each fault strikes while events flow, and leaves the deployment able to recover."""

    def __init__(self, deployment, kafka, redis, feeder, seed):
        self._deployment, self._feeder, self._chance = deployment, feeder, random.Random(seed)
        self._extra = itertools.count(2)
        self.kinds = {
            **{f"kill {name}": partial(self._kill, name) for name in SERVICES},
            "freeze a leader": self._freeze,
            "add or remove a worker": self._scale,
            "poison": self._poison,
            **ServerFaults(kafka, redis, feeder, self._chance).kinds,
            **StorageFaults(deployment, redis, feeder, self._chance).kinds,
        }
        self.struck, self.checked_answers = Counter(), 0

    async def strike(self, count):
        """Every kind once in each round, in a seeded order."""
        rounds = (self._chance.sample(list(self.kinds), len(self.kinds)) for _ in range(count))
        for number, kind in enumerate(itertools.islice(itertools.chain(*rounds), count), 1):
            events = len(self._feeder.acknowledged)
            print(f"fault {number}, at {events:,} events: {kind}", end="", flush=True)
            done = await self.kinds[kind]()
            print(f" ({done})" if done else "", flush=True)
            self.struck[kind] += 1
            await asyncio.sleep(self._chance.uniform(0.2, 2))
            self._deployment.check_alive()
            await self._check_what_is_served()

    async def _check_what_is_served(self):
        """Whenever the API answers, each link is one that was sent."""
        if url := self._deployment.running["api"].known_url:
            with suppress(httpx.TransportError):
                async with httpx.AsyncClient(timeout=2) as http:
                    answer = await http.get(f"{url}/v1/exports/json", params={"table": "links"})
                assert answer.status_code != 500, answer.text
                if answer.is_success and (links := answer.json()["links"]):
                    served = {(link["source"], link["target"]) for link in links}
                    assert not served - self._feeder.offered_pairs
                    self.checked_answers += 1

    async def _kill(self, name):
        self._deployment.kill(name)
        self._deployment.start(name)

    async def _freeze(self):
        """A standby takes over; then the sleeper wakes, and the standby dies."""
        name = self._chance.choice(["dedup", "recluster"])
        sleeper, standby = self._deployment.running[name], f"{name}-standby"
        self._deployment.start(standby)
        sleeper.popen.send_signal(signal.SIGSTOP)
        await asyncio.sleep(LEASE_SECONDS + 4)
        sleeper.popen.send_signal(signal.SIGCONT)
        await asyncio.sleep(1)
        self._deployment.kill(standby)

    async def _scale(self):
        if extras := [name for name in self._deployment.running if name not in SERVICES]:
            for name in extras:
                assert await asyncio.to_thread(self._deployment.running.pop(name).stop) in (0, -15)
        else:
            self._deployment.start(
                *(f"{name}-{next(self._extra)}" for name in ("gateway", "matrix"))
            )

    async def _poison(self):
        for topic, body in itertools.product(["retweets", "batches"], POISON):
            await self._feeder.producer.send(self._feeder.cluster.name(topic), body)
