"""The data in report.html: the answers of the queries, and the accounts that they name."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import polars as pl

from flockwatch.core.arrays import Int32s
from flockwatch.model.snapshot.lookup import by_pagerank, rank_of
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.queries.ego import ego_links
from flockwatch.queries.influence.stored import SnapshotClusters
from flockwatch.queries.map import columns_of, legend, scene
from flockwatch.queries.recommendations import from_leaders
from flockwatch.queries.results import Results
from flockwatch.queries.search import searched_text
from flockwatch_services.explorer.answers import (
    DETAILED_COMMUNITIES,
    Answers,
    general_answers,
    people_answers,
)

# Rough limits that keep the file small enough to mail, and quick to write.
TOP_ACCOUNTS = 20_000
MAX_LINKS = 150_000
SEARCHED_CHAINS = 200  # under the rule `first`, each chain takes a search of the graph
_ADVISED_COMMUNITIES = 12  # whose members get the suggestions of their own leaders
_SUGGESTIONS = 10  # as many as the view asks for
_DETAILS = ["confidence", "second_community", "community_pagerank", "segment", "person"]


def report_contents(results: Results) -> dict[str, Any]:
    """What static/offline/ looks its answers up in. It refers to a held account by its `row`."""
    snapshot, answers = results.snapshot, general_answers(results)
    rows, chains, suggestions = _held(snapshot, _wanted_rows(snapshot, answers))
    drawn = scene(snapshot, rows, MAX_LINKS) | legend(snapshot, results.notes)
    relation, follows, in_egos = ego_links(snapshot, rows, drawn["links"].values())
    lines = suggestions.select("candidate_row", "reason").unique(maintain_order=True)
    lists = (
        suggestions.join(lines.with_row_index("line"), lines.columns, maintain_order="left")
        .group_by("row")
        .agg(suggestions="line")
    )
    accounts = snapshot.accounts[rows]
    details = (
        accounts.select(_DETAILS)
        .with_columns(row=rows, rank=rank_of(snapshot)[rows], text=searched_text(accounts))
        .with_columns(follows=follows)
        .join(lists, "row", how="left", maintain_order="left")
    )
    drawn["accounts"] |= columns_of(details) | {"chain": list(map(chains.get, rows.tolist()))}
    return {
        "map": drawn,
        "ego": {"relation": relation, "links": in_egos.astype(np.int8).tolist()},
        "suggestions": lines.rename({"candidate_row": "row"}).to_dicts(),
        "answers": answers | people_answers(snapshot, details["person"].drop_nulls()),
    }


def _wanted_rows(snapshot: Snapshot, answers: Answers) -> Int32s:
    """The best-ranked, the leaders and bridges of the larger communities, and any in an answer."""
    largest = [line["community"] for line in answers["communities"][:DETAILED_COMMUNITIES]]
    detailed = pl.col("community").is_in(largest)
    return np.concatenate(
        [
            by_pagerank(snapshot)[:TOP_ACCOUNTS],
            snapshot.tables["community_leaders"].filter(detailed)["row"],
            snapshot.tables["community_bridges"].filter(detailed)["bridge_row"].drop_nulls(),
            np.fromiter(rows_in(answers), np.int32),
        ]
    )


def rows_in(answer: object) -> Iterator[int]:
    """The `row` of every line, however deep it lies."""
    if isinstance(answer, dict) and "row" in answer:
        yield answer["row"]
    elif isinstance(answer, dict | list):
        for part in answer.values() if isinstance(answer, dict) else answer:
            if isinstance(part, dict | list):
                yield from rows_in(part)


def _held(snapshot: Snapshot, new: Int32s) -> tuple[Int32s, dict[int, list[int]], pl.DataFrame]:
    """Some rows and all that their chains and suggestions lead to, by rank; and those answers."""
    clusters, ranked = SnapshotClusters(snapshot), by_pagerank(snapshot)
    searches = SEARCHED_CHAINS if clusters.rule == "first" else len(ranked)
    held = np.zeros(len(ranked), np.bool_)
    chains: dict[int, list[int]] = {}
    suggestions: list[pl.DataFrame] = []
    while not suggestions or len(new):
        new = ranked[np.unique(rank_of(snapshot)[new]) - 1]
        held[new] = True
        is_placed = clusters.forest.root[new] >= 0
        found = {row: clusters.chain(row) for row in new[is_placed][:searches].tolist()}
        searches -= len(found)
        chains |= found | {row: [] for row in new[~is_placed].tolist()}
        suggestions.append(_suggestions(snapshot, new))
        steps = np.array([step for chain in found.values() for step in chain], np.int32)
        named = np.concatenate([steps, suggestions[-1]["candidate_row"]])
        new = named[~held[named]]
    return ranked[held[ranked]], chains, pl.concat(suggestions)


def _suggestions(snapshot: Snapshot, rows: Int32s) -> pl.DataFrame:
    """The personal model takes too long to fit, so a report goes by the leaders."""
    largest = snapshot.tables["communities"].top_k(_ADVISED_COMMUNITIES, by="size")["community"]
    own = pl.when(pl.col("community").is_in(largest.implode())).then("community")
    askers = snapshot.accounts[rows, ["community"]].select(own, row=rows)
    groups = askers.group_by("community", maintain_order=True).agg("row").rows() or [(None, [])]
    return pl.concat(
        from_leaders(snapshot, np.array(members, np.int32), _SUGGESTIONS, community)
        for community, members in groups
    )
