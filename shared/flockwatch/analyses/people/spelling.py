"""The similarity of spellings."""

import numpy as np
import polars as pl
from rapidfuzz.distance import JaroWinkler
from rapidfuzz.process import cpdist

from flockwatch.core.arrays import Float32s

# The Jaro-Winkler similarity from which two words are taken for spellings of one.
NEAR_SPELLING = 0.9


def jaro_winkler(left: pl.Series, right: pl.Series) -> Float32s:
    """The similarity of each two texts; 0 where either is empty."""
    both = ((left != "") & (right != "")).to_numpy()
    similarity = np.zeros(len(both), np.float32)
    texts = left.filter(both).to_list(), right.filter(both).to_list()
    similarity[both] = cpdist(*texts, scorer=JaroWinkler.similarity)
    return similarity
