"""The terms of a text, in any script."""

import polars as pl

from flockwatch.core.text.breaking import HASHTAG, RUN, UNSPACED, with_spaces
from flockwatch.core.text.stopwords import stop_terms

EDITION = 2  # rises whenever the terms of a text change, so that stored skills are made anew

# With a scheme, with a path, or under a domain that is no technology's name (`asp.net`, `node.js`).
LINK = (
    r"(?:https?://|www\.)\S+"
    r"|[a-z0-9][a-z0-9.-]*\.(?:(?:com|org|gov|edu|social|co\.uk)(?-u:\b)(?:/\S*)?"
    r"|(?:co|ly|me|be|gl|gg|ee|io|it|tt|tv|in|app|dev)/\S+)"
)
_MENTION = r"[a-z0-9._+-]*@[\w@.-]*\w"  # also e-mail and Mastodon addresses
_ENTITY = r"&#?[a-z0-9]{2,6};"
_INVISIBLE = r"[\p{Cf}\x{FE00}-\x{FE0F}\x{20E3}]"
# English possessives, and the elided articles of French and Italian.
_CLITIC = r"'s(?-u:\b)|(?-u:\b)(?:[cdjlmnst]|qu|un|[dn]ell|[ds][au]ll|all)'"

_LETTER = rf"[\p{{L}}\p{{M}}\p{{Nd}}--[{UNSPACED}\p{{Hiragana}}\p{{Katakana}}ー]]"
_TERM = "|".join(
    [
        HASHTAG,
        r"\.net(?-u:\b)",
        RUN,
        r"[\p{Katakana}ー]+",
        r"(?:[a-z]+\+\+|[acfjq]#(?-u:\B))",
        r"[a-z0-9]+\.(?:js|net|io|py|ai)(?-u:\b)",
        rf"{_LETTER}+(?:'{_LETTER}+)?",
    ]
)
# The characters of a term: a rough limit, beyond which a run of letters is seldom a word.
_MAX_TERM_LENGTH = 40
# Programming languages, which people name as skills.
_ONE_LETTER_TERMS = ["c", "r"]


def folded(text: pl.Expr) -> pl.Expr:
    """Each text in compatibility form and lower case, without invisible characters."""
    lower = text.str.normalize("NFKC").str.to_lowercase().str.replace_all(_INVISIBLE, "")
    return lower.str.replace_many(["\u2019", "i\u0307"], ["'", "i"])


def terms(text: pl.Expr) -> pl.Expr:
    """The list of each text's terms, in order and with repeats; null for a null text.

    Links, mentions, numbers and stop words are dropped. A hashtag keeps its `#`.
    """
    words = folded(text).str.replace_all(f"{_MENTION}|{LINK}|{_ENTITY}|{_CLITIC}", " ")
    spaced = words.map_batches(with_spaces, pl.String, is_elementwise=True)
    term = pl.element()
    return spaced.str.extract_all(_TERM).list.filter(
        (term.str.len_chars().is_between(2, _MAX_TERM_LENGTH) | term.is_in(_ONE_LETTER_TERMS))
        & term.str.contains(r"\p{L}")
        & ~term.is_in(stop_terms())
    )
