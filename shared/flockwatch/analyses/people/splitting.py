"""Word segmentation: splits `repjudychu` by the words seen in other names and handles."""

import numpy as np
import polars as pl

from flockwatch.core.arrays import Bools, Float64s, Int64s, Keys, kernel

# The letters of a word in the lexicon. Shorter words would match almost anywhere.
_MIN_WORD_LENGTH = 3
_MAX_WORD_LENGTH = 16
# What a first split leaves over joins the lexicon only from this many letters on.
_MIN_REMAINS_LENGTH = 5
# The unigram model's costs in nats for an unknown word: each letter has a chance of one in ten, and
# starting such a word one in 55.
LETTER_COST = 2.3
_UNKNOWN_COST = 4.0
# A start or an end counts as a word if this share of the runs, and this many of them, have it.
_AFFIX_SHARE = 0.005
_MIN_AFFIX_USES = 5
# A Bloom filter with one hash, the low 22 bits of a key, spares most unknown words the binary
# search. That halves the time of splitting.
_FILTER_MASK = (
    1 << 22
) - 1  # the bits of a key by which most unknown words are told without a search


def split_runs(runs: pl.Series, words: pl.Series) -> pl.Series:
    """The likeliest list of words in each run of ASCII letters (Viterbi, unigram model).

    `words` has one line for each use of a known word. So that handles without capitals or
    separators can be split, common starts and ends of the runs count as words too; what remains of
    `repchu` then splits what remains of `repjudychu`.
    """
    known = pl.concat([words.alias("word").value_counts(name="uses"), _affixes(runs)])
    total = len(words) + len(runs)
    parts = _split(runs, known, total, whole=True).to_frame("word").with_row_index().explode("word")
    remains = parts.join(known, "word", "anti")["word"].value_counts(name="uses")
    long_remains = remains.filter(pl.col("word").str.len_bytes() >= _MIN_REMAINS_LENGTH)
    finer = _split(remains["word"], pl.concat([known, long_remains]), total, whole=False)
    joined = parts.join(remains.with_columns(finer=finer), "word", "left", maintain_order="left")
    word = pl.coalesce(pl.col("finer").list.join(" "), "word")
    spaced = joined.with_columns(word=word).group_by("index", maintain_order=True)
    return spaced.agg(pl.col("word").str.join(" "))["word"].str.split(" ")


def _split(runs: pl.Series, uses: pl.DataFrame, total: int, *, whole: bool) -> pl.Series:
    """Without `whole`, a run is not taken for a known word, even if it is among the `uses`."""
    length = pl.col("word").str.len_bytes()
    lexicon = (
        uses.filter(length.is_between(_MIN_WORD_LENGTH, _MAX_WORD_LENGTH)).group_by("word").max()
    )
    keys = _word_keys(*_letters(lexicon["word"]))
    order = np.argsort(keys)
    costs = np.log(total / lexicon["uses"].to_numpy())
    letters, starts = _letters(runs)
    cuts = _cuts(letters, starts, keys[order], costs[order], whole)
    spaced = np.insert(letters, np.flatnonzero(cuts), ord(" ")).astype(np.uint8).tobytes().decode()
    return pl.Series([spaced]).str.split("\n").explode().head(len(runs)).str.split(" ")


def _affixes(runs: pl.Series) -> pl.DataFrame:
    """Common starts and ends of runs, beyond which the runs go many different ways."""
    least = max(_MIN_AFFIX_USES, _AFFIX_SHARE * len(runs))
    found = []
    for backwards in (False, True):
        rest = (runs.str.reverse() if backwards else runs).to_frame("run")
        for size in range(_MIN_WORD_LENGTH, _MAX_WORD_LENGTH):
            run, word = pl.col("run"), pl.col("word")
            rest = rest.filter(run.str.len_bytes() >= size + _MIN_WORD_LENGTH)
            rest = rest.with_columns(word=run.str.head(size)).filter(pl.len().over(word) >= least)
            ways = rest.group_by(word, run.str.slice(size, 1)).len()
            counts = ways.group_by(word).agg(uses=pl.col("len").sum(), most=pl.col("len").max())
            branching = counts.filter(2 * pl.col("most") < pl.col("uses"))
            found.append(branching.select(word.str.reverse() if backwards else word, "uses"))
    return pl.concat(found)


def _letters(texts: pl.Series) -> tuple[Int64s, Int64s]:
    """The bytes of all texts, each ended by a newline, and where each starts."""
    joined = (texts + "\n").str.join("").item().encode()
    sizes = texts.str.len_bytes().to_numpy() + 1
    starts = np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])
    return np.frombuffer(joined, np.uint8).astype(np.int64), starts


@kernel
def _extended(key: np.uint64, letter: int) -> np.uint64:
    """One step of FNV-1a."""
    return (key ^ np.uint64(letter)) * np.uint64(0x100000001B3)


@kernel
def _word_keys(letters: Int64s, starts: Int64s) -> Keys:
    keys = np.zeros(len(starts) - 1, np.uint64)
    for word in range(len(keys)):
        for at in range(starts[word], starts[word + 1] - 1):
            keys[word] = _extended(keys[word], letters[at])
    return keys


@kernel
def _cuts(letters: Int64s, starts: Int64s, keys: Keys, costs: Float64s, whole: bool) -> Bools:
    """Whether a word other than the first of its run begins at each letter."""
    cuts = np.zeros(len(letters), np.bool_)
    best = np.full(len(letters), np.inf)
    came_from = np.zeros(len(letters), np.int64)
    may_be_known = np.zeros(_FILTER_MASK + 1, np.bool_)
    for key in keys:
        may_be_known[key & np.uint64(_FILTER_MASK)] = True
    for run in range(len(starts) - 1):
        first, last = starts[run], starts[run + 1] - 1
        longest = min(_MAX_WORD_LENGTH, last - first - (not whole))
        best[first] = 0.0
        for start in range(first, last):
            key = np.uint64(0)
            for end in range(start + 1, last + 1):
                key = _extended(key, letters[end - 1])
                cost = _UNKNOWN_COST + LETTER_COST * (end - start)
                if (
                    _MIN_WORD_LENGTH <= end - start <= longest
                    and may_be_known[key & np.uint64(_FILTER_MASK)]
                ):
                    at = np.searchsorted(keys, key)
                    if at < len(keys) and keys[at] == key:
                        cost = min(cost, costs[at])
                if best[start] + cost < best[end]:
                    best[end] = best[start] + cost
                    came_from[end] = start
        while came_from[last] > first:
            last = came_from[last]
            cuts[last] = True
    return cuts
