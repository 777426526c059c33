"""Live communities, influence clusters and rankings from a social network's events."""

import importlib
from typing import TYPE_CHECKING

from flockwatch.core.errors import FlockwatchError, InputError, LimitError, NotFoundError

__all__ = [
    "Analysis",
    "FlockwatchError",
    "InputError",
    "LimitError",
    "NotFoundError",
    "analyze",
    "audience_segments",
    "ego_network",
    "influence_clusters",
    "link_people",
    "recommendations",
]

if TYPE_CHECKING:
    from flockwatch.interface.analysis import Analysis
    from flockwatch.interface.analyze import analyze
    from flockwatch.interface.audience_segments import audience_segments
    from flockwatch.interface.ego_network import ego_network
    from flockwatch.interface.influence_clusters import influence_clusters
    from flockwatch.interface.link_people import link_people
    from flockwatch.interface.recommendations import recommendations
else:

    def __getattr__(name: str) -> object:
        """Each name's module is imported on first use, so that the command line starts quickly."""
        if name not in __all__:
            raise AttributeError(f"module 'flockwatch' has no attribute '{name}'")
        return getattr(importlib.import_module(f"flockwatch.interface.{name.lower()}"), name)

    def __dir__() -> list[str]:
        return __all__
