"""Keeps topics current at a cost that follows what has changed.

Only new writing is cleaned. The model is fitted on a sample. Among many people it is then kept, and
places only those who have changed, until the changes add up to half of all profiles.
"""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import polars as pl

from flockwatch.analyses.people.sample import core, drawn, fitted
from flockwatch.analyses.people.skills import skills_of, writing_digests
from flockwatch.analyses.people.tables import LEVELS, merged, place_name
from flockwatch.core.continuity import lasting_ids
from flockwatch.core.keys import mixed_key, text_key
from flockwatch.core.settings.people import PeopleSettings

if TYPE_CHECKING:
    from flockwatch.analyses.people.topics import TopicClustering

# Up to this many profiles, a rough limit, any change fits the model anew, so that topics depend on
# the events alone. Among more, placing everybody again would take too long for every snapshot.
ALWAYS_REFITTED_UP_TO = 20_000
_METHOD = 3  # rises when a sample yields another model, so that the stored one is not taken for it
_SETTINGS = ("topics", "topic_min_k", "topic_max_k", "topic_voting", "place_weight")
TOPIC_SCHEMA = pl.Schema({"topic": pl.Int64(), "cluster": pl.Int64(), "terms": pl.List(pl.String)})


class TopicTables(NamedTuple):
    """All that one update leaves for the next."""

    skills: pl.DataFrame  # for each profile: skills, written, basis, topic and confidence
    topics: pl.DataFrame  # of TOPIC_SCHEMA
    sample: pl.DataFrame  # the profiles that the model was fitted on, as they then were
    state: dict[str, Any]  # recipe, digest, sampled, changes, next_id and k; empty at first


def update_topics(
    profiles: pl.DataFrame, texts: pl.DataFrame, previous: TopicTables, settings: PeopleSettings
) -> TopicTables:
    """Everybody's topic. Topics keep their ids where they can.

    `profiles` has row, key, person, priority, LEVELS and the fields that people write. `texts` has
    the row and text of each post. `previous.skills` has a line for each of `profiles`, with nulls
    for a new one.
    """
    before, topics, sample, old = previous
    profiles = _with_skills(profiles, texts, before).hstack(before.select("topic", "confidence"))
    changed = profiles["basis"].ne_missing(before["basis"])
    state: dict[str, Any] = {
        "recipe": repr([_METHOD, *(getattr(settings, name) for name in _SETTINGS)]),
        "digest": int(profiles["basis"].to_numpy().sum()),
        "changes": old.get("changes", 0) + changed.sum(),
        "next_id": old.get("next_id", 0),
        "k": old.get("k"),
    }
    intact = (state["recipe"], sample.height) == (old.get("recipe"), old.get("sampled"))
    if not intact or state["digest"] != old["digest"]:
        many = profiles.height > ALWAYS_REFITTED_UP_TO
        if intact and many and topics.height and 2 * state["changes"] < profiles.height:
            people = core(merged(sample, "draw"), settings)
            model = fitted(people, replace(settings, topics=state["k"]))
            clusters = _assigned(model, profiles.filter(changed))
        else:
            sample, state["changes"] = drawn(profiles, settings), 0
            clusters, topics, state["next_id"], state["k"] = _refit(
                profiles, sample, settings, state["next_id"]
            )
        found = clusters.join(topics.select("cluster", "topic"), "cluster", "left")
        profiles = profiles.update(found.drop("cluster"), on="person", include_nulls=True)
    state["sampled"] = sample.height
    return TopicTables(profiles, topics, sample, state)


def _with_skills(profiles: pl.DataFrame, texts: pl.DataFrame, before: pl.DataFrame) -> pl.DataFrame:
    """The profiles with skills, written, basis, and their person's lowest key as `draw`."""
    written = pl.Series(writing_digests(profiles, texts))
    new = written.ne_missing(before["written"]).arg_true()
    skills = before["skills"].clone().scatter(new, skills_of(profiles[new], texts))
    keys = profiles["key"]
    places = profiles.select(text_key(place_name()).fill_null(0), "priority")
    own = pl.Series(mixed_key(keys, written, *places))
    return profiles.select(
        "row", "person", "priority", *LEVELS, skills=skills, written=written, basis=own, draw=keys
    ).with_columns(
        pl.col("basis").bitwise_xor().over("person"), pl.col("draw").min().over("person")
    )


def _assigned(model: TopicClustering, profiles: pl.DataFrame) -> pl.DataFrame:
    """person, cluster and confidence; the last two are null for a person in no topic."""
    people = merged(profiles)
    clusters, agreement = model.assign(people)
    found = people.select("person", cluster=clusters, confidence=agreement)
    return found.select("person", pl.when(pl.col("cluster") >= 0).then(pl.exclude("person")))


def _refit(
    profiles: pl.DataFrame, sample: pl.DataFrame, settings: PeopleSettings, next_id: int
) -> tuple[pl.DataFrame, pl.DataFrame, int, int]:
    """Everybody's cluster, the topics, the next free id, and the model's k."""
    if sample.is_empty():
        nobody = profiles.select("person", cluster=pl.lit(None, pl.Int64), confidence=None)
        return nobody.unique("person"), TOPIC_SCHEMA.to_frame(), next_id, 0
    people = core(merged(sample, "draw", "topic"), settings).sort("draw")
    model = fitted(people, settings)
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
    return _assigned(model, profiles), topics.sort("rank"), next_id, model.k
