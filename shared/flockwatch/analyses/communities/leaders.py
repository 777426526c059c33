"""Who leads a group, and who is only talked about in it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl

from flockwatch.core.arrays import Bools, Float64s, Int32s, kernel
from flockwatch.core.sparse import follower_counts
from flockwatch.model.events.kinds import LINKS, Kind
from flockwatch.model.graph.graph import Graph

LISTED = 10  # in each list of a group; a rough figure that keeps the tables short


class _Candidates(NamedTuple):
    """The `chosen` accounts, in falling order of `score`, then of `tiebreak`, and then by row."""

    chosen: Bools
    score: Float64s
    tiebreak: Float64s


@dataclass(frozen=True)
class Prominence:
    """The accounts that may lead, and those that may be talked about.

    Anyone can be mentioned, without a word of their own and by their opponents. So an account's
    mentions count only as far as it takes part: one for each of its own links, or of its texts if
    those are more. Its PageRank is reduced by the share of its audience that does not count.
    """

    leading: _Candidates
    mentioned: _Candidates

    @classmethod
    def of(cls, graph: Graph, ranks: Float64s) -> Prominence:
        """Without mentions, every account may lead, in the order of `ranks`."""
        if not graph.links[Kind.MENTION].nnz:
            everyone = np.ones(graph.size, np.bool_)
            return cls(_Candidates(everyone, ranks, ranks), _Candidates(~everyone, ranks, ranks))
        audience = follower_counts(graph.all_links)
        # Those who respond to what it wrote, or follow it. The rest only mention it.
        responding = follower_counts(graph.combined(set(LINKS) - {Kind.MENTION}))
        texts = np.bincount(graph.texts["row"].to_numpy(), minlength=graph.size)
        acts = np.maximum(np.diff(graph.all_links.indptr), texts)
        counted = np.minimum(responding + acts, audience)
        mostly_mentioned = 2 * counted < audience
        # One that does not act itself needs the more responses, the rarer those are in the data.
        in_demand = responding * (responding.sum() / audience.sum()) >= 1
        may_lead = (acts > 0) | (in_demand & ~mostly_mentioned)
        # The 1 stands for the rank that an account has without any audience.
        standing = ranks * (counted + 1) / (audience + 1)
        return cls(
            _Candidates(may_lead, standing, acts.astype(np.float64)),
            _Candidates(mostly_mentioned, (audience - responding).astype(np.float64), ranks),
        )

    def leaders(self, labels: Int32s) -> pl.DataFrame:
        """label and row of each group's leaders, the first one first."""
        return _first_members(labels, self.leading)

    def talked_about(self, labels: Int32s, leaders: pl.DataFrame) -> pl.DataFrame:
        """The same for its members that most accounts mention, and that are not its `leaders`."""
        chosen = self.mentioned.chosen.copy()
        chosen[leaders["row"].to_numpy()] = False
        return _first_members(labels, self.mentioned._replace(chosen=chosen))


def _first_members(labels: Int32s, candidates: _Candidates) -> pl.DataFrame:
    rows = np.full((labels.max(initial=-1) + 1, LISTED), -1, np.int32)
    _insert_all(rows, labels, *candidates)
    label, _ = np.nonzero(rows >= 0)
    return pl.DataFrame({"label": label.astype(np.int32), "row": rows[rows >= 0]})


@kernel
def _insert_all(
    rows: Int32s, labels: Int32s, chosen: Bools, score: Float64s, tiebreak: Float64s
) -> None:
    """An insertion sort into each label's short line of `rows`: a tenth of a full sort's time."""
    for node in range(len(labels)):
        label = labels[node]
        if label < 0 or not chosen[node]:
            continue
        for place in range(LISTED - 1, -1, -1):
            held = rows[label, place]
            if held >= 0 and (score[held], tiebreak[held]) >= (score[node], tiebreak[node]):
                break
            rows[label, place] = node
            if place + 1 < LISTED:
                rows[label, place + 1] = held
