"""Live communities, influence clusters and rankings from a social network's events."""

import importlib
from typing import Any

# Each lives in the module of its name under `interface`, which is imported on first use so that
# the command line starts quickly.
__all__ = [
    "analyze",
    "audience_segments",
    "ego_network",
    "influence_clusters",
    "link_people",
    "recommendations",
]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'flockwatch' has no attribute '{name}'")
    return getattr(importlib.import_module(f"flockwatch.interface.{name}"), name)
