"""Community colours, for the explorer and the exports."""

import numpy as np

from flockwatch.analyses.layout.positions import MAX_COMMUNITIES
from flockwatch.core.arrays import Float64s, Int32s

# Distinct with any of the three kinds of colour blindness, on a light and on a dark ground.
PALETTE = (
    "#0eaaff",
    "#f78700",
    "#43a17d",
    "#c6138b",
    "#7351d7",
    "#ded24c",
    "#78d7ff",
    "#9e5832",
    "#fba0ba",
)
NO_COMMUNITY = "#8a8f98"
_NEARNESS_POWER = 4  # steep, so that the adjacent communities decide a colour; for looks


def choose_colours(centres: Float64s, radii: Float64s, kept: Int32s) -> Int32s:
    """Places in `PALETTE`: `kept` where it is not -1, else the one that is least used nearby."""
    largest = np.argsort(-radii, kind="stable")[:MAX_COMMUNITIES]
    colours = np.where(kept >= 0, kept, np.arange(len(kept)) % len(PALETTE)).astype(np.int32)
    centres, radii, chosen = centres[largest], radii[largest], kept[largest]
    for place in np.flatnonzero(chosen < 0):
        distances = np.linalg.norm(centres - centres[place], axis=1)
        nearness = ((radii + radii[place]) / np.maximum(distances, 1e-9)) ** _NEARNESS_POWER
        chosen[place] = np.bincount(chosen + 1, nearness, len(PALETTE) + 1)[1:].argmin()
    colours[largest] = chosen
    return colours
