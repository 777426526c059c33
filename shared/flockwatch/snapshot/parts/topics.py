"""Topics: people grouped by skill and place."""

from flockwatch.people.earlier import account_column
from flockwatch.people.tables import empty
from flockwatch.snapshot.part import Job, Part

NEEDS = ("people",)


def compute(job: Job) -> Part:
    """Nothing is imported or computed for a graph without people."""
    tables = empty("skills", "topics", "topic_sample", "topics_state")
    if job.tables["profiles"].height:
        from flockwatch.people.upkeep import topic_tables

        tables |= topic_tables(job)
    topics = account_column(job, tables["skills"], "topic")
    return Part([topics], tables, {"topics": tables["topics"].height})
