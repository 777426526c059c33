"""What the map draws: a snapshot's top accounts, the links among them, and its communities."""

from typing import Any, Literal

import numpy as np
import polars as pl
import polars.selectors as cs

from flockwatch.analyses.ego import clusters
from flockwatch.analyses.layout.colours import NO_COMMUNITY, PALETTE
from flockwatch.core.arrays import Int32s
from flockwatch.core.sparse import binary
from flockwatch.model.notes import Notes
from flockwatch.model.snapshot.lookup import by_pagerank, community_rows, graph_of, rank_of
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.model.snapshot.structure import communities_note
from flockwatch.pipeline.parts.layout import DEEP, FLAT
from flockwatch.queries.communities import membership_counts, readable_communities

Coordinates = Literal["layout", "pca"]

DEFAULT_ACCOUNTS = 50_000  # a rough figure that a browser draws in about a second
MAX_PCA_ACCOUNTS = 1000  # a rough limit, since the components are computed for each request
_COLUMNS = ["account", "network", "handle", "name", "community", "subcommunity", "pagerank"]


def ranked_rows(snapshot: Snapshot, community: int | None, min_followers: int) -> Int32s:
    """The accounts of a community, or all, with that many followers; best-ranked first."""
    rows = by_pagerank(snapshot)
    if community is not None:
        rows = rows[np.sort(rank_of(snapshot)[community_rows(snapshot, community)]) - 1]
    if min_followers:
        rows = rows[snapshot.accounts["inlinks"].to_numpy()[rows] >= min_followers]
    return rows


def scene(
    snapshot: Snapshot, rows: Int32s, most_links: int, coordinates: Coordinates = "layout"
) -> dict[str, Any]:
    """Some accounts column by column, and an even sample of the links among them."""
    accounts = snapshot.accounts.select(*_COLUMNS, *DEEP, *FLAT, followers="inlinks")[rows]
    shares = None
    if coordinates == "pca":
        places, shares = _principal_places(snapshot, rows)
        accounts = accounts.with_columns(*places, x2=places["x"], y2=places["y"])
    links = _links_among(snapshot, rows)
    drawn = min(links.height, most_links)
    return {
        "snapshot": snapshot.info.id,
        "coordinates": coordinates,
        "explained_variance": shares,
        "accounts": columns_of(accounts),
        "total_links": links.height,
        "links": columns_of(links[np.arange(drawn) * links.height // max(drawn, 1)]),
    }


def legend(snapshot: Snapshot, notes: Notes) -> dict[str, Any]:
    """The colours, and each community's name, size, colour and ball, largest first."""
    named = readable_communities(snapshot, notes).select("community", "name", "size")
    places = snapshot.tables["community_places"]
    colour = pl.col("community").replace_strict(community_colours(snapshot), default=None)
    placed = named.join(places, "community", maintain_order="left").with_columns(colour=colour)
    return {
        "communities": rounded(placed).to_dicts(),
        "communities_note": communities_note(snapshot.info),
        **membership_counts(snapshot),
        "palette": PALETTE,
        "no_colour": NO_COMMUNITY,
    }


def community_colours(snapshot: Snapshot) -> dict[int, str]:
    """Each community's colour as #rrggbb. Accounts in none are drawn in `NO_COMMUNITY`."""
    places = snapshot.tables["community_places"].select("community", "colour")
    return {community: PALETTE[colour] for community, colour in places.iter_rows()}


def columns_of(table: pl.DataFrame) -> dict[str, list[Any]]:
    """A table as lists, `rounded`."""
    return rounded(table).to_dict(as_series=False)


def rounded(table: pl.DataFrame) -> pl.DataFrame:
    """With no more digits than a picture needs."""
    return table.with_columns(cs.float().cast(pl.Float64).round_sig_figs(5))


def _links_among(snapshot: Snapshot, rows: Int32s) -> pl.DataFrame:
    """source and target as places in `rows`, once for each linked pair."""
    places = np.full(snapshot.accounts.height, -1, np.int32)
    places[rows] = np.arange(len(rows))
    shown, links = places >= 0, snapshot.tables["links"]
    links = links[: links.height if len(rows) else 0].select("source_row", "target_row")
    for end in links.columns:
        links = links.filter(shown.take(links[end].to_numpy()))
    source, target = (places[column.to_numpy()] for column in links)
    return pl.DataFrame({"source": source, "target": target}).unique().sort(pl.all())


def _principal_places(snapshot: Snapshot, rows: Int32s) -> tuple[pl.DataFrame, list[float]]:
    """The principal components of who follows each account, as in an ego network."""
    points, _, shares = clusters.coordinates(
        binary(graph_of(snapshot).all_links[rows][:, rows].T.tocsr())
    )
    points /= np.abs(points).max(initial=1e-9)
    return pl.DataFrame(points, DEEP, orient="row"), shares.tolist()
