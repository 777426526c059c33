"""Settings for bluesky."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class BlueskySettings:
    """Part of `Settings`."""
