"""The folder that `analyze` writes."""

from pathlib import Path

from flockwatch.exports.csv import write_csv
from flockwatch.exports.json import write_json
from flockwatch.model.snapshot.structure import communities_note
from flockwatch.pipeline.registry import declared_tables
from flockwatch.queries.communities import membership_counts
from flockwatch.queries.results import Results
from flockwatch.queries.tables import Extract, accounts_table, exported_tables

_SUMMARY = "summary.json"


def result_files() -> list[str]:
    """The names of the files that `write_results` may write."""
    return [*(f"{name}.csv" for name in _written(exported_tables())), _SUMMARY]


def write_results(results: Results, folder: Path) -> None:
    """A file for each table that is declared for it, and a summary, in a draft folder."""
    snapshot, whole = results.snapshot, Extract(results)
    for name in _written(exported_tables(snapshot)):
        table = accounts_table(snapshot) if name == "accounts" else whole.table(name)
        write_csv(table, folder / f"{name}.csv")
    info = snapshot.info
    content = {
        "events": info.events,
        "accounts": info.accounts,
        **membership_counts(snapshot),
        "links": info.links,
        "snapshot": info.id,
        "seconds": info.seconds,
        **info.summary,
        "communities_note": communities_note(info),
    }
    write_json(content, folder / _SUMMARY)


def _written(exported: dict[str, str]) -> list[str]:
    declared = declared_tables()
    return [name for name, stored in exported.items() if declared[stored].in_results]
