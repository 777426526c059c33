"""The terms and hashtags that set each group apart.

What counts is how many accounts use a term, not how often, so one loud account names nothing. An
account has at most one voice for a term. A text that n accounts share, as by retweeting it, gives
each of them 1 / √n of a voice, so a few much-copied texts do not speak for a whole group.
"""

from collections.abc import Iterator
from typing import NamedTuple, cast

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from flockwatch.analyses.communities.filler import FILLER
from flockwatch.analyses.communities.names import NAME_PARTS
from flockwatch.core.arrays import Float32s, Int32s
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
# A term may name a group if it has this share of the group's voices. Below it, the terms of real
# posts were those of a few members, and the leaders are the better name. A rough figure.
_NAMING_SHARE = 0.1
# It stays in the name while it has this part of what a new one needs, so that names do not flicker.
_LASTING = 0.5
# A distinctive term is used by this many times the share of accounts that use it among the peers.
# It is a rough figure.
_MIN_LIFT = 1.5
# Its Poisson log-likelihood ratio is also this many nats, enough for chance to give few among
# thousands of terms.
_MIN_EVIDENCE = 6.0
# A pseudocount of peers, one of whom uses every term, so that a term which no peer uses has a
# finite lift. It is a rough figure.
_SMOOTHING = 20
_STEPS = 2**16  # in a voice, so that its parts add up exactly in any order of the texts
_COUNTING_BYTES = 32  # that counting takes for each use of a term; a rough figure
_PURPOSE = "counting the terms"
_CUT_WORD = r"\w+(?:…|\uFFFD\S*)\s*$"  # ends a shortened retweet, whose ellipsis may be garbled

type _Weights = csr_array[np.float32]


class TermUses(NamedTuple):
    """Who uses which term."""

    voices: _Weights  # [account, term] -> above 0, up to 1
    whole_voices: Float32s  # of each account, for a term that is in all its texts
    terms: pl.Series


def term_uses(graph: Graph, labels: Int32s) -> TermUses:
    """The terms of the bios and of an even sample of the texts.

    Texts with the same terms are one wording, whatever their links and mentions.
    """
    wordings, known, spellings = KeyIndex(), KeyIndex(), pl.Series(dtype=pl.String)
    said, contained = [np.empty((2, 0), np.int32)], [np.empty((2, 0), np.int32)]
    for texts in _sampled_texts(graph, labels):
        texts = texts.select("row", term=terms(pl.col("text").str.replace(_CUT_WORD, "")))
        texts = texts.filter(pl.col("term").list.len() > 0)
        keys, first_new = texts.select(text_key(pl.col("term").list.join(" "))), len(wordings)
        texts = texts.with_columns(wording=wordings.add(keys.to_series().to_numpy()))
        said.append(texts["row", "wording"].to_numpy().T)
        wording = pl.col("wording")
        uses = texts.filter(wording >= first_new, wording.is_first_distinct()).explode("term")
        uses = uses.drop_nulls().with_columns(key=text_key(pl.col("term")))
        uses = uses.unique(["wording", "key"])
        numbers = known.add(uses["key"].to_numpy())
        distinct, firsts = np.unique(numbers, return_index=True)
        spellings.append(uses["term"].gather(firsts[distinct >= len(spellings)]))
        contained.append(np.stack([uses["wording"].to_numpy(), numbers]))
        check_room(_COUNTING_BYTES * sum(part.shape[1] for part in contained), _PURPOSE)
    shares = _marked(said, (graph.size, len(wordings)))
    contents = _marked(contained, (len(wordings), len(known)))
    check_room(_COUNTING_BYTES * int(np.diff(contents.indptr)[shares.indices].sum()), _PURPOSE)
    copies = np.bincount(shares.indices)[shares.indices]
    shares.data[:] = np.ceil(_STEPS / np.sqrt(copies)) / _STEPS
    voices = shares @ contents
    np.minimum(voices.data, 1, out=voices.data)
    return TermUses(voices, np.minimum(shares.sum(axis=1), 1), spellings)


def _marked(places: list[Int32s], shape: tuple[int, int]) -> _Weights:
    """1 at some pairs of a row and a column. The list is emptied, to free its memory."""
    rows, columns = np.hstack(places)
    places.clear()
    return csr_array((np.ones(len(rows), np.bool_), (rows, columns)), shape).astype(np.float32)


