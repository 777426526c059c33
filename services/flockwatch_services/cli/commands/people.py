"""`flockwatch people`."""

from pathlib import Path

import click
lazy import polars as pl

from flockwatch.core.errors import InputError
from flockwatch.core.files import draft_folder
from flockwatch.core.settings.people import PeopleSettings
from flockwatch.core.text.wording import counted
from flockwatch_services.cli.options import FOLDER
from flockwatch_services.cli.outputs import is_input, refuse_overwriting
from flockwatch_services.cli.source import with_source
lazy from flockwatch.analyses.people.scores import Scores
lazy from flockwatch.exports.csv import write_csv
lazy from flockwatch.exports.json import write_json
lazy from flockwatch.interface.link_people import Pair, link_people
lazy from flockwatch.queries.people import Grouping, PlaceLevel
lazy from flockwatch.queries.source.source import Source
lazy from flockwatch.readers.side_tables import read_side_table
lazy from flockwatch_services.cli.terminal import say

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_DECISION_COLUMNS = ["network", "handle", "other_network", "other_handle", "decision"]
_ALWAYS = ["people.csv", "merged.csv", "links.csv", "topics.csv", "counts.csv"]
_MATCHES = ["matches.csv", "subtopics.csv"]  # with a skill or a place
_SCORES = "scores.json"  # with labels
_NO_PROFILES = (
    "the input has no profiles and no posts with text. Give a table of network, handle and any of "
    "name, location, bio, interests, links and posts; for an edge list, use `flockwatch analyze`"
)
_NO_PEOPLE = (
    "these results have no people: they hold no profile, and authors stand in for profiles only "
    "if `run` or `analyze` is given --people-from-posts"
)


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
@with_source(PeopleSettings)
def command(
    source: Source,
    out: Path,
    clusters: int | None,
    decisions: Path | None,
    skill: str | None,
    place: str | None,
    skills: tuple[str, ...],
    by: PlaceLevel,
    labels: Path | None,
    labels_of: Grouping,
) -> None:
    """Link profiles across networks, and group people by skill and place."""
    searched = skill is not None or place is not None
    inputs = [path for path in (*source.paths, decisions, labels) if path]
    names = _ALWAYS + _MATCHES * searched + [_SCORES] * bool(labels)
    refuse_overwriting(map(out.joinpath, names), inputs)
    pairs = _decided(decisions)
    labelled = read_side_table(labels, ["label"]) if labels else None
    # An earlier run's optional files are removed, or they would pass for this one's.
    obsolete = [name for name in (*_MATCHES, _SCORES) if not is_input(out / name, inputs)]
    with draft_folder(out, obsolete) as draft:
        found = link_people(source, clusters=clusters, force=pairs["force"], forbid=pairs["forbid"])
        if found.profiles.is_empty():
            raise InputError(_NO_PROFILES if source.given else _NO_PEOPLE)
        tables = [found.profiles, found.people, found.links, found.topics, found.counts(skills, by)]
        if searched:
            count = source.settings.topics if clusters is None else clusters
            tables += found.find(skill, place), found.subtopics(skill, place, count)
        scores = None if labelled is None else found.score(labelled, labels_of)
        _write(draft, tables, scores)
    if scores:
        pairwise = f"Jaccard {scores.jaccard:.3f}, Rand {scores.rand:.3f}"
        say(f"Error rate {scores.error_rate:.3f}, {pairwise}")
    if found.topics.is_empty():
        say("What these people wrote holds no groups that beat chance. --clusters K forces K.")
    people = counted(found.people.height, "person", "people")
    topics = counted(found.topics.height, "topic")
    say(
        f"{counted(found.profiles.height, 'profile')} of {people} in {topics}: results are in {out}"
    )


def _write(out: Path, tables: list[pl.DataFrame], scores: Scores | None) -> None:
    for name, table in zip(_ALWAYS + _MATCHES, tables, strict=False):
        write_csv(table, out / name)
    if scores:
        write_json(scores, out / _SCORES)


def _decided(path: Path | None) -> dict[str, list[Pair]]:
    pairs: dict[str, list[Pair]] = {"force": [], "forbid": []}
    if path is None:
        return pairs
    table = read_side_table(path, _DECISION_COLUMNS).select("line", *_DECISION_COLUMNS)
    for line, network, handle, other_network, other_handle, word in table.fill_null("").rows():
        if word.lower() not in pairs:
            raise InputError(f"{path}, line {line}: the decision is force or forbid, not '{word}'")
        pairs[word.lower()].append(((network, handle), (other_network, other_handle)))
    return pairs
