"""Settings for communities."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class CommunitySettings:
    """Part of `Settings`."""
