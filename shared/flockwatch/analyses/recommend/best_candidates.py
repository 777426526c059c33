"""From the probabilities on each shortlist to the list that an account is given."""

from typing import NamedTuple

import numpy as np

from flockwatch.analyses.recommend.adjacency import ListMatrix, contains
from flockwatch.analyses.recommend.evidence import Evidence
from flockwatch.core.arrays import Bools, Float64s, Int32s, Int64s, kernel


class Chosen(NamedTuple):
    """A recommendation a line."""

    rows: Int32s
    ranks: Int32s  # from 1
    candidates: Int32s
    scores: Float64s
    filled: Bools  # whether it comes from the fallback
    sources: Int64s  # its line of evidence, or its place in the fallback


def choose(
    rows: Int32s,
    found: Evidence,
    log_probabilities: Float64s,
    follows: ListMatrix,
    fallback: Int32s,
    top: int,
) -> Chosen:
    """Each account's best candidates. `fallback` fills a short list, in its order, at score 0."""
    sources = np.full((len(rows), top), -1)
    _rank(found.starts, log_probabilities, sources)
    filled = sources < 0
    candidates = np.full(sources.shape, -1, np.int32)
    candidates[~filled] = found.candidates[sources[~filled]]
    scores = np.zeros(sources.shape)
    scores[~filled] = np.exp(log_probabilities[sources[~filled]])
    _fill(rows, follows.indptr, follows.indices, fallback, candidates, sources)
    kept = candidates >= 0
    owners, places = np.nonzero(kept)
    ranks = places.astype(np.int32) + 1
    return Chosen(rows[owners], ranks, candidates[kept], scores[kept], filled[kept], sources[kept])


@kernel
def _rank(starts: Int64s, log_probabilities: Float64s, best: Int64s) -> None:
    """Write the likeliest lines of each shortlist to `best`; of equals, the earlier first."""
    top = best.shape[1]
    for number in range(len(best)):
        for line in range(starts[number], starts[number + 1]):
            place = min(line - starts[number], top)
            while place and log_probabilities[best[number, place - 1]] < log_probabilities[line]:
                if place < top:
                    best[number, place] = best[number, place - 1]
                place -= 1
            if place < top:
                best[number, place] = line


@kernel
def _fill(
    rows: Int32s,
    indptr: Int32s,
    indices: Int32s,
    fallback: Int32s,
    candidates: Int32s,
    sources: Int64s,
) -> None:
    """Replace each -1 in `candidates` by the next of `fallback` that the account may be offered."""
    for number, row in enumerate(rows):
        followed, own = indices[indptr[row] : indptr[row + 1]], candidates[number]
        listed = own[own >= 0]
        place = len(listed)
        for source, other in enumerate(fallback):
            if place == len(own):
                break
            if other != row and other not in listed and not contains(followed, other):
                own[place], sources[number, place] = other, source
                place += 1
