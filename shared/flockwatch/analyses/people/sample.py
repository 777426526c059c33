"""The sample of people on which the model of topics is fitted."""

from typing import TYPE_CHECKING

import polars as pl

from flockwatch.analyses.people.tables import PLACE_SUFFICES
from flockwatch.core.settings.people import PeopleSettings

if TYPE_CHECKING:
    from flockwatch.analyses.people.topics import TopicClustering

# The most people to fit on: a rough limit on the time of the ensemble's k-means runs.
SAMPLE = 5000


def drawn(profiles: pl.DataFrame, settings: PeopleSettings) -> pl.DataFrame:
    """The profiles of up to SAMPLE people of whom something is known, by lowest `draw`."""
    placed = pl.col("country").is_not_null() & (settings.place_weight >= PLACE_SUFFICES)
    draws = profiles.filter((pl.col("skills") != "") | placed)["draw"].unique()
    return profiles.filter(pl.col("draw").is_in(draws.bottom_k(SAMPLE).implode()))


def fitted(people: pl.DataFrame, settings: PeopleSettings) -> "TopicClustering":
    """The model of some merged profiles, whatever their order and ids."""
    from flockwatch.analyses.people.topics import TopicClustering

    return TopicClustering.fit(people.sort("draw"), settings)
