"""The terms and hashtags that set each group apart."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from flockwatch.core.arrays import Int32s
from flockwatch.core.capacity import check_room
from flockwatch.core.keys import KeyIndex, text_key
from flockwatch.core.labels import grouped, parents_of, totals
from flockwatch.core.paging import slices
from flockwatch.core.text.terms import terms
from flockwatch.model.graph.graph import Graph

# Rough limits on the sample: the texts that the communities share evenly, and each one's least.
_MAX_TEXTS = 200_000
_MIN_QUOTA = 100
_LISTED = 10  # terms, and hashtags, for each group; a rough figure
_CANDIDATES = 50  # a name lasts while its terms are among this many best; a rough figure
# A distinctive term is used by this many times the share of accounts that use it among the peers.
# It is a rough figure.
_MIN_LIFT = 1.5
# Its Poisson log-likelihood ratio is also this many nats, enough for chance to give few among
# thousands of terms.
_MIN_EVIDENCE = 6.0
# A pseudocount of peers, one of whom uses every term, so that a term which no peer uses has a
# finite lift. It is a rough figure.
_SMOOTHING = 20
_COUNTING_BYTES = 24  # that counting takes for each use of a term; a rough figure

type _Counts = csr_array[np.int32]


class TermUses(NamedTuple):
    """Who uses which term."""

    used: _Counts  # [account, term] -> 1
    terms: pl.Series


def term_uses(graph: Graph, labels: Int32s) -> TermUses:
    """The terms of the bios and of an even sample of the texts."""
    known, spellings = KeyIndex(), pl.Series(dtype=pl.String)
    rows, columns = [np.empty(0, np.int32)], [np.empty(0, np.int32)]
    for texts in _sampled_texts(graph, labels):
        uses = texts.select("row", term=terms(pl.col("text"))).explode("term").drop_nulls()
        uses = uses.with_columns(key=text_key(pl.col("term"))).unique(["row", "key"])
        numbers = known.add(uses["key"].to_numpy())
        distinct, firsts = np.unique(numbers, return_index=True)
        spellings.append(uses["term"].gather(firsts[distinct >= len(spellings)]))
        rows.append(uses["row"].to_numpy())
        columns.append(numbers)
        check_room(_COUNTING_BYTES * sum(map(len, rows)), "counting the terms")
    where = np.concatenate(rows), np.concatenate(columns)
    del rows, columns
    used = csr_array((np.ones(len(where[0]), np.bool_), where), (graph.size, len(known)))
    return TermUses(used.astype(np.int32), spellings)


def _sampled_texts(graph: Graph, labels: Int32s) -> Iterator[pl.DataFrame]:
    """row and text of the accounts in a group, a slice at a time."""
    texts = graph.texts
    if "bio" in graph.profiles.columns:
        texts = pl.concat([texts, graph.profiles.select("row", text="bio").drop_nulls()])
    counts = totals(labels[texts["row"].to_numpy()]).astype(np.uint64)
    if not counts.any():
        return
    quota = max(_MAX_TEXTS // int(np.count_nonzero(counts)), _MIN_QUOTA)
    for part in slices(texts, "text"):
        rows = part["row"].to_numpy()
        kept = labels[rows] >= 0
        if counts.sum() > _MAX_TEXTS:
            hashes = part.select(text_key(pl.col("text"))).to_series().to_numpy()[kept]
            hashes ^= graph.accounts["key"].to_numpy()[rows[kept]]
            kept[kept.copy()] = hashes % counts[labels[rows[kept]]] < quota
        yield part.filter(kept)


def distinctive_terms(uses: TermUses, labels: Int32s, peers: Int32s) -> pl.DataFrame:
    """label, and its lists `terms`, `hashtags` and `best` (both together), most telling first.

    A group is set against the other accounts with the same label in `peers`. What counts is how
    many accounts use a term, not how often, so one loud account names nothing.
    """
    users, elsewhere, term = map(pl.col, ("users", "elsewhere", "term"))
    lift = users / pl.col("speakers") * (pl.col("other_speakers") + _SMOOTHING) / (elsewhere + 1)
    evidence = pl.col("score") - users * (1 - 1 / pl.col("lift"))  # Poisson, against the peers
    is_hashtag = term.str.starts_with("#")
    return (
        _shared_terms(uses.used, labels, peers)
        .with_columns(lift=lift, score=users * lift.log())
        .filter(pl.col("lift") >= _MIN_LIFT, evidence >= _MIN_EVIDENCE)
        .with_columns(term=pl.lit(uses.terms).gather(term))
        .sort("score", "term", descending=[True, False])
        .group_by("label")
        .agg(
            terms=term.filter(~is_hashtag).head(_LISTED),
            hashtags=term.filter(is_hashtag).head(_LISTED),
            best=term.filter(term.str.strip_prefix("#").is_first_distinct()).head(_CANDIDATES),
        )
    )


def _shared_terms(used: _Counts, labels: Int32s, peers: Int32s) -> pl.DataFrame:
    """For each term that several in a group use: its users there and among the group's peers.

    `speakers` and `other_speakers` count those who use any term.
    """
    in_groups = _by_label(used, labels)
    in_groups.data *= in_groups.data > 1
    in_groups.eliminate_zeros()
    shared, parents = in_groups.tocoo(), parents_of(labels, peers)
    everywhere = _entries(_by_label(used, peers), parents[shared.row], shared.col)
    speaking = np.diff(used.indptr) > 0
    speakers = totals(labels, speaking)
    return pl.DataFrame(
        {
            "label": shared.row.astype(np.int32),
            "term": shared.col,
            "users": shared.data,
            "elsewhere": everywhere - shared.data,
            "speakers": speakers[shared.row],
            "other_speakers": (totals(peers, speaking)[parents] - speakers)[shared.row],
        }
    )


def _by_label(used: _Counts, labels: Int32s) -> _Counts:
    """[label, term] -> its users."""
    starts, members = grouped(labels)
    shape = len(starts) - 1, len(labels)
    return csr_array((np.ones(len(members), np.int32), members, starts), shape) @ used


def _entries(counts: _Counts, rows: Int32s, columns: Int32s) -> Int32s:
    """Entries that are all stored. SciPy's own indexing would scan a whole row for each."""
    counts.sort_indices()
    width, lines = counts.shape[1], np.arange(counts.shape[0], dtype=np.int64)
    places = np.repeat(lines * width, np.diff(counts.indptr)) + counts.indices
    found: Int32s = counts.data[places.searchsorted(lines[rows] * width + columns)]
    return found
