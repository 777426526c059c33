"""Real Kafka and Redis: containers where a Docker engine answers, else processes on loopback."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, cached_property
from pathlib import Path

import docker
import redis
import yaml
from testcontainers.core.container import DockerContainer

ROOT = Path(__file__).parents[2]
TOOLS = ROOT / ".tools"
COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
_given_ports = set()


class ToolMissingError(Exception):
    """A program that a test needs is not installed."""


def tool(name):
    """A program from `make tools`, or else from PATH."""
    if found := shutil.which(name, path=f"{TOOLS / 'conda/bin'}{os.pathsep}{os.environ['PATH']}"):
        return found
    raise ToolMissingError(f"{name} is not installed; see `make tools`")


def free_port():
    """Below the ports that the system hands out, so that none is taken while its server is down."""
    while True:
        port = 10_000 + secrets.randbelow(22_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            if port not in _given_ports:
                _given_ports.add(port)
                return port


def wait_until(check, seconds=120):
    """The first true result of `check()`."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, f"{check} did not come true in {seconds} s"
        time.sleep(0.05)
    return result


@cache
def docker_answers():
    try:
        return docker.from_env(timeout=5).ping()
    except docker.errors.DockerException, OSError:
        return False


class Server:
    """Keeps its data over `kill` and `start`.

    A `local` one, or one with `extra` options, is never a container: its data is in its `folder`.
    """

    def __init__(self, folder, extra=(), local=False):
        self.extra, self._local = extra, local or bool(extra)
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self._process = self._container = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        if self._container:
            self._container.stop()
        else:
            self.kill()

    def start(self):
        log = self.folder / "server.log"
        if self._container:
            self._container.get_wrapped_container().start()
        elif not self._local and docker_answers():
            self._container = self.container().start()
        else:
            with log.open("ab") as output:
                self._process = subprocess.Popen(self.command(), stdout=output, stderr=output)
        deadline = time.monotonic() + 120
        while not self.answers():
            stopped = self._process and self._process.poll() is not None
            if stopped or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"{type(self).__name__} did not start; see {log}")
            time.sleep(0.1)

    def kill(self):
        if self._container:
            self._container.get_wrapped_container().kill()
        elif self._process:
            self._process.kill()
            self._process.wait()

    @contextmanager
    def frozen(self):
        self._process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._process.send_signal(signal.SIGCONT)

    def _published(self, image, port):
        container = DockerContainer(image)
        container.ports[str(port)] = ("127.0.0.1", self.port)
        return container


class Redis(Server):
    """With the options that the compose file gives it."""

    _SERVICE = COMPOSE["services"]["redis"]

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    @cached_property
    def client(self):
        return redis.Redis.from_url(self.url, decode_responses=True)

    def follows(self, primary):
        """Whether it is a replica of `primary`, and in step."""
        state = self.client.info("replication")
        return (state.get("master_port"), state.get("master_link_status")) == (primary.port, "up")

    def container(self):
        return self._published(self._SERVICE["image"], 6379).with_command(self._SERVICE["command"])

    def command(self):
        local = ["--bind", "127.0.0.1", "--port", str(self.port), "--dir", str(self.folder)]
        return [tool("redis-server"), *self._SERVICE["command"][1:], *local, *self.extra]

    def answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.RedisError:
            return False


class Kafka(Server):
    """One KRaft node, configured by the compose file's variables."""

    _SERVICE = COMPOSE["services"]["kafka"]
    _JAVA_OPTIONS = ("-Xmx1g",)

    @property
    def address(self):
        return f"127.0.0.1:{self.port}"

    def container(self):
        advertised = f"INSIDE://127.0.0.1:19092,OUTSIDE://{self.address}"
        variables = self._SERVICE["environment"] | {"KAFKA_ADVERTISED_LISTENERS": advertised}
        container = self._published(self._SERVICE["image"], 9092)
        return container.with_envs(**{name: str(value) for name, value in variables.items()})

    def command(self):
        if not any((TOOLS / "kafka").glob("kafka_2*.jar")):
            raise ToolMissingError("Kafka's jars are not installed; see `make tools`")
        java = [
            tool("java"),
            *self._JAVA_OPTIONS,
            "-XX:+UseSerialGC",
            "-cp",
            str(TOOLS / "kafka/*"),
        ]
        config = self.folder / "server.properties"
        if not config.exists():
            config.write_text("".join(f"{k}={v}\n" for k, v in self._properties().items()))
            cluster = self._SERVICE["environment"]["CLUSTER_ID"]
            arguments = ["kafka.tools.StorageTool", "format", "-t", cluster, "-c", str(config)]
            subprocess.run([*java, *arguments], check=True, capture_output=True)
        return [*java, "kafka.Kafka", str(config)]

    def answers(self):
        """Whether it replies to an ApiVersions request, on a listener without TLS."""
        port = self.port if self._container else self._inside_port
        try:
            with socket.create_connection(("127.0.0.1", port), timeout=2) as connection:
                connection.sendall(bytes.fromhex("0000000a 0012 0000 00000001 0000"))
                return bool(connection.recv(4))
        except OSError:
            return False

    @property
    def inside_address(self):
        """Its listener without TLS or passwords."""
        return f"127.0.0.1:{self._inside_port}"

    @cached_property
    def _inside_port(self):
        return free_port()

    @cached_property
    def controller_address(self):
        return f"127.0.0.1:{free_port()}"

    def _properties(self):
        """The image makes properties of the same variables in the same way."""
        properties = {
            name.removeprefix("KAFKA_").lower().replace("_", "."): value
            for name, value in self._SERVICE["environment"].items()
            if name.startswith("KAFKA_")
        }
        brokers = f"INSIDE://{self.inside_address},OUTSIDE://{self.address}"
        return properties | {
            "listeners": f"{brokers},CONTROLLER://{self.controller_address}",
            "advertised.listeners": brokers,
            "controller.quorum.voters": f"1@{self.controller_address}",
            "log.dirs": self.folder / "data",
            **dict(self.extra),
        }


