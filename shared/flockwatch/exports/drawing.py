"""How an account is drawn in Gephi: as on the explorer's flat map."""

import math

import polars as pl

from flockwatch.analyses.layout.colours import NO_COMMUNITY
from flockwatch.queries.map import community_colours
from flockwatch.queries.tables import Extract

DRAWN = ("label", "r", "g", "b", "size", "x", "y")
# These are chosen for looks, in Gephi's units.
_SMALLEST, _LARGEST = 4.0, 40.0  # radius
_SPACING = 40.0  # the drawing's radius over the root of the number of accounts


def drawn_accounts(extract: Extract) -> pl.DataFrame:
    """The accounts with the columns `DRAWN`. Area grows with PageRank."""
    colours = community_colours(extract.snapshot)
    colour = pl.col("community").replace_strict(
        colours, default=NO_COMMUNITY, return_dtype=pl.String
    )
    channels = {
        name: colour.str.slice(1 + 2 * place, 2).str.to_integer(base=16).cast(pl.Int32)
        for place, name in enumerate("rgb")
    }
    x, y = (pl.col(name).cast(pl.Float64) - pl.col(name).mean() for name in ("x2", "y2"))
    radius = (x**2 + y**2).sqrt().quantile(0.9).clip(1e-9)
    scale = _SPACING * math.sqrt(extract.accounts.height) / radius
    share = pl.col("pagerank") / pl.col("pagerank").max()
    names = (pl.col(name).replace("", None) for name in ("handle", "name", "account"))
    return extract.accounts.with_columns(
        label=pl.coalesce(names),
        **channels,
        size=(_LARGEST * share.sqrt()).clip(_SMALLEST).round(2),
        x=(x * scale).round(2),
        y=(y * scale).round(2),
    ).drop("z", "x2", "y2")