def _sampled_texts(graph: Graph, labels: Int32s) -> Iterator[pl.DataFrame]:
    """row and text of the accounts in a group, a slice at a time.

    The others are no peers: they mostly post alone, so whatever is retweeted would set every group
    apart from them.
    """
    texts = graph.texts
    if "bio" in graph.profiles.columns:
        texts = pl.concat([texts, graph.profiles.select("row", text="bio").drop_nulls()])
    counts = totals(labels[texts["row"].to_numpy()]).astype(np.uint64)
    if not counts.any():
        return
    quota = max(_MAX_TEXTS // int(np.count_nonzero(counts)), _MIN_QUOTA)
    for part in slices(texts, "text"):
        part = part.filter(labels[part["row"].to_numpy()] >= 0)
        if counts.sum() > _MAX_TEXTS:
            rows = part["row"].to_numpy()
            hashes = part.select(text_key(pl.col("text"))).to_series().to_numpy()
            hashes = hashes ^ graph.accounts["key"].to_numpy()[rows]
            part = part.filter(hashes % counts[labels[rows]] < quota)
        yield part


def distinctive_terms(uses: TermUses, labels: Int32s, peers: Int32s) -> pl.DataFrame:
    """label, and its lists `terms` and `hashtags`, the most used first.

    A group is set against the other accounts with the same label in `peers`. `best` holds the terms
    of either kind for a new name, and `fitting` those that may stay in a name.
    """
    users, voices, lift, score, term = map(pl.col, ("users", "voices", "lift", "score", "term"))
    peers_using = (pl.col("elsewhere") + 1) / (pl.col("other_speakers") + _SMOOTHING)
    evidence = users * (lift.log() - 1 + 1 / lift)  # Poisson, against the peers
    is_hashtag = term.str.starts_with("#")
    share = pl.col("share")
    may_name = term.str.strip_prefix("#").is_first_distinct() & (share >= _NAMING_SHARE)
    may_stay = share >= _LASTING * _NAMING_SHARE
    may_stay &= score >= _LASTING * score.filter(may_name).head(NAME_PARTS).min().fill_null(0)
    return (
        _shared_terms(uses, labels, peers)
        .with_columns(lift=users / pl.col("speakers") / peers_using)
        .filter(lift >= _MIN_LIFT, evidence >= _MIN_EVIDENCE)
        .with_columns(term=pl.lit(uses.terms).gather(term))
        .filter(~term.is_in(FILLER))
        # A hashtag is a subject. A word may be mere usage, so the peers' rate is taken off it.
        .with_columns(score=pl.when(is_hashtag).then(voices).otherwise(voices * (1 - 1 / lift)))
        .sort("score", "term", descending=[True, False])
        .group_by("label")
        .agg(
            terms=term.filter(~is_hashtag).head(_LISTED),
            hashtags=term.filter(is_hashtag).head(_LISTED),
            best=term.filter(may_name).head(NAME_PARTS),
            fitting=term.filter(may_stay),
        )
    )


def _shared_terms(uses: TermUses, labels: Int32s, peers: Int32s) -> pl.DataFrame:
    """For each term that several in a group use: its users there and among the group's peers.

    `speakers` and `other_speakers` count those who use any term.
    """
    used = uses.voices.sign()
    in_groups = _by_label(used, labels)
    in_groups.data *= in_groups.data > 1
    in_groups.eliminate_zeros()
    shared, parents = in_groups.tocoo(), parents_of(labels, peers)
    everywhere = _entries(_by_label(used, peers), parents[shared.row], shared.col)
    voices = _entries(_by_label(uses.voices, labels), shared.row, shared.col)
    speaking = uses.whole_voices > 0
    speakers = totals(labels, speaking)
    return pl.DataFrame(
        {
            "label": shared.row.astype(np.int32),
            "term": shared.col,
            "users": shared.data,
            "voices": voices,
            "share": voices / totals(labels, uses.whole_voices.astype(np.float64))[shared.row],
            "elsewhere": everywhere - shared.data,
            "speakers": speakers[shared.row],
            "other_speakers": (totals(peers, speaking)[parents] - speakers)[shared.row],
        }
    )


def _by_label(values: _Weights, labels: Int32s) -> _Weights:
    """[label, term] -> the sum over its members."""
    starts, members = grouped(labels)
    shape = len(starts) - 1, len(labels)
    membership = csr_array((np.ones(len(members), np.float32), members, starts), shape)
    return cast(_Weights, membership @ values)


def _entries(sums: _Weights, rows: Int32s, columns: Int32s) -> Float32s:
    """Entries that are all stored. SciPy's own indexing would scan a whole row for each."""
    sums.sort_indices()
    width, lines = sums.shape[1], np.arange(sums.shape[0], dtype=np.int64)
    places = np.repeat(lines * width, np.diff(sums.indptr)) + sums.indices
    found: Float32s = sums.data[places.searchsorted(lines[rows] * width + columns)]
    return found
