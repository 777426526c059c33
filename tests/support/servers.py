"""Real Kafka and Redis: containers where a Docker engine answers, else processes on loopback."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack
from functools import cache, cached_property
from pathlib import Path

import docker
import redis
import yaml
from testcontainers.core.container import DockerContainer

ROOT = Path(__file__).parents[2]
TOOLS = ROOT / ".tools"
COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())


class ToolMissingError(Exception):
    """A program that a test needs is not installed."""


def tool(name):
    """A program from `make tools`, or else from PATH."""
    if found := shutil.which(name, path=f"{TOOLS / 'conda/bin'}{os.pathsep}{os.environ['PATH']}"):
        return found
    raise ToolMissingError(f"{name} is not installed; see `make tools`")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@cache
def docker_answers():
    try:
        return docker.from_env(timeout=5).ping()
    except (docker.errors.DockerException, OSError):
        return False


class Server:
    """Keeps its data over `kill` and `start`. With `extra` options it is never a container."""

    def __init__(self, folder, extra=()):
        self.extra = extra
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
        elif not self.extra and docker_answers():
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
        else:
            self._process.kill()
            self._process.wait()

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
        java = [tool("java"), "-Xmx1g", "-XX:+UseSerialGC", "-cp", str(TOOLS / "kafka/*")]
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

    @cached_property
    def _inside_port(self):
        return free_port()

    def _properties(self):
        """The image makes properties of the same variables in the same way."""
        properties = {
            name.removeprefix("KAFKA_").lower().replace("_", "."): value
            for name, value in self._SERVICE["environment"].items()
            if name.startswith("KAFKA_")
        }
        controller = f"127.0.0.1:{free_port()}"
        brokers = f"INSIDE://127.0.0.1:{self._inside_port},OUTSIDE://{self.address}"
        return properties | {
            "listeners": f"{brokers},CONTROLLER://{controller}",
            "advertised.listeners": brokers,
            "controller.quorum.voters": f"1@{controller}",
            "log.dirs": self.folder / "data",
            **dict(self.extra),
        }


class RedisCluster(ExitStack):
    """Three primaries, always as local processes: their gossip needs one network."""

    def __init__(self, folder):
        super().__init__()
        options = ["--cluster-enabled", "yes", "--cluster-node-timeout", "5000", "--cluster-port"]
        self._bus_ports = [free_port() for _ in range(3)]
        self.nodes = [Redis(folder / str(bus), [*options, str(bus)]) for bus in self._bus_ports]
        self.url = self.nodes[0].url

    def __enter__(self):
        clients = [redis.Redis.from_url(self.enter_context(node).url) for node in self.nodes]
        for number, client in enumerate(clients):
            slots = 16_384 * number // 3, 16_384 * (number + 1) // 3 - 1
            client.execute_command("CLUSTER", "ADDSLOTSRANGE", *slots)
            client.execute_command(
                "CLUSTER", "MEET", "127.0.0.1", self.nodes[0].port, self._bus_ports[0]
            )
        deadline = time.monotonic() + 60
        while not all(b"cluster_state:ok" in c.execute_command("CLUSTER", "INFO") for c in clients):
            assert time.monotonic() < deadline
            time.sleep(0.1)
        return self
