"""The folder that `analyze` writes."""

from pathlib import Path

from flockwatch.communities.readable import readable_communities
from flockwatch.exports.csv import write_csv
from flockwatch.exports.files import replacing, write_json
from flockwatch.exports.tables import accounts_table
from flockwatch.snapshot.snapshot import Snapshot
from flockwatch.store.notes import Notes


def write_results(snapshot: Snapshot, folder: Path, notes: Notes | None = None) -> None:
    """Write accounts.csv, communities.csv and summary.json. No table is left half written."""
    with replacing(folder / "accounts.csv") as file:
        write_csv(accounts_table(snapshot), file)
    with replacing(folder / "communities.csv") as file:
        write_csv(readable_communities(snapshot, notes), file)
    info = snapshot.info
    summary = {
        "events": info.events,
        "accounts": info.accounts,
        "links": info.links,
        "snapshot": info.id,
        "seconds": info.seconds,
        **info.summary,
    }
    write_json(summary, folder / "summary.json")