class SmallKafka(Kafka):
    """For few events: it starts sooner and takes less memory."""

    _JAVA_OPTIONS = ("-Xmx384m", "-XX:TieredStopAtLevel=1")

    def __init__(self, folder, extra):
        super().__init__(folder, {"log.cleaner.dedupe.buffer.size": 4 << 20, **extra})


class KafkaCluster(ExitStack):
    """Three brokers, each with a copy of every partition."""

    def __init__(self, folder):
        super().__init__()
        properties = {
            "default.replication.factor": 3,
            "offsets.topic.replication.factor": 3,
            "min.insync.replicas": 2,
            "broker.heartbeat.interval.ms": 500,
            "broker.session.timeout.ms": 3000,  # until a dead broker's partitions move
            "leader.imbalance.check.interval.seconds": 2,  # until they move back
        }
        self.brokers = {
            number: SmallKafka(folder / str(number), properties | {"node.id": number})
            for number in (1, 2, 3)
        }
        voters = ",".join(f"{n}@{broker.controller_address}" for n, broker in self.brokers.items())
        for broker in self.brokers.values():
            broker.extra["controller.quorum.voters"] = voters
        self.address = ",".join(broker.address for broker in self.brokers.values())

    def __enter__(self):
        with ExitStack() as on_failure:
            on_failure.callback(self.kill)
            self.start()
            self.push(on_failure.pop_all())
        return self

    def start(self):
        """Side by side, since none answers without a majority."""
        with ThreadPoolExecutor() as threads:
            list(threads.map(Kafka.start, self.brokers.values()))

    def kill(self):
        for broker in self.brokers.values():
            broker.kill()


class RedisCluster(ExitStack):
    """Three primaries, always as local processes: their gossip needs one network.

    The user in its `url` has only the rights that the manual asks for.
    """

    _OPTIONS = (
        "--cluster-enabled yes --cluster-node-timeout 2000 --cluster-allow-replica-migration no "
        "--user guest on >password ~*flockwatch:* +@all -@dangerous +info +bgrewriteaof "
        "--repl-diskless-sync-delay 0 --cluster-port"
    )

    def __init__(self, folder, replicated=False):
        super().__init__()
        self._bus_ports = [free_port() for _ in range(6 if replicated else 3)]
        self.nodes = [
            Redis(folder / str(bus), [*self._OPTIONS.split(), str(bus)]) for bus in self._bus_ports
        ]
        self.url = self.nodes[0].url.replace("//", "//guest:password@")

    def __enter__(self):
        with ExitStack() as on_failure:
            for node in self.nodes:
                on_failure.enter_context(node)
            self._form()
            self.push(on_failure.pop_all())
        return self

    def holders(self, key):
        """The primary and the replica of a key, once they are in step."""

        def in_step():
            for primary in self.nodes:
                with suppress(redis.ResponseError):  # the key is elsewhere
                    primary.client.exists(key)
                    for replica in self.nodes:
                        if replica.follows(primary):
                            return primary, replica
            return None

        return wait_until(in_step)

    def fail_over(self, key, meanwhile):
        """Cut the replica of `key` off, call `meanwhile`, and kill the primary, which is returned
        once the replica has taken over without what was written meanwhile.
        """
        primary, replica = self.holders(key)
        with replica.frozen():
            primary.client.client_kill_filter(_type="replica")
            meanwhile()
            primary.kill()
        wait_until(lambda: replica.client.role()[0] == "master")
        return primary

    def wait_until_whole(self):
        """Until every node sees every other as healthy, and all replicas are in step."""

        def is_whole(node):
            members = node.client.execute_command("CLUSTER NODES").values()
            roles = sorted(member["flags"].removeprefix("myself,") for member in members)
            return (
                roles == ["master"] * 3 + ["slave"] * (len(self.nodes) - 3)
                and node.client.execute_command("CLUSTER INFO")["cluster_state"] == "ok"
                and node.client.info("replication").get("master_link_status", "up") == "up"
            )

        wait_until(lambda: all(map(is_whole, self.nodes)))

    def _form(self):
        first, primaries = self.nodes[0], self.nodes[:3]
        for number, node in enumerate(primaries):
            slots = 16_384 * number // 3, 16_384 * (number + 1) // 3 - 1
            node.client.execute_command("CLUSTER", "ADDSLOTSRANGE", *slots)
        for node in self.nodes:
            node.client.execute_command(
                "CLUSTER", "MEET", "127.0.0.1", first.port, self._bus_ports[0]
            )
        for primary, replica in zip(primaries, self.nodes[3:], strict=False):
            self._replicate(primary.client.execute_command("CLUSTER", "MYID"), replica.client)
        self.wait_until_whole()

    @staticmethod
    def _replicate(primary_id, client):
        wait_until(lambda: primary_id in client.execute_command("CLUSTER", "NODES"))
        client.execute_command("CLUSTER", "REPLICATE", primary_id)
