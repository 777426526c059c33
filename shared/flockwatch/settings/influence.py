"""Settings for influence."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class InfluenceSettings:
    """Part of `Settings`."""
