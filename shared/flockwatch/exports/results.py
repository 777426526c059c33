"""The folder that `analyze` writes."""

from pathlib import Path

from flockwatch.exports.csv import write_csv
from flockwatch.exports.files import replacing, write_json
from flockwatch.exports.tables import accounts_table
from flockwatch.model.notes import Notes
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.queries.communities import readable_communities

FILES = ("accounts.csv", "communities.csv", "summary.json")


def write_results(snapshot: Snapshot, folder: Path, notes: Notes | None = None) -> None:
    """Write the `FILES`. No table is left half written."""
    accounts, communities, summary = map(folder.joinpath, FILES)
    with replacing(accounts) as file:
        write_csv(accounts_table(snapshot), file)
    with replacing(communities) as file:
        write_csv(readable_communities(snapshot, notes), file)
    info = snapshot.info
    content = {
        "events": info.events,
        "accounts": info.accounts,
        "links": info.links,
        "snapshot": info.id,
        "seconds": info.seconds,
        **info.summary,
    }
    write_json(content, summary)
