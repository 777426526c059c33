"""Keeps topics current at a cost that follows what has changed.

Only new writing is cleaned. The model is fitted on a sample. Among many people it is then kept, and
places only those who have changed, until the changes add up to half of all profiles.
"""

from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl

from flockwatch.analyses.people.sample import drawn, fitted
from flockwatch.analyses.people.skills import skills_of, writing_digests
from flockwatch.analyses.people.tables import LEVELS, merged, place_name
from flockwatch.core.continuity import lasting_ids
from flockwatch.core.keys import mixed_key, text_key
from flockwatch.pipeline.part import Job

if TYPE_CHECKING:
    from flockwatch.analyses.people.topics import Topics

ALWAYS_REFITTED = 20_000  # profiles
_SETTINGS = ("topics", "topic_min_k", "topic_max_k", "topic_voting", "place_weight")


def topic_tables(job: Job, people: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """skills, topics, topic_sample and topics_state, for the table `profiles`."""
    before = job.previous.lines("skills", people["row"])
    profiles = _with_skills(job, people, before).hstack(before.select("topic", "confidence"))
    topics, sample = job.previous.table("topics"), job.previous.table("topic_sample")
    old = job.previous.state("topics_state")
    changed = profiles["basis"].ne_missing(before["basis"])
    state: dict[str, Any] = {
        "recipe": repr([getattr(job.settings, name) for name in _SETTINGS]),
        "digest": int(profiles["basis"].to_numpy().sum()),
        "changes": old.get("changes", 0) + changed.sum(),
        "next_id": old.get("next_id", 0),
    }
    intact = (state["recipe"], sample.height) == (old.get("recipe"), old.get("sampled"))
    if not intact or state["digest"] != old["digest"]:
        many = profiles.height > ALWAYS_REFITTED
        if intact and many and topics.height and 2 * state["changes"] < profiles.height:
            model = fitted(merged(sample, "draw"), job.settings)
            clusters = _placed(model, profiles.filter(changed))
        else:
            sample, state["changes"] = drawn(profiles, job.settings), 0
            clusters, topics, state["next_id"] = _refit(job, profiles, sample, state["next_id"])
        found = clusters.join(topics.select("cluster", "topic"), "cluster", "left")
        profiles = profiles.update(found.drop("cluster"), on="person", include_nulls=True)
    state["sampled"] = sample.height
    one_line = pl.DataFrame(state, schema_overrides={"digest": pl.UInt64})
    return {"skills": profiles, "topics": topics, "topic_sample": sample, "topics_state": one_line}


def _with_skills(job: Job, people: pl.DataFrame, before: pl.DataFrame) -> pl.DataFrame:
    """The profiles with skills, written, basis, and their person's lowest key as `draw`."""
    profiles = people.with_row_index("line")
    posts = job.graph.texts.join(profiles.select("row", "line"), "row", maintain_order="left")
    fields = job.graph.profiles.select("row", "posts")
    profiles = profiles.join(fields, "row", "left", maintain_order="left")
    written = pl.Series(writing_digests(profiles, posts))
    new = written.ne_missing(before["written"]).arg_true()
    skills = before["skills"].clone().scatter(new, skills_of(profiles[new], posts))
    keys = job.graph.accounts["key"].gather(profiles["row"])
    places = profiles.select(text_key(place_name()).fill_null(0), "priority")
    own = pl.Series(mixed_key(keys, written, *places))
    return profiles.select(
        "row", "person", "priority", *LEVELS, skills=skills, written=written, basis=own, draw=keys
    ).with_columns(
        pl.col("basis").bitwise_xor().over("person"), pl.col("draw").min().over("person")
    )


def _placed(model: "Topics", profiles: pl.DataFrame) -> pl.DataFrame:
    """person, cluster and confidence; the last two are null for a person in no topic."""
    people = merged(profiles)
    clusters, agreement = model.assign(people)
    found = people.select("person", cluster=clusters, confidence=agreement)
    return found.select("person", pl.when(pl.col("cluster") >= 0).then(pl.exclude("person")))


def _refit(
    job: Job, profiles: pl.DataFrame, sample: pl.DataFrame, next_id: int
) -> tuple[pl.DataFrame, pl.DataFrame, int]:
    """Everybody's cluster, the topics, and the next free id."""
    if sample.is_empty():
        nobody = profiles.select("person", cluster=pl.lit(None, pl.Int64), confidence=None)
        return nobody.unique("person"), job.previous.table("topics").clear(), next_id
    people = merged(sample, "draw", "topic").sort("draw")
    model = fitted(people, job.settings)
    clusters = model.assign(people)[0]
    terms = model.top_terms(people, clusters)
    placed = clusters >= 0
    by_size = np.argsort(-np.bincount(clusters[placed], minlength=model.size), kind="stable")
    ranks = np.argsort(by_size)[clusters[placed]]
    ids, next_id = lasting_ids(ranks, people["topic"].fill_null(-1).to_numpy()[placed], next_id)
    topics = pl.DataFrame({"rank": ranks, "topic": ids, "cluster": clusters[placed]}).unique()
    topics = topics.with_columns(
        terms=pl.Series(terms, dtype=pl.List(pl.String)).gather(topics["cluster"])
    )
    return _placed(model, profiles), topics.sort("rank"), next_id
