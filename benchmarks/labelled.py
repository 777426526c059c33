"""Public graphs whose accounts have labels, and how well a result agrees with those."""

from pathlib import Path

import polars as pl
from sklearn.metrics import adjusted_mutual_info_score

from flockwatch.core.arrays import Int32s
from flockwatch.model.graph.graph import Graph
from flockwatch.pipeline.inputs import Inputs


def labelled(folder: Path) -> tuple[Graph, Int32s]:
    """A graph from events.csv, and each account's label from labels.csv, or -1."""
    graph = Inputs([folder / "events.csv"]).graph()
    labels = pl.read_csv(folder / "labels.csv", infer_schema=False)
    labels = labels.with_columns(
        pl.col("account").str.strip_chars(), pl.col("label").rank("dense").cast(pl.Int32)
    )
    known = graph.accounts.join(labels, on="account", how="left", maintain_order="left")
    return graph, known["label"].fill_null(-1).to_numpy()


def agreement(truth: Int32s, found: Int32s) -> float:
    """AMI over the labelled accounts; no group is one more label."""
    return float(adjusted_mutual_info_score(truth[truth >= 0], found[truth >= 0]))
