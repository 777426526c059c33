import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.support.processes import SERVICES
from tests.support.servers import ROOT, ToolMissingError, tool

# Records each call. It has no engine, so it answers `port` from what Compose makes of the files.
STAND_IN = """
import json, os, subprocess, sys
arguments = sys.argv[1:]
with open("calls", "a") as calls:
    given = sys.stdin.read() if arguments[0] == "run" else None
    print(json.dumps([arguments, given, os.environ.get("FILE")]), file=calls)
if arguments[0] == "port":
    config = json.loads(subprocess.check_output([*{compose!r}, "config", "--format", "json"]))
    (port,) = config["services"][arguments[1]]["ports"]
    assert port["target"] == int(arguments[2])
    print(port["host_ip"], port["published"], sep=":")
if arguments[0] == "exec":
    print(arguments[arguments.index("--url") + 1] + "/signin")
"""
NAMES = ["my events.csv", 'it\'s "$HOME" `id` $(shell id) $$;&*#,(a).csv', "-dash.csv"]


@pytest.fixture(scope="module")
def compose():
    try:
        return [tool("docker-compose")]
    except ToolMissingError:
        return [shutil.which("docker") or tool("docker-compose"), "compose"]


@pytest.fixture
def make_up(compose, tmp_path):
    """Runs `make up` in a copy of the checkout. Returns how it ended, and Compose's calls."""
    for name in "Makefile", "docker-compose.yml":
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "compose.py").write_text(STAND_IN.format(compose=compose))

    def run(*arguments):
        (calls := tmp_path / "calls").write_text("")
        variables = {"PATH": os.environ["PATH"], "HOME": str(tmp_path / "my home")}
        command = [tool("make"), "up", f"COMPOSE={sys.executable} compose.py", *arguments]
        options = {"cwd": tmp_path, "env": variables, "input": "", "text": True}
        done = subprocess.run(command, capture_output=True, **options)
        return done, list(map(json.loads, calls.read_text().splitlines()))

    return run


@pytest.fixture(scope="module")
def services(compose):
    """The stack as Compose itself reads it."""
    command = [*compose, "--profile", "*", "config", "--format", "json"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["services"]


def test_ports_are_published_on_loopback_only(services):
    addresses = [
        port["host_ip"] for service in services.values() for port in service.get("ports", [])
    ]
    assert set(addresses) == {"127.0.0.1"}


def test_every_server_has_a_health_check_and_the_data_has_volumes(services):
    assert all(services[name]["healthcheck"]["test"] for name in ("kafka", "redis", *SERVICES))
    kafka, redis = services["kafka"], services["redis"]
    assert kafka["volumes"][0]["target"] == kafka["environment"]["KAFKA_LOG_DIRS"]
    assert (redis["volumes"][0]["type"], redis["volumes"][0]["target"]) == ("volume", "/data")


def test_the_services_and_feeds_share_one_image(services):
    assert len({services[name]["image"] for name in (*SERVICES, "demo", "file", "stdin")}) == 1


@pytest.mark.parametrize("given", [*NAMES, "~/my events.csv"])
def test_make_up_sends_a_private_file_of_any_name(make_up, services, tmp_path, given):
    file = tmp_path / given.replace("~", "my home")
    file.parent.mkdir(exist_ok=True)
    file.write_text("ana,ben")
    file.chmod(0o600)
    done, calls = make_up(f"FILE={given}")
    assert (done.returncode, done.stderr) == (0, "")
    ((arguments, sent, _),) = (call for call in calls if call[0][0] == "run")
    service = services[arguments[-1]]
    assert (sent, service["command"], "-T" in arguments) == ("ana,ben", ["send", "-"], True)
    assert {volume["type"] for volume in service["volumes"]} == {"volume"}


def test_make_up_mounts_a_folder_and_refuses_a_missing_file_first(make_up, tmp_path):
    (tmp_path / "my archive").mkdir()
    assert [["run", "--rm", "file"], "", str(tmp_path / "my archive")] in make_up(
        "FILE=my archive"
    )[1]
    done, calls = make_up("FILE=no such.csv")
    assert (done.returncode, calls) == (2, [])
    assert "cannot read no such.csv" in done.stderr


def test_the_link_has_the_port_that_compose_publishes(make_up, tmp_path):
    assert make_up()[0].stdout.endswith("Open http://127.0.0.1:8000/signin\n")
    (tmp_path / ".env").write_text("PORT=9001\n")
    assert make_up()[0].stdout.endswith("Open http://127.0.0.1:9001/signin\n")
    assert make_up("PORT=9002")[0].stdout.endswith("Open http://127.0.0.1:9002/signin\n")
