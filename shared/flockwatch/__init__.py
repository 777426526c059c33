"""Live communities, influence clusters and rankings from a social network's events."""

from flockwatch.core.errors import FlockwatchError, InputError, LimitError, NotFoundError
lazy from flockwatch.interface.analysis import Analysis
lazy from flockwatch.interface.analyze import analyze
lazy from flockwatch.interface.audience_segments import audience_segments
lazy from flockwatch.interface.ego_network import ego_network
lazy from flockwatch.interface.influence_clusters import influence_clusters
lazy from flockwatch.interface.link_people import link_people
lazy from flockwatch.interface.recommendations import recommendations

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


def __dir__() -> list[str]:
    return __all__
