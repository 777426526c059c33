"""Settings for people."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class PeopleSettings:
    """Part of `Settings`."""
