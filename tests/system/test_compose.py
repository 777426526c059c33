import json
import shutil
import subprocess

import pytest

from tests.support.processes import SERVICES
from tests.support.servers import ROOT, ToolMissingError, tool


@pytest.fixture(scope="module")
def services():
    """The stack as Compose itself reads it."""
    try:
        compose = [tool("docker-compose")]
    except ToolMissingError:
        compose = [shutil.which("docker") or tool("docker-compose"), "compose"]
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
    assert len({services[name]["image"] for name in (*SERVICES, "demo", "file")}) == 1
