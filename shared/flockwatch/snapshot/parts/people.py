"""People: the profiles of one person on several networks."""

import hashlib

import numpy as np
import polars as pl

from flockwatch.arrays import Int64s
from flockwatch.keys import KeyIndex, mixed_key, text_key
from flockwatch.people.continuity import lasting_ids
from flockwatch.people.decisions import decided
from flockwatch.people.earlier import account_column, earlier_lines, earlier_state, earlier_table
from flockwatch.people.tables import DESCRIPTION, LEVELS, SCHEMAS, empty, shaped
from flockwatch.snapshot.part import Job, Part

NEEDS: tuple[str, ...] = ()


def compute(job: Job) -> Part:
    """Links are reused while no profile, decision or setting has changed."""
    profiles, state = _profiles(job), earlier_state(job, "people_state")
    tables = empty("profiles", "profile_links")
    digest, next_id = "", state.get("next_id", 0)
    if profiles.height:
        before = earlier_lines(job, "profiles", profiles["row"])
        profiles = profiles.hstack(_places(profiles["location"], before))
        persons = before["person"].fill_null(-1).to_numpy()
        decisions = _decisions(job, profiles)
        digest = _digest(job, profiles, decisions)
        if digest == state.get("digest"):
            links = earlier_table(job, "profile_links")
        else:
            groups, links = _linked(job, profiles, decisions)
            persons, next_id = lasting_ids(groups, persons, next_id)
        profiles = profiles.with_columns(person=persons, priority=_priority(job))
        tables = shaped(profiles=profiles, profile_links=links)
    tables |= shaped(people_state=pl.DataFrame({"digest": digest, "next_id": next_id}))
    people = tables["profiles"]["person"].n_unique()
    return Part([account_column(job, tables["profiles"], "person")], tables, {"people": people})


def _profiles(job: Job) -> pl.DataFrame:
    """The accounts that count as people, by row."""
    profiles = job.graph.profiles
    if job.settings.people_from_posts:
        rows = pl.concat([profiles["row"], job.graph.texts["row"]]).unique().sort()
        profiles = rows.to_frame().join(profiles, "row", "left", maintain_order="left")
    accounts = job.graph.accounts.select("key", "network", "account")[profiles["row"]]
    return profiles.hstack(accounts).with_columns(handle=pl.coalesce("handle", "account"))


def _places(locations: pl.Series, before: pl.DataFrame) -> pl.DataFrame:
    """The gazetteer is loaded only for a new location."""
    same = locations.eq_missing(before["location"])
    places = before.select(pl.when(same).then(level).alias(level) for level in LEVELS)
    if (new := (~same & locations.is_not_null()).arg_true()).is_empty():
        return places
    from flockwatch.people.places import resolve

    found = resolve(locations.gather(new))
    return pl.DataFrame([places[level].scatter(new, found[level]) for level in LEVELS])


def _decisions(job: Job, profiles: pl.DataFrame) -> dict[str, list[tuple[int, int]]]:
    """The pairs of lines that users have decided on."""
    pairs: dict[str, list[tuple[int, int]]] = {"force": [], "forbid": []}
    if notes := list(decided(job.notes)):
        index = KeyIndex.of(profiles["key"].to_numpy())
        for key, other_key, decision in notes:
            a, b = index.find(np.array([key, other_key], np.uint64)).tolist()
            if min(a, b) >= 0:
                pairs[decision].append((min(a, b), max(a, b)))
    return {decision: sorted(lines) for decision, lines in pairs.items()}


def _digest(job: Job, profiles: pl.DataFrame, decisions: object) -> str:
    texts = text_key(pl.col("handle", "name", *DESCRIPTION)).fill_null(0)
    content = int(mixed_key(*profiles.select("key", texts)).sum())
    recipe = content, decisions, job.settings.link_threshold, job.settings.link_within_networks
    return hashlib.sha256(repr(recipe).encode()).hexdigest()


def _linked(
    job: Job, profiles: pl.DataFrame, decisions: dict[str, list[tuple[int, int]]]
) -> tuple[Int64s, pl.DataFrame]:
    """Each profile's group, and the links."""
    linkable = job.settings.link_within_networks or profiles["network"].n_unique() > 1
    if not linkable and not decisions["force"]:
        return np.arange(profiles.height), SCHEMAS["profile_links"].to_frame()
    from flockwatch.people.linking import link

    linked = link(profiles, job.settings, decisions["force"], decisions["forbid"])
    a, b = (profiles["row"].gather(linked.links[end]) for end in "ab")
    return linked.groups, linked.links.with_columns(row=a, other_row=b)


def _priority(job: Job) -> pl.Expr:
    """The networks that the setting names, then the others by name."""
    named = [name.strip().lower() for name in job.settings.network_priority.split(",")]
    first = list(dict.fromkeys(filter(None, named)))
    network = pl.col("network")
    others = network.unique().sort().search_sorted(network) + len(first)
    return network.replace_strict(first, range(len(first)), default=others, return_dtype=pl.UInt32)
