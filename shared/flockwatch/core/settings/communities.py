"""Settings for communities."""

from dataclasses import dataclass

from flockwatch.core.settings.option import option


@dataclass(frozen=True, kw_only=True)
class CommunitySettings:
    """Part of `Settings`."""

    clusters: int | None = option(
        None, "The number of communities; by default the graph decides.", least=1, most=5000
    )
