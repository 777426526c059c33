"""Log-entropy weights of terms, with near spellings counted together as in soft TF-IDF.

The latter is after Cohen, Ravikumar and Fienberg, "A Comparison of String Distance Metrics for
Name-Matching Tasks" (2003).
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from rapidfuzz.distance import OSA
from rapidfuzz.process import cpdist
from scipy.sparse import csr_array

from flockwatch.analyses.people.spelling import NEAR_SPELLING, jaro_winkler
from flockwatch.core.arrays import Float64s
from flockwatch.core.sparse import Matrix

# Rough limits on time and memory: the commonest terms, and spellings, that are kept.
_MAX_TERMS = 20_000
_MAX_VARIANTS = 60_000
# In a shorter word, one edit too often gives another word.
_MIN_VARIANT_LENGTH = 5
# A misspelling has at most a quarter of its term's users; a commoner one is taken for a word.
_RARER = 4


@dataclass(frozen=True)
class Vocabulary:
    """The terms that at least two people use."""

    terms: pl.Series
    # spelling, column (of its term) and similarity (Jaro-Winkler, to its term)
    spellings: pl.DataFrame
    # Of each term: 1 less the entropy of its uses over people, as a share of the most possible.
    # Unlike the inverse document frequency, it sees that a few use a term far more than the rest.
    specificity: Float64s

    @classmethod
    def of(cls, texts: pl.Series) -> Self:
        """From cleaned texts, whose terms are separated by spaces."""
        used = _uses(texts).group_by("line", "spelling").len("uses")
        counts = used["spelling"].value_counts(name="users")
        ranked = counts.sort(-pl.col("users").cast(pl.Int64), "spelling").head(_MAX_VARIANTS)
        spellings = _with_terms(ranked)
        uses = pl.col("uses")
        users = (
            used.join(spellings, "spelling")
            .group_by("line", "term")
            .agg(uses.sum())
            .group_by("term")
            .agg(users=pl.len(), entropy=uses.sort().entropy())  # sorted, to round the same
        )
        common = users.filter(pl.col("users") > 1).sort(-pl.col("users").cast(pl.Int64), "term")
        terms = common.head(_MAX_TERMS).with_row_index("column")
        specificity = 1 - terms["entropy"].to_numpy() / np.log(1 + len(texts))
        known = spellings.join(terms, "term").select("spelling", "column", "similarity")
        return cls(terms["term"], known.sort("spelling"), specificity)

    def weigh(self, texts: pl.Series) -> Matrix:
        """[text, term] -> log(1 + count) * specificity, in rows of length 1 or empty ones."""
        uses = _uses(texts).join(self.spellings, "spelling", maintain_order="left")
        where = uses["line"].to_numpy().astype(np.int32), uses["column"].to_numpy().astype(np.int32)
        counts = csr_array((uses["similarity"].to_numpy(), where), (len(texts), len(self.terms)))
        counts.data = np.log1p(counts.data) * self.specificity[counts.indices]
        lengths = np.sqrt((counts * counts).sum(axis=1))
        counts.data /= np.repeat(lengths, np.diff(counts.indptr))
        return counts


def _uses(texts: pl.Series) -> pl.DataFrame:
    lists = texts.str.split(" ").to_frame("spelling").with_row_index("line")
    return lists.explode("spelling").filter(pl.col("spelling") != "")


def _with_terms(ranked: pl.DataFrame) -> pl.DataFrame:
    """Each spelling with its term: itself, or a commoner spelling one edit away.

    Jaro-Winkler alone, as in Cohen et al. (2003), would join "conservation" to "conservative".
    """
    spelling, term = pl.col("spelling"), pl.col("term")
    words = ranked.with_row_index("rank").filter(
        spelling.str.len_chars() >= _MIN_VARIANT_LENGTH, ~spelling.str.contains(r"[\d+#]")
    )
    # Spellings one edit apart have a common form with at most one letter deleted from each.
    gap = pl.col("gap")
    forms = (
        words.with_columns(gap=pl.int_ranges(1, spelling.str.len_chars() + 1))
        .explode("gap")
        .select(
            "rank", "users", spelling, form=spelling.str.head(gap) + spelling.str.slice(gap + 1)
        )
    )
    pairs = forms.join(forms.filter(pl.col("users") > 1).rename({"spelling": "term"}), "form")
    bare = [side.str.replace_all(r"\.|s$", "") for side in (spelling, term)]
    rarer = _RARER * pl.col("users") <= pl.col("users_right")
    pairs = pairs.filter(pl.col("rank_right") < pl.col("rank"), rarer | (bare[0] == bare[1]))
    edits = cpdist(pairs["spelling"].to_list(), pairs["term"].to_list(), scorer=OSA.distance)
    similarity = jaro_winkler(pairs["spelling"], pairs["term"]).astype(np.float64)
    near = pairs.with_columns(similarity=similarity).filter(
        (edits == 1) & (similarity >= NEAR_SPELLING)
    )
    rooted = near.filter(~term.is_in(near["spelling"].implode()))
    best = rooted.sort("rank_right").unique("spelling", keep="first")
    return (
        ranked.select(spelling)
        .join(best, "spelling", "left")
        .select(spelling, term.fill_null(spelling), pl.col("similarity").fill_null(1))
    )
