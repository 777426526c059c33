"""Spaces between the words of scripts that are written without them, from ICU's dictionaries."""

import polars as pl
from icu4py.breakers import WordBreaker

HASHTAG = r"#\w+"
UNSPACED = r"\p{Han}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
# Hiragana go along, since they are the endings of Japanese words.
RUN = rf"[[{UNSPACED}]&&\p{{L}}][[{UNSPACED}\p{{Hiragana}}]&&[\p{{L}}\p{{M}}]]*"
# The compatibility form takes one Thai and one Lao vowel apart, which the dictionaries have whole.
_VOWELS = {"\u0e4d\u0e32": "\u0e33", "\u0ecd\u0eb2": "\u0eb3"}


def with_spaces(texts: pl.Series) -> pl.Series:
    """Hashtags stay whole."""
    rows = texts.str.contains(RUN).arg_true()
    if rows.is_empty():
        return texts
    whole = texts[rows].str.replace_many(_VOWELS | {"\0": " "})
    marked = whole.str.replace_all(rf"({HASHTAG})|({RUN})", "${1}\0${2}\0")
    return texts.clone().scatter(rows, [_broken(text) for text in marked])


def _broken(marked: str) -> str:
    parts = marked.split("\0")
    parts[1::2] = (" ".join(WordBreaker(run, "und")) for run in parts[1::2])
    return " ".join(parts)
