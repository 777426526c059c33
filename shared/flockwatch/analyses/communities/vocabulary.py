"""The terms and hashtags that set each group apart."""

import polars as pl

from flockwatch.core.arrays import Int32s
from flockwatch.core.keys import text_key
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


def term_uses(graph: Graph, labels: Int32s) -> pl.DataFrame:
    """Distinct lines of row and term, from the bios and an even sample of the texts."""
    texts = graph.texts
    if "bio" in graph.profiles.columns:
        texts = pl.concat([texts, graph.profiles.select("row", text="bio").drop_nulls()])
    texts = texts.with_columns(group=labels[texts["row"].to_numpy()]).filter(pl.col("group") >= 0)
    if texts.is_empty():
        return pl.DataFrame(schema={"row": pl.Int32, "term": pl.String})
    if texts.height > _MAX_TEXTS:
        quota = max(_MAX_TEXTS // texts["group"].n_unique(), _MIN_QUOTA)
        hashes = text_key(pl.col("text")) ^ graph.accounts["key"].gather(texts["row"])
        texts = texts.filter((hashes % pl.len().over("group")) < quota)
    uses = texts.select("row", term=terms(pl.col("text"))).explode("term")
    return uses.drop_nulls().unique()


def distinctive_terms(uses: pl.DataFrame, labels: Int32s, peers: Int32s) -> pl.DataFrame:
    """label, and its lists `terms`, `hashtags` and `best` (both together), most telling first.

    A group is set against the other accounts with the same label in `peers`. What counts is how
    many accounts use a term, not how often, so one loud account names nothing.
    """
    rows = uses["row"].to_numpy()
    uses = uses.with_columns(label=labels[rows], peers=peers[rows])
    speakers = (
        uses.group_by("label", "peers")
        .agg(speakers=pl.col("row").n_unique())
        .with_columns(other_speakers=pl.col("speakers").sum().over("peers") - pl.col("speakers"))
    )
    users, term = pl.col("users"), pl.col("term")
    elsewhere = users.sum().over("peers", "term") - users
    lift = users / pl.col("speakers") * (pl.col("other_speakers") + _SMOOTHING) / (elsewhere + 1)
    evidence = pl.col("score") - users * (1 - 1 / pl.col("lift"))  # Poisson, against the peers
    is_hashtag = term.str.starts_with("#")
    return (
        uses.group_by("label", "term")
        .agg(users=pl.len())
        .join(speakers, on="label")
        .with_columns(lift=lift, score=users * lift.log())
        .filter(users > 1, pl.col("lift") >= _MIN_LIFT, evidence >= _MIN_EVIDENCE)
        .sort("score", "term", descending=[True, False])
        .group_by("label")
        .agg(
            terms=term.filter(~is_hashtag).head(_LISTED),
            hashtags=term.filter(is_hashtag).head(_LISTED),
            best=term.filter(term.str.strip_prefix("#").is_first_distinct()).head(_CANDIDATES),
        )
    )
