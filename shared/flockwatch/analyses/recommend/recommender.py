"""Ranks candidates for each account."""

import polars as pl
from scipy.sparse import csr_array

from flockwatch.analyses.recommend import model
from flockwatch.analyses.recommend.choice import choose
from flockwatch.analyses.recommend.evidence import gather_evidence
from flockwatch.analyses.recommend.leaders import endorsed_by_leaders
from flockwatch.analyses.recommend.lists import FOLLOWED, neighbour_lists, whole_sides
from flockwatch.analyses.recommend.reasons import personal_reasons
from flockwatch.core.arrays import Float64s, Int32s
from flockwatch.core.errors import InputError
from flockwatch.core.sparse import Matrix
from flockwatch.model.events.kinds import INTERACTIONS, Kind
from flockwatch.model.graph.graph import Graph
from flockwatch.model.graph.relations import chosen_relation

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
        follows, interactions = follows_and_interactions(graph)
        sides = whole_sides(follows, interactions)
        self._follows = sides[FOLLOWED]
        self._weights = model.learn_weights(sides)
        self._lists = neighbour_lists(sides)
        self._endorsed = endorsed_by_leaders(follows, pagerank)

    def recommend(self, rows: Int32s, top: int, reasons: bool = False) -> pl.DataFrame:
        """row, rank (from 1), candidate_row and score; with `reasons`, why, via_row and count.

        A score is the chance, among the account's shortlist, of being the next one it follows.
        What the top-ranked follow fills a list that the neighbourhood leaves short, at score 0.
        """
        found = gather_evidence(self._lists, self._follows, rows)
        described = model.features(self._lists, rows, found)
        chances = model.log_chances(found.starts, described, self._weights)
        chosen = choose(rows, found, chances, self._follows, self._endorsed.rows, top)
        table = pl.DataFrame(
            {
                "row": chosen.rows,
                "rank": chosen.ranks,
                "candidate_row": chosen.candidates,
                "score": chosen.scores,
            }
        )
        if not reasons:
            return table
        return table.hstack(personal_reasons(self._lists, chosen, found, self._endorsed))
