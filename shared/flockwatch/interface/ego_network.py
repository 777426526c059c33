"""An ego network from some files, tables or a snapshot."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from flockwatch.core.settings import Settings
from flockwatch.core.settings.segments import Recipe, Relation
from flockwatch.exports.csv import write_csv
from flockwatch.exports.files import write_json
from flockwatch.exports.tables import with_ids
from flockwatch.model.snapshot.lookup import account_names, find_account, graph_of
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.pipeline.build import build_snapshot
from flockwatch.pipeline.inputs import Given, Inputs
from flockwatch.queries.ego import analyse_network
from flockwatch.readers.options import ReadOptions

FILES = ("ego.csv", "ego_links.csv", "elbow.csv", "ego.json")


@dataclass(frozen=True)
class Ego:
    """`EgoNetwork` with ids and names in place of rows."""

    accounts: pl.DataFrame
    links: pl.DataFrame
    elbow: pl.DataFrame
    summary: dict[str, Any]

    def write(self, folder: str | Path) -> None:
        """The files of `flockwatch ego`."""
        out = Path(folder)
        out.mkdir(parents=True, exist_ok=True)
        accounts, links, elbow, summary = (out / name for name in FILES)
        write_csv(self.accounts, accounts)
        write_csv(self.links, links)
        write_csv(self.elbow, elbow)
        write_json(self.summary, summary)


def ego_network(
    source: Given | Snapshot,
    account: str | None = None,
    *,
    network: str | None = None,
    clusters: int | None = None,
    min_followers: int = 0,
    relation: Relation | None = None,
    recipe: Recipe | None = None,
    type: str | None = None,
) -> Ego:
    """Rank, cluster and place those whom an account follows; without one, a whole small graph."""
    settings = Settings.load(relation=relation, recipe=recipe)
    if not isinstance(snapshot := source, Snapshot):
        sources = source if isinstance(source, Inputs) else Inputs(source, ReadOptions(type=type))
        snapshot = build_snapshot(sources.graph(), settings, only=[])
    row = None if account is None else find_account(snapshot, str(account), network)
    whole = analyse_network(graph_of(snapshot), row, clusters, settings.relation, settings.recipe)
    shown = whole.filtered(min_followers)
    names = account_names(snapshot, shown.accounts["row"]).drop("account")
    accounts = with_ids(snapshot, shown.accounts).hstack(names)
    return Ego(accounts, with_ids(snapshot, shown.links), shown.elbow, shown.summary)
