"""Ranks candidates for each account."""

import polars as pl
from scipy.sparse import csr_array

from flockwatch.analyses.recommend import logit
from flockwatch.analyses.recommend.adjacency import FOLLOWED, adjacency_matrices, sampled_lists
from flockwatch.analyses.recommend.best_candidates import choose
from flockwatch.analyses.recommend.evidence import gather_evidence
from flockwatch.analyses.recommend.features import feature_matrix
from flockwatch.analyses.recommend.leaders import endorsed_by_leaders
from flockwatch.analyses.recommend.reasons import personal_reasons
from flockwatch.core.arrays import Float64s, Int32s
from flockwatch.core.errors import InputError
from flockwatch.core.sparse import Matrix
from flockwatch.model.events.kinds import INTERACTIONS, Kind
from flockwatch.model.graph.graph import Graph
from flockwatch.model.graph.relations import chosen_relation

# The longest list for one account or group: a round number that a shortlist of 128 can fill.
MAX_TOP = 100


def check_top(top: int) -> None:
    """Refuse a list length that cannot be served."""
    if not 1 <= top <= MAX_TOP:
        raise InputError(f"top must be from 1 to {MAX_TOP}, not {top}")


def follows_and_interactions(graph: Graph) -> tuple[Matrix, Matrix]:
    """In a graph with next to no follows, any link counts as one."""
    if chosen_relation(graph) == "follows":
        return graph.links[Kind.FOLLOW], graph.combined(INTERACTIONS)
    return graph.all_links, csr_array((graph.size, graph.size))


class Recommender:
    """Personal recommendations, as link prediction by a conditional logit model.

    For each account, candidates are shortlisted from its neighbourhood. The model gives each the
    probability of being the next that it follows. Its weights maximise their posterior, given
    follows that are hidden from this same graph. The model follows no paper; Balachandar's rule in
    `leaders` fills the lists that it leaves short.

    It takes the graph and each account's PageRank. Building one learns the weights, and it is then
    safe to share between threads.
    """

    def __init__(self, graph: Graph, pagerank: Float64s) -> None:
        follows, interactions = follows_and_interactions(graph)
        matrices = adjacency_matrices(follows, interactions)
        self._follows = matrices[FOLLOWED]
        self._weights = logit.learn_weights(matrices)
        self._lists = sampled_lists(matrices)
        self._endorsed = endorsed_by_leaders(follows, pagerank)

    def recommend(self, rows: Int32s, top: int, reasons: bool = False) -> pl.DataFrame:
        """row, rank (from 1), candidate_row and score; with `reasons`, why, via_row and count.

        A score is the chance, among the account's shortlist, of being the next one it follows.
        What the top-ranked follow fills a list that the neighbourhood leaves short, at score 0.
        """
        found = gather_evidence(self._lists, self._follows, rows)
        features = feature_matrix(self._lists, rows, found)
        log_probs = logit.log_probabilities(found.starts, features, self._weights)
        chosen = choose(rows, found, log_probs, self._follows, self._endorsed.rows, top)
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
