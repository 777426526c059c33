"""What the routes for people and topics share."""

from collections.abc import Callable, Hashable
from typing import Annotated

import msgspec
import polars as pl
from fastapi import Query
from pydantic import BaseModel, Field

from flockwatch.model.events.validate import MAX_ID_BYTES
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.queries.people import Grouping, People, people_of
from flockwatch_services.api.answers import Answer
from flockwatch_services.api.context import Context

# Rough limits on the work for one request: labels to score, and letters in a skill or place.
_MAX_LABELS = 100_000
MAX_QUESTION_LENGTH = 100

Skill = Annotated[
    str | None,
    Query(max_length=MAX_QUESTION_LENGTH, description="Such as c++ or machine learning."),
]
Place = Annotated[
    str | None, Query(max_length=MAX_QUESTION_LENGTH, description="A city, region or country.")
]


class Named(BaseModel):
    """An account, as a request names it."""

    account: str = Field(max_length=MAX_ID_BYTES, description="An id or handle.")
    network: str | None = Field(None, max_length=MAX_ID_BYTES)


class Label(Named):
    """The truth about one account."""

    label: str = Field(max_length=MAX_ID_BYTES)


class Labels(BaseModel):
    """The truth about some accounts."""

    labels: list[Label] = Field(min_length=1, max_length=_MAX_LABELS)


class Agreement(Answer):
    """All but `error_rate` count pairs of labelled profiles."""

    compared: int
    error_rate: float
    jaccard: float
    rand: float
    precision: float
    recall: float
    f1: float


async def ask[Result](
    context: Context, snapshot: Snapshot, key: Hashable, question: Callable[[People], Result]
) -> Result:
    """An answer from a snapshot's people, computed off the event loop."""
    return await context.work.on(snapshot, ("people", key), lambda: question(people_of(snapshot)))


async def agreement(context: Context, snapshot: Snapshot, given: Labels, of: Grouping) -> Agreement:
    """The scores of people or topics against labels."""

    def scored() -> Agreement:
        lines = [(each.account, each.network, each.label) for each in given.labels]
        schema = dict.fromkeys(["account", "network", "label"], pl.String)
        table = pl.DataFrame(lines, schema, orient="row")
        labels = table if table["network"].count() else table.drop("network")
        scores = people_of(snapshot).score(labels, of)
        return Agreement(snapshot=snapshot.info.id, **msgspec.structs.asdict(scores))

    return await context.analyses.once(scored)
