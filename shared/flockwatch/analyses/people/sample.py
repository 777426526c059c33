"""The sample of people on which the model of topics is fitted."""

from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from flockwatch.analyses.people.tables import PLACE_SUFFICES
from flockwatch.core.settings.people import PeopleSettings

if TYPE_CHECKING:
    from flockwatch.analyses.people.topics import TopicClustering

# The most people to fit on: a rough limit on the time of the ensemble's k-means runs.
SAMPLE = 5000
# A text with under a tenth of the usual number of terms is placed, but does not shape the topics.
# Short texts that are alike make far tighter clusters than any long ones, and would outweigh them.
_SHORTER = 10
# Nor does a single term where the usual text has this many. Among shorter tags it is a usual text.
_PROSE = 4


def drawn(profiles: pl.DataFrame, settings: PeopleSettings) -> pl.DataFrame:
    """The profiles of up to SAMPLE people of whom something is known, by lowest `draw`."""
    placed = pl.col("country").is_not_null() & (settings.place_weight >= PLACE_SUFFICES)
    draws = profiles.filter((pl.col("skills") != "") | placed)["draw"].unique()
    return profiles.filter(pl.col("draw").is_in(draws.bottom_k(SAMPLE).implode()))


def fitted(people: pl.DataFrame, settings: PeopleSettings) -> TopicClustering:
    """The model of some merged profiles, whatever their order and ids."""
    from flockwatch.analyses.people.topics import TopicClustering

    return TopicClustering.fit(people.sort("draw"), settings)


def core(people: pl.DataFrame, settings: PeopleSettings) -> pl.DataFrame:
    """Those of some merged profiles who wrote enough to shape the topics."""
    if settings.place_weight >= PLACE_SUFFICES:
        return people
    terms = pl.col("skills").str.extract_all(r"\S+").list.n_unique()
    lengths = people.select(terms).to_series()
    longer = lengths.filter(lengths > 1).to_numpy()
    if len(longer) <= (lengths == 1).sum():
        return people
    usual = np.median(longer)
    return people.filter(lengths >= max(usual / _SHORTER, 2 if usual >= _PROSE else 1))
