"""The folder that `analyze` writes."""

from pathlib import Path

from flockwatch.communities.readable import readable_communities
from flockwatch.exports.csv import write_csv
from flockwatch.exports.files import write_json
from flockwatch.exports.tables import accounts_table
from flockwatch.snapshot.snapshot import Snapshot
from flockwatch.store.notes import Notes


def write_results(snapshot: Snapshot, folder: Path, notes: Notes | None = None) -> None:
    """Write accounts.csv, communities.csv and summary.json."""
    folder.mkdir(parents=True, exist_ok=True)
    write_csv(accounts_table(snapshot), folder / "accounts.csv")
    write_csv(readable_communities(snapshot, notes), folder / "communities.csv")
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
