"""People: the profiles of one person on several networks."""

import hashlib

import numpy as np
import polars as pl

from flockwatch.analyses.people.decisions import decided_pairs
from flockwatch.analyses.people.places import EDITION, resolve_changed
from flockwatch.analyses.people.roster import roster
from flockwatch.analyses.people.tables import DESCRIPTION, EVIDENCE, LEVELS, network_priority
from flockwatch.core.arrays import Int64s
from flockwatch.core.continuity import lasting_ids
from flockwatch.core.keys import mixed_key, text_key
from flockwatch.model.snapshot.tables import OWNER, Table
from flockwatch.pipeline.part import Job, Output, part
from flockwatch.pipeline.previous import by_account

_TABLES = {
    # By row. Among a person's profiles, the lowest `priority` fills each field first.
    "profiles": Table(
        {
            "row": OWNER,
            "person": pl.Int64,
            "priority": pl.UInt32,
            **dict.fromkeys([*DESCRIPTION, *LEVELS], pl.String),
        },
        export="people",
        group="person",
        in_results=False,
    ),
    "profile_links": Table(
        {
            "row": OWNER,
            "other_row": OWNER,
            "score": pl.Float64,
            "forced": pl.Boolean,
            **dict.fromkeys(["handle_similarity", "name_similarity", *EVIDENCE], pl.Float32),
        }
    ),
    # One line: a digest of what was linked, the first id that no person has had, and the edition
    # of the places.
    "people_state": Table(
        {"digest": pl.String, "next_id": pl.Int64, "edition": pl.Int64}, private=True
    ),
}


@part(version=4, columns={"person": pl.Int64}, tables=_TABLES, summary=["people"])
def compute(job: Job) -> Output:
    """Links are reused while no profile, decision or setting has changed."""
    profiles, state = _profiles(job), job.previous.state("people_state")
    digest, next_id = "", state.get("next_id", 0)
    if profiles.is_empty():
        profiles, links = _TABLES["profiles"].empty(), _TABLES["profile_links"].empty()
    else:
        before = job.previous.lines("profiles", profiles["row"])
        resolved = before if state.get("edition") == EDITION else before.clear(before.height)
        profiles = profiles.hstack(resolve_changed(profiles["location"], resolved))
        persons = before["person"].fill_null(-1).to_numpy()
        decisions = decided_pairs(job.notes, profiles["key"].to_numpy())
        digest = _digest(job, profiles, decisions)
        if digest == state.get("digest"):
            links = job.previous.table("profile_links")
        else:
            groups, links = _linked(job, profiles, decisions)
            persons, next_id = lasting_ids(groups, persons, next_id)
        priority = network_priority(job.settings.network_priority)
        profiles = profiles.with_columns(person=persons, priority=priority)
    tables = {
        "profiles": profiles,
        "profile_links": links,
        "people_state": pl.DataFrame({"digest": digest, "next_id": next_id, "edition": EDITION}),
    }
    person = by_account(profiles, job.graph.size, "person")
    return Output(person, tables, {"people": profiles["person"].n_unique()})


def _profiles(job: Job) -> pl.DataFrame:
    """The accounts that count as people, by row."""
    profiles = roster(job.graph, job.settings.people_from_posts)
    accounts = job.graph.accounts.select("key", "network", "account")[profiles["row"]]
    return profiles.hstack(accounts).with_columns(handle=pl.coalesce("handle", "account"))


def _digest(job: Job, profiles: pl.DataFrame, decisions: object) -> str:
    texts = text_key(pl.col("handle", "name", *DESCRIPTION)).fill_null(0)
    content = int(mixed_key(*profiles.select("key", texts)).sum())
    settings = job.settings.link_threshold, job.settings.link_within_networks
    inputs = content, decisions, settings, EDITION
    return hashlib.sha256(repr(inputs).encode()).hexdigest()


def _linked(
    job: Job, profiles: pl.DataFrame, decisions: dict[str, list[tuple[int, int]]]
) -> tuple[Int64s, pl.DataFrame]:
    """Each profile's group, and the links. The linker is imported only if it has work to do."""
    linkable = job.settings.link_within_networks or profiles["network"].n_unique() > 1
    if not linkable and not decisions["force"]:
        return np.arange(profiles.height), _TABLES["profile_links"].empty()
    from flockwatch.analyses.people.linking import link

    linked = link(profiles, job.settings, decisions["force"], decisions["forbid"])
    a, b = (profiles["row"].gather(linked.links[end]) for end in "ab")
    return linked.groups, linked.links.with_columns(row=a, other_row=b)
