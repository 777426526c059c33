"""Who leads a group, and who is only talked about in it."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from flockwatch.core.arrays import Bools, Float64s, Int32s
from flockwatch.core.labels import grouped
from flockwatch.core.sparse import follower_counts
from flockwatch.model.events.kinds import LINKS, Kind
from flockwatch.model.graph.graph import Graph

LISTED = 10  # in each list of a group; a rough figure that keeps the tables short


@dataclass(frozen=True)
class Prominence:
    """The rows of the accounts that may lead, and of those that may be talked about, in order.

    Anyone can be mentioned, without a word of their own and by their opponents. So an account's
    mentions count only as far as it takes part: one for each of its own links, or of its texts if
    those are more. Its PageRank is reduced by the share of its audience that does not count.
    """

    leading: Int32s
    mentioned: Int32s

    @classmethod
    def of(cls, graph: Graph, ranks: Float64s) -> Prominence:
        """Without mentions, every account may lead, in the order of `ranks`."""
        if not graph.links[Kind.MENTION].nnz:
            return cls(_descending(np.ones(graph.size, np.bool_), ranks), np.empty(0, np.int32))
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
            _descending(may_lead, standing, acts),
            _descending(mostly_mentioned, audience - responding, ranks),
        )

    def leaders(self, labels: Int32s) -> pl.DataFrame:
        """label and row of each group's leaders, the first one first."""
        return _first_members(labels, self.leading)

    def talked_about(self, labels: Int32s, leaders: pl.DataFrame) -> pl.DataFrame:
        """The same for its members that most accounts mention, and that are not its `leaders`."""
        return _first_members(labels, self.mentioned[~np.isin(self.mentioned, leaders["row"])])


def _descending(chosen: Bools, *keys: Float64s | Int32s) -> Int32s:
    """The `chosen` rows by the keys, and then by row."""
    table = pl.DataFrame([pl.Series(str(place), key) for place, key in enumerate(keys)])
    order = table.select(pl.arg_sort_by(table.columns, descending=True, maintain_order=True))
    rows: Int32s = order.to_series().cast(pl.Int32).to_numpy()
    return rows[chosen[rows]]


def _first_members(labels: Int32s, ordered: Int32s) -> pl.DataFrame:
    starts, places = grouped(labels[ordered])
    group, place = np.nonzero(np.arange(LISTED) < np.diff(starts)[:, None])
    rows = ordered[places[starts[group] + place]]
    return pl.DataFrame({"label": group.astype(np.int32), "row": rows})
