import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def datasets():
    """The folder of public data sets, which are not shipped."""
    folder = os.environ.get("FLOCKWATCH_DATASETS")
    if not folder:
        pytest.skip("FLOCKWATCH_DATASETS does not name the folder of public data sets")
    return Path(folder).resolve()
