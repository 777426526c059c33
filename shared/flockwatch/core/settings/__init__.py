"""Every setting, defined once for flags, `FLOCKWATCH_*` variables and Python.

msgspec converts and checks the types. The bounds are checked in `__post_init__`, because msgspec's
constraints do not apply to a dataclass that is built directly or by `replace`.
"""

import os
from dataclasses import dataclass, fields
from typing import Self

import msgspec

from flockwatch.core.errors import InputError
from flockwatch.core.settings.access import AccessSettings
from flockwatch.core.settings.bluesky import BlueskySettings
from flockwatch.core.settings.communities import CommunitySettings
from flockwatch.core.settings.deployment import DeploymentSettings
from flockwatch.core.settings.influence import InfluenceSettings
from flockwatch.core.settings.people import PeopleSettings
from flockwatch.core.settings.segments import SegmentSettings

# A change in any of these calls for a new snapshot.
ANALYSIS_SETTINGS = (CommunitySettings, InfluenceSettings, SegmentSettings, PeopleSettings)


def variable_name(setting: str) -> str:
    """The environment variable of a setting."""
    return f"FLOCKWATCH_{setting.upper()}"


@dataclass(frozen=True, kw_only=True)
class Settings(
    BlueskySettings,
    PeopleSettings,
    SegmentSettings,
    InfluenceSettings,
    CommunitySettings,
    AccessSettings,
    DeploymentSettings,
):
    """All settings. Build it with `load`, which reads the environment."""

    def __post_init__(self) -> None:
        for setting in fields(self):
            value = getattr(self, setting.name)
            least, most = setting.metadata["least"], setting.metadata["most"]
            if value is not None and least is not None and not value >= least:
                raise InputError(f"{setting.name} must be at least {least}, not {value}")
            if value is not None and most is not None and not value <= most:
                raise InputError(f"{setting.name} must be at most {most}, not {value}")
        self.check_segments()
        self.check_people()

    @classmethod
    def load(cls, **given: object) -> Self:
        """Defaults, overridden by the environment, then by those `given` that are not None."""
        names = [setting.name for setting in fields(cls)]
        if unknown := sorted(given.keys() - names):
            raise InputError(f"no such setting: {', '.join(unknown)}")
        values: dict[str, object] = {
            name: text for name in names if (text := os.environ.get(variable_name(name)))
        }
        for name, value in given.items():
            if value is not None:
                values[name] = os.fspath(value) if isinstance(value, os.PathLike) else value
        try:
            return msgspec.convert(values, cls, strict=False)
        except msgspec.ValidationError as error:
            problem, _, place = str(error).partition(" - at `$.")
            name = place.rstrip("`")
            origin = name if given.get(name) is not None else variable_name(name)
            raise InputError(f"{origin} cannot be {values.get(name)!r}: {problem}") from error
