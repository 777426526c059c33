"""`flockwatch people`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from flockwatch.errors import InputError
from flockwatch.settings import Settings
from flockwatch.settings.people import PeopleSettings
from flockwatch_services.cli.options import FOLDER, with_settings, with_sources

if TYPE_CHECKING:
    import polars as pl

    from flockwatch.interface.link_people import Pair
    from flockwatch.people.readable import Grouping, Level
    from flockwatch.sources import Sources

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_DECISION_COLUMNS = ["network", "handle", "other_network", "other_handle", "decision"]
_ON_REQUEST = ["matches.csv", "subtopics.csv", "scores.json"]


@click.command("people")
@click.option("--out", type=FOLDER, required=True, help="Folder for the results.")
@click.option("--clusters", type=int, help="The number of topics; the same as --topics.")
@click.option(
    "--decisions", type=_FILE, help=f"CSV of {', '.join(_DECISION_COLUMNS)} (force or forbid)."
)
@click.option("--skill", help="List the people with this skill, and their sub-topics.")
@click.option("--place", help="List the people in this place, and their sub-topics.")
@click.option("--count", "skills", metavar="SKILL", multiple=True, help="Count skills, not topics.")
@click.option(
    "--by",
    type=click.Choice(["city", "region", "country"]),
    default="city",
    show_default=True,
    help="The places in counts.csv.",
)
@click.option(
    "--labels", type=_FILE, help="CSV of handle, label and maybe network, to score against."
)
@click.option(
    "--labels-of",
    type=click.Choice(["topic", "person"]),
    default="topic",
    show_default=True,
    help="What the labels name.",
)
@with_sources()
@with_settings(PeopleSettings)
def command(
    sources: "Sources",
    settings: Settings,
    out: Path,
    clusters: int | None,
    decisions: Path | None,
    skill: str | None,
    place: str | None,
    skills: tuple[str, ...],
    by: "Level",
    labels: Path | None,
    labels_of: "Grouping",
) -> None:
    """Link profiles across networks, and group people by skill and place."""
    import msgspec

    from flockwatch.exports.csv import write_csv
    from flockwatch.interface.link_people import people_of_sources
    from flockwatch_services.cli.terminal import say

    if clusters is not None:
        settings = replace(settings, topics=clusters)
    pairs = _decided(decisions)
    labelled = _read(labels) if labels else None
    out.mkdir(parents=True, exist_ok=True)
    found = people_of_sources(sources, settings, pairs["force"], pairs["forbid"])
    if found.profiles.is_empty():
        raise InputError(
            "the input has no profiles and no posts with text. Give a table of network, handle and "
            "any of name, location, bio, interests, links and posts; for an edge list, use "
            "`flockwatch analyze`"
        )
    tables = {
        "people": found.profiles,
        "merged": found.people,
        "links": found.links,
        "topics": found.topics,
        "counts": found.counts(skills, by),
    }
    if skill is not None or place is not None:
        tables["matches"] = found.find(skill, place)
        tables["subtopics"] = found.subtopics(skill, place, settings.topics, settings)
    _remove_earlier(out, [*sources.given, decisions, labels])
    for name, table in tables.items():
        write_csv(table, out / f"{name}.csv")
    if labelled is not None:
        scores = found.score(labelled, labels_of)
        (out / "scores.json").write_bytes(msgspec.json.encode(scores))
        pairwise = f"Jaccard {scores.jaccard:.3f}, Rand {scores.rand:.3f}"
        say(f"Error rate {scores.error_rate:.3f}, {pairwise}")
    say(
        f"{found.profiles.height:,} profiles of {found.people.height:,} people "
        f"in {found.topics.height} topics: results are in {out}"
    )


def _remove_earlier(out: Path, inputs: list[Path | None]) -> None:
    """An earlier run's optional files would pass for this one's. An input is never removed."""
    given = {Path(path).resolve() for path in inputs if path}
    for name in _ON_REQUEST:
        if (out / name).resolve() not in given:
            (out / name).unlink(missing_ok=True)


def _read(path: Path) -> "pl.DataFrame":
    import polars as pl

    try:
        return pl.read_csv(path, infer_schema=False, glob=False)
    except pl.exceptions.PolarsError as error:
        raise InputError(f"{path} is no UTF-8 CSV file: {error}") from error


def _decided(path: Path | None) -> dict[str, list["Pair"]]:
    pairs: dict[str, list[Pair]] = {"force": [], "forbid": []}
    if path is None:
        return pairs
    table = _read(path)
    if not set(_DECISION_COLUMNS) <= set(table.columns):
        raise InputError(f"{path} needs the columns {', '.join(_DECISION_COLUMNS)}")
    for line, row in enumerate(table.select(_DECISION_COLUMNS).fill_null("").iter_rows(), 2):
        if row[4] not in pairs:
            raise InputError(
                f"{path}, line {line}: the decision is force or forbid, not '{row[4]}'"
            )
        pairs[row[4]].append((row[0:2], row[2:4]))
    return pairs
