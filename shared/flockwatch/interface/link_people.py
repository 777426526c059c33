"""Which profiles are one person, and their topics."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from flockwatch.analyses.people.decisions import SUBJECT, decision_field
from flockwatch.analyses.people.roster import roster
from flockwatch.core.errors import InputError
from flockwatch.core.settings import Settings
from flockwatch.interface.arguments import Folder, source_of
from flockwatch.model.graph.graph import Graph
from flockwatch.model.notes import Notes
from flockwatch.model.snapshot.lookup import find_account
from flockwatch.pipeline.build import build_snapshot
from flockwatch.pipeline.inputs import Given, Inputs
from flockwatch.queries.people import People

# A network and a handle or id, twice.
Pair = tuple[tuple[str, str], tuple[str, str]]


def link_people(
    source: Given = None,
    *,
    clusters: int | None = None,
    force: Iterable[Pair] = (),
    forbid: Iterable[Pair] = (),
    data: Folder = None,
    url: str | None = None,
    snapshot: int | None = None,
    **options: Any,
) -> People:
    """Link profiles into people, and group those into topics: `clusters` of them, if given.

    `source`, `data`, `url`, `snapshot` and the `options` are as in `analyze`.
    """
    asked = source_of(source, data, url, snapshot, options)
    if clusters is not None:
        asked = replace(asked, chosen={**asked.chosen, "topics": clusters})
    decided = {"force": list(force), "forbid": list(forbid)}
    if any(decided.values()) and not isinstance(asked.given, Inputs):
        raise InputError(
            "a snapshot's people are fixed: give the files to force or forbid a link, "
            "or tell a running instance through /v1/people/decisions"
        )
    return People(asked.open(["topics"], adapt=partial(_adapted, decided)).snapshot)


def _adapted(
    decided: dict[str, list[Pair]], graph: Graph, settings: Settings
) -> tuple[Settings, Notes]:
    """Without any profile, authors stand in. Decisions become notes, as in a running instance."""
    people = roster(graph, from_posts=False)["row"]
    if people.is_empty():
        settings = replace(settings, people_from_posts=True)
    if not any(decided.values()):
        return settings, {}
    names = build_snapshot(graph, settings, only=[])
    notes = {}
    for decision, pairs in decided.items():
        for pair in pairs:
            rows = [find_account(names, str(account), network) for network, account in pair]
            profiled = [settings.people_from_posts or row in people for row in rows]
            notes[decision_field(graph.accounts[rows], profiled)] = decision
    return settings, {SUBJECT: notes}
