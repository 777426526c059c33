"""Topics: people grouped by skill and place."""

import polars as pl

from flockwatch.analyses.people.tables import LEVELS
from flockwatch.analyses.people.topic_updates import TOPIC_SCHEMA, TopicTables, update_topics
from flockwatch.model.snapshot.tables import OWNER, Table
from flockwatch.pipeline.part import Job, Output, part
from flockwatch.pipeline.previous import by_account

_TABLES = {
    # Line for line with `profiles`.
    "skills": Table(
        {
            "row": OWNER,
            "skills": pl.String,
            "written": pl.UInt64,  # a digest of the account's texts
            "basis": pl.UInt64,  # a digest of all that its person's topic rests on
            "topic": pl.Int64,
            "confidence": pl.Float64,
        },
        from_posts=("skills", "written"),
    ),
    # By falling size at the last fit; `cluster` is the topic's number in the model.
    "topics": Table(
        dict(TOPIC_SCHEMA),
        export="topics",
        group="topic",
        in_results=False,
    ),
    # The profiles that the model was fitted on, as they then were: they yield the model again.
    "topic_sample": Table(
        {
            "row": OWNER,
            "person": pl.Int64,
            "priority": pl.UInt32,
            **dict.fromkeys([*LEVELS, "skills"], pl.String),
            "draw": pl.UInt64,
        },
        from_posts=("skills",),
        private=True,
    ),
    # One line: digests of the settings and of all bases, the lines of the sample, the changes since
    # it was drawn, the first id that no topic has had, and the model's k.
    "topics_state": Table(
        {
            "recipe": pl.String,
            "digest": pl.UInt64,
            **dict.fromkeys(["sampled", "changes", "next_id", "k"], pl.Int64),
        },
        private=True,
    ),
}


@part(version=3, needs=["people"], columns={"topic": pl.Int64}, tables=_TABLES, summary=["topics"])
def compute(job: Job) -> Output:
    """Nothing is computed for a graph without people."""
    profiles = job.output_of("people").tables["profiles"]
    tables = {name: table.empty() for name, table in _TABLES.items()}
    if profiles.height:
        tables = _updated(job, profiles)
    topic = by_account(tables["skills"], job.graph.size, "topic")
    return Output(topic, tables, {"topics": tables["topics"].height})


def _updated(job: Job, profiles: pl.DataFrame) -> dict[str, pl.DataFrame]:
    previous, graph = job.previous, job.graph
    before = TopicTables(
        previous.lines("skills", profiles["row"]),
        previous.table("topics"),
        previous.table("topic_sample"),
        previous.state("topics_state"),
    )
    profiles = profiles.with_columns(key=graph.accounts["key"].gather(profiles["row"])).join(
        graph.profiles.select("row", "posts"), "row", "left", maintain_order="left"
    )
    skills, topics, sample, state = update_topics(profiles, graph.texts, before, job.settings)
    one_line = pl.DataFrame(state, schema_overrides={"digest": pl.UInt64})
    return {"skills": skills, "topics": topics, "topic_sample": sample, "topics_state": one_line}
