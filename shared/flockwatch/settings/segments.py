"""Settings for segments."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class SegmentSettings:
    """Part of `Settings`."""
