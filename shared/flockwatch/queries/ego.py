"""The ego network of an account."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl

from flockwatch.analyses.ego.network import MAX_CLUSTERS, describe_network, ego_members
from flockwatch.analyses.ranking.pagerank import pagerank
from flockwatch.core.arrays import Bools, Int32s
from flockwatch.core.blas import single_threaded
from flockwatch.core.errors import InputError
from flockwatch.core.settings.segments import Recipe, Relation
from flockwatch.core.sparse import binary, follower_counts
from flockwatch.model.graph.graph import Graph
from flockwatch.model.graph.relations import chosen_relation, relation_links
from flockwatch.model.snapshot.lookup import account_names, find_account, graph_of
from flockwatch.model.snapshot.snapshot import Snapshot


@dataclass(frozen=True)
class EgoNetwork:
    """Accounts are rows of the graph that it was taken from."""

    # row, followers (within the network), pagerank, kmeans, spectral, x, y, z; best-ranked first.
    accounts: pl.DataFrame
    links: pl.DataFrame  # source_row, target_row
    elbow: pl.DataFrame  # clusters, inertia
    summary: dict[str, Any]

    def filtered(self, min_followers: int) -> EgoNetwork:
        """Only the accounts with that many followers in the network, and their links."""
        if min_followers < 0:
            raise InputError(f"min_followers must be at least 0, not {min_followers}")
        accounts = self.accounts.filter(pl.col("followers") >= min_followers)
        links = self.links.filter(pl.all_horizontal(pl.all().is_in(accounts["row"].implode())))
        return replace(self, accounts=accounts, links=links)

    def link_places(self) -> pl.DataFrame:
        """The links as places in `accounts`; those among the best-ranked come first."""
        rows = self.accounts["row"]
        places = self.links.select(pl.all().replace_strict(rows, np.arange(len(rows))))
        return places.sort(pl.max_horizontal(pl.all()), maintain_order=True)


def ego_of(
    snapshot: Snapshot,
    account: str | None,
    network: str | None,
    clusters: int | None,
    relation: Relation,
    recipe: Recipe,
) -> EgoNetwork:
    """`analyse_network` for an id or a handle, with the names of its accounts."""
    row = None if account is None else find_account(snapshot, account, network)
    found = analyse_network(graph_of(snapshot), row, clusters, relation, recipe)
    names = account_names(snapshot, found.accounts["row"])
    return replace(found, accounts=found.accounts.hstack(names))


def ego_links(
    snapshot: Snapshot, rows: Int32s, pairs: Iterable[Sequence[int]]
) -> tuple[Relation, Int32s, Bools]:
    """The default relation, how many each of `rows` follows by it, and which `pairs` it links.

    `pairs` holds the sources and the targets, as places in `rows`.
    """
    graph = graph_of(snapshot)
    links, (sources, targets) = relation_links(graph), (rows[ends] for ends in pairs)
    weights = links[sources, targets] if len(sources) else np.zeros(0)
    return chosen_relation(graph), np.diff(links.indptr)[rows], weights != 0


def analyse_network(
    graph: Graph,
    row: int | None,
    clusters: int | None = None,
    relation: Relation = "auto",
    recipe: Recipe = "normalised",
) -> EgoNetwork:
    """The network of those whom `row` follows; without a row, of the whole graph."""
    if clusters is not None and not 1 <= clusters <= MAX_CLUSTERS:
        raise InputError(f"clusters must be from 1 to {MAX_CLUSTERS}, not {clusters}")
    links = relation_links(graph, relation)
    rows, left_out = ego_members(links, row)
    inner = links[rows][:, rows]
    ranks = pagerank(binary(inner).astype(np.float64))
    with single_threaded():
        columns, elbow, found = describe_network(inner, clusters, recipe)
    accounts = pl.DataFrame(
        {"row": rows, "followers": follower_counts(inner), "pagerank": ranks.scores}
    ).hstack(columns)
    sources, targets = inner.nonzero()
    summary = {
        "relation": chosen_relation(graph, relation),
        "recipe": recipe,
        "accounts": len(rows),
        "links": inner.nnz,
        "left_out": left_out,
        "iterations": ranks.iterations,
    }
    return EgoNetwork(
        accounts.sort("pagerank", descending=True, maintain_order=True),
        pl.DataFrame({"source_row": rows[sources], "target_row": rows[targets]}),
        elbow,
        summary | found,
    )
