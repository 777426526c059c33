"""How the accounts that someone follows are grouped."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from flockwatch.core.files import draft_files
from flockwatch.exports.csv import write_csv
from flockwatch.exports.json import write_json
from flockwatch.interface.arguments import Folder, source_of
from flockwatch.pipeline.inputs import Given
from flockwatch.queries.ego import ego_of
from flockwatch.queries.results import with_ids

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
        with draft_files(*map(Path(folder).joinpath, FILES)) as drafts:
            accounts, links, elbow, summary = drafts
            write_csv(self.accounts, accounts)
            write_csv(self.links, links)
            write_csv(self.elbow, elbow)
            write_json(self.summary, summary)


def ego_network(
    source: Given = None,
    account: str | None = None,
    *,
    network: str | None = None,
    clusters: int | None = None,
    min_followers: int = 0,
    owner: str | None = None,
    data: Folder = None,
    url: str | None = None,
    snapshot: int | None = None,
    **options: Any,
) -> Ego:
    """Rank, cluster and place those whom an account follows; without one, a whole small graph.

    `source`, `data`, `url`, `snapshot` and the `options` are as in `analyze`, except that `owner`
    says whose follow list a file is. Of the settings, `relation` and `recipe` apply.
    """
    asked = source_of(source, data, url, snapshot, options | {"owner": owner})
    found, settings = asked.open([], adjustable=["relation", "recipe"]).snapshot, asked.settings
    whose = None if account is None else str(account)
    whole = ego_of(found, whose, network, clusters, settings.relation, settings.recipe)
    shown = whole.filtered(min_followers)
    accounts = with_ids(found, shown.accounts.drop("account"))
    return Ego(accounts, with_ids(found, shown.links), shown.elbow, shown.summary)
