"""Ranks candidates for accounts and for groups."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from flockwatch.arrays import Float64s, Int32s, Int64s
from flockwatch.errors import InputError
from flockwatch.events.kinds import INTERACTIONS, Kind
from flockwatch.graph.graph import Graph, Matrix
from flockwatch.recommend import model
from flockwatch.recommend.evidence import gather_evidence
from flockwatch.recommend.leaders import endorsed_by_leaders
from flockwatch.recommend.lists import neighbour_lists
from flockwatch.recommend.reasons import personal_reasons
from flockwatch.segments.audience import chosen_relation, followed_by

MOST = 100  # candidates for one account or group


def check_top(top: int) -> None:
    """Refuse a list length that cannot be served."""
    if not 1 <= top <= MOST:
        raise InputError(f"top must be from 1 to {MOST}, not {top}")


def follows_and_interactions(graph: Graph) -> tuple[Matrix, Matrix]:
    """In a graph with next to no follows, any link counts as one."""
    if chosen_relation(graph) == "follows":
        return graph.links[Kind.FOLLOW], graph.combined(INTERACTIONS)
    return graph.all_links, csr_array((graph.size, graph.size))


class Recommender:
    """Personal recommendations. Building one learns the weights; it is then safe to share."""

    def __init__(self, graph: Graph, pagerank: Float64s) -> None:
        self._follows, interactions = follows_and_interactions(graph)
        self._weights = model.learn_weights(self._follows, interactions)
        self._lists = neighbour_lists(self._follows, interactions)
        self._endorsed = endorsed_by_leaders(self._follows, pagerank)

    def recommend(self, rows: Int32s, top: int, reasons: bool = False) -> pl.DataFrame:
        """row, rank (from 1), candidate_row and score; with `reasons`, why, via_row and count.

        A score is the chance, among the account's shortlist, of being the next one it follows.
        What the top-ranked follow fills a list that the neighbourhood leaves short, at score 0.
        """
        check_top(top)
        found = gather_evidence(self._lists, self._follows, rows)
        described = model.features(self._lists, rows, found)
        chances = model.log_chances(described, found.candidates >= 0, self._weights)
        order = np.argsort(-chances, axis=1, kind="stable")[:, :top]
        candidates = np.take_along_axis(found.candidates, order, axis=1)
        scores = np.exp(np.take_along_axis(chances, order, axis=1)) * (candidates >= 0)
        sources = self._fill(rows, candidates)
        owner, place = np.nonzero(candidates >= 0)
        table = pl.DataFrame(
            {
                "row": rows[owner],
                "rank": (place + 1).astype(np.int32),
                "candidate_row": candidates[owner, place],
                "score": scores[owner, place],
            }
        )
        if not reasons:
            return table
        evidence = found.values[owner, order[owner, place]]
        pairs = rows[owner], candidates[owner, place]
        explained = personal_reasons(self._lists, pairs, evidence, self._endorsed, sources)
        return table.hstack(explained)

    def _fill(self, rows: Int32s, candidates: Int32s) -> Int64s:
        """Top up short lists in place. Returns the places in `_endorsed` that it drew on."""
        sources = [np.empty(0, np.int64)]
        for short in np.flatnonzero(candidates[:, -1] < 0):
            row, line = rows[short], candidates[short]
            have = line[line >= 0]
            taken = np.concatenate([[row], followed_by(self._follows, row), have])
            sources.append(self._endorsed.best(len(line) - len(have), taken))
            line[len(have) : len(have) + len(sources[-1])] = self._endorsed.rows[sources[-1]]
        return np.concatenate(sources)
