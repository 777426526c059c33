"""People and topics of some files, tables or a snapshot."""

from collections.abc import Iterable
from dataclasses import replace

from flockwatch.analyses.people.decisions import SUBJECT, decision_field
from flockwatch.core.errors import InputError
from flockwatch.core.settings import Settings
from flockwatch.model.graph.graph import Graph
from flockwatch.model.snapshot.lookup import find_account
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.pipeline.build import build_snapshot
from flockwatch.pipeline.inputs import Given, Inputs
from flockwatch.queries.people import People

# A network and a handle or id, twice.
Pair = tuple[tuple[str, str], tuple[str, str]]


def link_people(
    source: Given | Snapshot,
    *,
    clusters: int | None = None,
    force: Iterable[Pair] = (),
    forbid: Iterable[Pair] = (),
    **settings: object,
) -> People:
    """Link profiles into people, and group those into topics: `clusters` of them, if given."""
    if not isinstance(source, Snapshot):
        loaded = Settings.load(**{"topics": clusters} | settings)
        return people_of_sources(Inputs(source), loaded, force, forbid)
    if clusters or force or forbid or settings:
        raise InputError("a snapshot's people are fixed: give the files to change the settings")
    return People(source)


def people_of_sources(
    sources: Inputs, settings: Settings, force: Iterable[Pair], forbid: Iterable[Pair]
) -> People:
    """`link_people` with its arguments already gathered. Without any profile, authors stand in."""
    graph = sources.graph(settings)
    if graph.profiles.is_empty():
        settings = replace(settings, people_from_posts=True)
    notes = {SUBJECT: _notes(graph, settings, {"force": list(force), "forbid": list(forbid)})}
    return People(
        build_snapshot(graph, settings, notes=notes, only=["topics"], progress=sources.progress)
    )


def _notes(graph: Graph, settings: Settings, pairs: dict[str, list[Pair]]) -> dict[str, str]:
    if not any(pairs.values()):
        return {}
    names = build_snapshot(graph, settings, only=[])
    notes = {}
    for decision, decided in pairs.items():
        for pair in decided:
            rows = [find_account(names, str(account), network) for network, account in pair]
            profiled = [settings.people_from_posts or row in graph.profiles["row"] for row in rows]
            notes[decision_field(graph.accounts[rows], profiled)] = decision
    return notes
