"""flockwatch's commands as real processes."""

import os
import re
import secrets
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from tests.support.api import Api
from tests.support.servers import COMPOSE

FLOCKWATCH = str(Path(sys.executable).with_name("flockwatch"))
SERVICES = ("gateway", "dedup", "matrix", "recluster", "api")


def environment(variables):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("FLOCKWATCH_")}
    return inherited | {name: str(value) for name, value in variables.items()}


def flockwatch(*arguments, **variables):
    """Run a command to its end."""
    command = [FLOCKWATCH, *map(str, arguments)]
    done = subprocess.run(command, env=environment(variables), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done


class Process:
    """A command that serves until it is stopped."""

    def __init__(self, log, *arguments, **variables):
        self.log = Path(log)
        with self.log.open("wb") as output:
            command = [FLOCKWATCH, *map(str, arguments)]
            self.popen = subprocess.Popen(
                command, env=environment(variables), stdout=output, stderr=output
            )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()

    @property
    def known_url(self):
        found = re.search(r"is at (http://[\d.]+:\d+)", self.log.read_text())
        return found and found[1]

    @property
    def url(self):
        while not (url := self.known_url):
            self.check_alive()
            time.sleep(0.05)
        return url

    def api(self):
        return Api(self.url, self.check_alive)

    def check_alive(self):
        assert self.popen.poll() is None, self.log.read_text()

    def stop(self):
        """SIGTERM; returns the exit status."""
        self.popen.terminate()
        return self.popen.wait(60)

    def kill(self):
        self.popen.kill()
        self.popen.wait()


class Deployment(ExitStack):
    """Services started with the compose file's commands and variables. Only addresses differ."""

    def __init__(self, folder, kafka, redis, **variables):
        super().__init__()
        self.folder = Path(folder)
        self.prefix = f"{secrets.token_hex(4)}."
        self.temporary = self.folder.resolve() / "temporary"
        self.temporary.mkdir(exist_ok=True)
        self.variables = {
            "TMPDIR": self.temporary,
            "FLOCKWATCH_KAFKA": kafka.address,
            "FLOCKWATCH_REDIS": redis.url,
            "FLOCKWATCH_PREFIX": self.prefix,
            "FLOCKWATCH_HOST": "127.0.0.1",
            "FLOCKWATCH_PORT": 0,
            "FLOCKWATCH_METRICS_PORT": "",
            **variables,
        }
        self.running = {}

    def start(self, *names):
        """Start services; `matrix-2` is a second matrix."""
        for name in names or SERVICES:
            service = COMPOSE["services"][name.split("-")[0]]
            given = {k: v for k, v in service["environment"].items() if v is not None}
            log = self.folder / f"{name}-{secrets.token_hex(2)}.log"
            process = Process(log, *service["command"], **given | self.variables)
            self.running[name] = self.enter_context(process)
        return self

    def kill(self, *names):
        for name in names:
            self.running.pop(name).kill()

    def api(self):
        return Api(self.running["api"].url, self.check_alive)

    def check_alive(self):
        for process in self.running.values():
            process.check_alive()

    def send(self, *files):
        return flockwatch("send", *files, **self.variables)
