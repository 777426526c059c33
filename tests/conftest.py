import importlib
import os
import pkgutil
import secrets
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import flockwatch
import flockwatch_services
from tests.support.api import embedded
from tests.support.servers import Kafka, Redis, ToolMissingError

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish(session):
    """Hypothesis draws literals from our loaded modules, so load them all before the first test.

    Otherwise a test's examples would depend on which tests ran before it.
    """
    if any(item.get_closest_marker("hypothesis") for item in session.items):
        for package in flockwatch, flockwatch_services:
            for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
                if not module.name.endswith("__main__"):
                    importlib.import_module(module.name)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """A test without its program is skipped, and in CI every skip is a failure."""
    report = yield
    if call.excinfo and call.excinfo.errisinstance(ToolMissingError):
        report.outcome = "skipped"
        report.longrepr = (str(item.path), item.location[1], str(call.excinfo.value))
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def datasets():
    """The folder of public data sets, which are not shipped."""
    folder = os.environ.get("FLOCKWATCH_DATASETS")
    if not folder:
        pytest.skip("FLOCKWATCH_DATASETS does not name the folder of public data sets")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def kafka(tmp_path_factory):
    with Kafka(tmp_path_factory.mktemp("kafka")) as server:
        yield server


@pytest.fixture(scope="session")
def redis(tmp_path_factory):
    with Redis(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture
def prefix():
    """Keeps a test's topics and keys apart from the others'."""
    return f"{secrets.token_hex(4)}."


@pytest.fixture
async def api(tmp_path):
    """An empty embedded instance."""
    async with embedded(tmp_path / "data") as instance:
        yield instance
