"""The fragments of handles and names, each weighed by its rarity."""

import polars as pl
from anyascii import anyascii

from flockwatch.analyses.people.rarity import rarity
from flockwatch.analyses.people.splitting import LETTER_COST, split_runs

# The characters of a handle or name that are read: a rough limit, as splitting is quadratic.
_MAX_NAME_LENGTH = 64
# Hosts in `name.bsky.social` and `name@server`, which say nothing of the person.
_HOST = r"(?i)\b@.*|\.(?:bsky\.social|com|org|net|dev|io|me)$"
# Numbers and keys that a platform gave out, and addresses in place of a name.
_OPAQUE = r"^(?:\d+|did:.*|UC[\w-]{22})$"
# What stands in for a name, without its spaces: any run of these words, and perhaps a number.
_STAND_INS = (
    "unknown|anonymous|deleted|removed|suspended|deactivated|banned|unavailable|invalid|private"
    "|hidden|redacted|former|guest|user|account|member|profile|handle|name"
    "|facebook|instagram|linkedin|twitter"
)
_PLACEHOLDER = rf"^(?:na|none|null|nan|noname|(?:{_STAND_INS})+\d*)$"
_PIECE = r"[A-Z]?[a-z]+|[A-Z]+|\d+"


def spellings(profiles: pl.DataFrame) -> pl.DataFrame:
    """`handle` and `name` in ASCII, with spaces between their visible pieces, in lower case."""
    handle = pl.col("handle").str.strip_chars().str.strip_chars_start("@")
    typed = profiles.select(handle.str.replace(_HOST, "").str.replace(_OPAQUE, ""), "name")
    return pl.DataFrame([_spelling(column) for column in typed])


def ideographs(name: pl.Expr) -> pl.Expr:
    """The Han characters of each name, many of which have the same spelling in ASCII."""
    return (
        name.fill_null("")
        .str.head(_MAX_NAME_LENGTH)
        .str.normalize("NFKC")
        .str.replace_all(r"\P{Han}", "")
    )


def fragments(spelt: pl.DataFrame) -> pl.DataFrame:
    """profile, fragment, whether it is in the `name` or only in the handle, and its `weight`."""
    fragment = pl.col("fragment")

    def pieces(field: str) -> pl.DataFrame:
        lists = spelt.select(fragment=pl.col(field).str.split(" ")).with_row_index("profile")
        counted = lists.with_columns(pieces=fragment.list.len(), name=field == "name")
        return counted.explode("fragment").filter(fragment != "")

    found = pl.concat([pieces("name"), pieces("handle")])
    is_word = fragment.str.contains("^[a-z]")
    # A piece that stands beside others is a word, unless it may be the stem in `johnsmith_92`.
    words_here = is_word.sum().over("profile", "name")
    words = found.filter(is_word & (words_here > 1))["fragment"]
    runs = found.filter(is_word)["fragment"].unique()
    splits = pl.DataFrame({"fragment": runs, "parts": split_runs(runs, words)})
    parts = pl.coalesce("parts", pl.concat_list(fragment))
    split = found.join(splits, on="fragment", how="left").select("profile", "name", fragment=parts)
    distinct = split.explode("fragment").group_by("profile", "fragment").agg(pl.col("name").any())
    weight = rarity("fragment", spelt.height)
    most = LETTER_COST * fragment.str.len_bytes()
    weighed = distinct.with_columns(weight=pl.min_horizontal(weight, most))
    return weighed.sort("profile", "fragment")


def _spelling(texts: pl.Series) -> pl.Series:
    cleaned = texts.fill_null("").str.head(_MAX_NAME_LENGTH).str.normalize("NFKC")
    cleaned = cleaned.str.replace_all("['\u2019]", "").str.replace_all(r"[^\p{L}\p{M}\d]+", " ")
    foreign = cleaned.str.contains(r"[^\x00-\x7F]").arg_true()
    latin = cleaned.scatter(foreign, [anyascii(text) for text in cleaned.gather(foreign)])
    # An initial or an acronym ends where the next word begins: "KClark" is "K Clark".
    parted = latin.str.replace_all(r"([A-Z])([A-Z][a-z])", "$1 $2")
    spaced = parted.str.extract_all(_PIECE).list.join(" ").str.to_lowercase()
    return spaced.set(spaced.str.replace_all(" ", "").str.contains(_PLACEHOLDER), "")
