"""The data in report.html: the answers of the queries, and the accounts that they name."""

from collections.abc import Iterator
from typing import Any

import msgspec
import numpy as np
import polars as pl

from flockwatch.core.arrays import Int32s
from flockwatch.core.threads import in_threads, side_by_side
from flockwatch.model.snapshot.lookup import by_pagerank, graph_of, rank_of
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.queries.attributes import own_attributes
from flockwatch.queries.ego import ego_links
from flockwatch.queries.influence.stored import SnapshotClusters
from flockwatch.queries.map import legend, rounded, scene
from flockwatch.queries.recommendations import from_leaders
from flockwatch.queries.results import Results
from flockwatch.queries.search import searched_text
from flockwatch_services.explorer.answers import (
    Answers,
    general_answers,
    influence_answers,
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
    snapshot = results.snapshot

    def others() -> Answers:
        graph_of(snapshot), rank_of(snapshot)  # the next steps need them, and a core is free
        return general_answers(results)

    answers, more = side_by_side(others, lambda: influence_answers(snapshot))
    answers |= more
    rows, chains, suggestions = _held(snapshot, _wanted_rows(snapshot, answers))
    drawn, described = side_by_side(
        lambda: _pictures(results, rows), lambda: _details(snapshot, rows, chains, suggestions)
    )
    persons = snapshot.accounts["person"][rows].drop_nulls()
    return drawn | described | {"answers": answers | people_answers(snapshot, persons)}


def _pictures(results: Results, rows: Int32s) -> dict[str, Any]:
    drawn = scene(results.snapshot, rows, MAX_LINKS) | legend(results.snapshot, results.notes)
    relation, follows, in_egos = ego_links(results.snapshot, rows, drawn["links"].values())
    marks = in_egos.astype(np.int8).tolist()
    return {
        "map": drawn,
        "ego": {"relation": relation, "follows": follows.tolist(), "links": marks},
    }


def _details(
    snapshot: Snapshot, rows: Int32s, chains: pl.DataFrame, suggestions: pl.DataFrame
) -> dict[str, Any]:
    """Each account's `suggestions` are places in one list, which has each of them once."""
    same = ["candidate_row", "via_row", "count"]  # and so the same reason
    lines = suggestions.unique(same, maintain_order=True).with_row_index("line")
    lists = (
        suggestions.join(lines[[*same, "line"]], same, maintain_order="left")
        .group_by("row")
        .agg(suggestions="line")
    )
    accounts = snapshot.accounts.select("account", "handle", "name", *_DETAILS)[rows]
    details = (
        accounts.select(*_DETAILS, searched_text(accounts), row=rows, rank=rank_of(snapshot)[rows])
        .join(chains, "row", how="left", maintain_order="left")
        .join(lists, "row", how="left", maintain_order="left")
    )
    return {
        "details": _as_json(details),
        "attributes": own_attributes(snapshot, rows),
        "suggestions": lines.select("reason", row="candidate_row").to_dicts(),
    }


def _as_json(table: pl.DataFrame) -> msgspec.Raw:
    """As `columns_of`, without a Python list for each cell."""
    return msgspec.Raw(rounded(table).select(pl.all().implode()).write_ndjson())


def _wanted_rows(snapshot: Snapshot, answers: Answers) -> Int32s:
    """The best-ranked, the bridges of the larger communities, and any in an answer."""
    ids = snapshot.tables["communities"]["community"].to_list()
    detailed = pl.col("community").is_in([n for n in ids if f"communities/{n}" in answers])
    return np.concatenate(
        [
            by_pagerank(snapshot)[:TOP_ACCOUNTS],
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


def _held(snapshot: Snapshot, new: Int32s) -> tuple[Int32s, pl.DataFrame, pl.DataFrame]:
    """Some rows and all that their chains and suggestions lead to, by rank; and those answers."""
    ranked, held = by_pagerank(snapshot), np.zeros(snapshot.info.accounts, np.bool_)
    chains: list[pl.DataFrame] = []
    suggestions: list[pl.DataFrame] = []
    while not suggestions or len(new):
        new = ranked[np.unique(rank_of(snapshot)[new]) - 1]
        chains.append(_chains(SnapshotClusters(snapshot), new, searched=not chains))
        new = np.union1d(new, chains[-1]["chain"].explode().drop_nulls()).astype(np.int32)
        new = new[~held[new]]
        held[new] = True
        suggestions.append(_suggestions(snapshot, new))
        candidates = suggestions[-1]["candidate_row"].to_numpy()
        new = candidates[~held[candidates]]
    return ranked[held[ranked]], pl.concat(chains).unique("row"), pl.concat(suggestions)


def _chains(clusters: SnapshotClusters, rows: Int32s, searched: bool) -> pl.DataFrame:
    """row and chain of some rows and of the accounts on their chains. In no cluster, it is empty.

    Under the rule `first` only the first few rows get one, and only if they may be `searched`.
    """
    is_placed = clusters.forest.root[rows] >= 0
    placed = rows[is_placed]
    if clusters.rule == "first":
        placed = placed[: SEARCHED_CHAINS * searched]
    else:
        placed = clusters.chains(placed).explode().drop_nulls().unique().to_numpy()
    found = pl.DataFrame({"row": placed, "chain": clusters.chains(placed)})
    unplaced = pl.DataFrame({"row": rows[~is_placed]})
    return pl.concat([found, unplaced.with_columns(chain=pl.lit([], found.schema["chain"]))])


def _suggestions(snapshot: Snapshot, rows: Int32s) -> pl.DataFrame:
    """The personal model takes too long to fit, so a report goes by the leaders."""
    largest = snapshot.tables["communities"].top_k(_ADVISED_COMMUNITIES, by="size")["community"]
    own = pl.when(pl.col("community").is_in(largest.implode())).then("community")
    askers = snapshot.accounts[rows, ["community"]].select(own, row=rows)
    groups = askers.group_by("community", maintain_order=True).agg("row").rows() or [(None, [])]

    def lists(group: tuple[int | None, list[int]]) -> pl.DataFrame:
        return from_leaders(snapshot, np.array(group[1], np.int32), _SUGGESTIONS, group[0])

    return pl.concat(in_threads(lists, groups))
