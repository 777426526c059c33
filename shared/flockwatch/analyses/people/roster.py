"""Which accounts count as people."""

import numpy as np
import polars as pl

from flockwatch.model.graph.graph import Graph


def roster(graph: Graph, from_posts: bool) -> pl.DataFrame:
    """Their lines of `graph.profiles`, by row; with `from_posts`, authors without one too.

    An account that other people's posts only name is talked about, and is no person.
    """
    profiles, authors = graph.profiles, graph.texts["row"]
    if len(authors) and profiles["only_named"].any():
        acted = np.any([np.diff(links.indptr) for links in graph.links.values()], axis=0)
        acted[authors.unique().to_numpy()] = True
        profiles = profiles.filter(~pl.col("only_named") | acted[profiles["row"].to_numpy()])
    if not from_posts:
        return profiles
    rows = pl.concat([profiles["row"], authors]).unique().sort()
    return rows.to_frame().join(profiles, "row", "left", maintain_order="left")
