"""The terms and hashtags that set each group apart."""

import polars as pl

from flockwatch.core.arrays import Int32s
from flockwatch.core.keys import text_key
from flockwatch.core.text.terms import terms
from flockwatch.model.graph.graph import Graph

_MOST_TEXTS = 200_000  # shared evenly among the communities
_LISTED = 10
_LEAST_LIFT = 1.5  # times the rate among the peers
_LEAST_EVIDENCE = 6.0  # nats, enough for chance to give few among thousands of terms
_CANDIDATES = 50
_SMOOTHING = 20  # imagined peers, one of whom uses every term


def term_uses(graph: Graph, labels: Int32s) -> pl.DataFrame:
    """Distinct lines of row and term, from the bios and an even sample of the texts."""
    texts = graph.texts
    if "bio" in graph.profiles.columns:
        texts = pl.concat([texts, graph.profiles.select("row", text="bio").drop_nulls()])
    texts = texts.with_columns(group=labels[texts["row"].to_numpy()]).filter(pl.col("group") >= 0)
    if texts.is_empty():
        return pl.DataFrame(schema={"row": pl.Int32, "term": pl.String})
    if texts.height > _MOST_TEXTS:
        quota = max(_MOST_TEXTS // texts["group"].n_unique(), 100)
        lot = text_key(pl.col("text")) ^ graph.accounts["key"].gather(texts["row"])
        texts = texts.filter((lot % pl.len().over("group")) < quota)
    uses = texts.select("row", term=terms(pl.col("text"))).explode("term")
    return uses.drop_nulls().unique()


def distinctive_terms(uses: pl.DataFrame, labels: Int32s, peers: Int32s) -> pl.DataFrame:
    """label, and its lists `terms`, `hashtags` and `best` (both together), most telling first.

    A group is set against the other accounts with the same label in `peers`. What counts is how
    many accounts use a term, not how often, so one loud account names nothing.
    """
    rows = uses["row"].to_numpy()
    uses = uses.with_columns(label=labels[rows], peers=peers[rows])
    voices = (
        uses.group_by("label", "peers")
        .agg(voices=pl.col("row").n_unique())
        .with_columns(other_voices=pl.col("voices").sum().over("peers") - pl.col("voices"))
    )
    users, term = pl.col("users"), pl.col("term")
    elsewhere = users.sum().over("peers", "term") - users
    lift = users / pl.col("voices") * (pl.col("other_voices") + _SMOOTHING) / (elsewhere + 1)
    evidence = pl.col("score") - users * (1 - 1 / pl.col("lift"))  # Poisson, against the peers
    is_hashtag = term.str.starts_with("#")
    return (
        uses.group_by("label", "term")
        .agg(users=pl.len())
        .join(voices, on="label")
        .with_columns(lift=lift, score=users * lift.log())
        .filter(users > 1, pl.col("lift") >= _LEAST_LIFT, evidence >= _LEAST_EVIDENCE)
        .sort("score", "term", descending=[True, False])
        .group_by("label")
        .agg(
            terms=term.filter(~is_hashtag).head(_LISTED),
            hashtags=term.filter(is_hashtag).head(_LISTED),
            best=term.filter(term.str.strip_prefix("#").is_first_distinct()).head(_CANDIDATES),
        )
    )
