"""Topics: people grouped by skill and place."""

from typing import Annotated

from fastapi import Path, Query
from pydantic import BaseModel, Field

from flockwatch.core.settings.people import MAX_TOPICS
from flockwatch.queries.people import MAX_SKILLS, PlaceLevel, people_of
from flockwatch_services.api.answers import Answer, Page, table_page
from flockwatch_services.api.parameters import TheContext, ThePage, TheSnapshot
from flockwatch_services.api.people_views import (
    MAX_QUESTION_LENGTH,
    Agreement,
    Labels,
    Place,
    Skill,
    agreement,
    ask,
)
from flockwatch_services.api.router import strict_router

router = strict_router()
_Skill = Annotated[str, Field(max_length=MAX_QUESTION_LENGTH)]


class Topic(BaseModel):
    """Its members are at /people?topic=."""

    topic: int
    people: int
    confidence: float = Field(description="The mean of its people's.")
    terms: list[str]


class OneTopic(Topic, Answer):
    """One topic."""


class Count(BaseModel):
    """The people of one skill, or one topic, in one place."""

    skill: str | None = None
    topic: int | None = None
    place: str | None = Field(description="Null where it is unknown.")
    people: int


@router.get("/topics")
async def topics(
    context: TheContext,
    snapshot: TheSnapshot,
    paging: ThePage,
    skill: Skill = None,
    place: Place = None,
    clusters: Annotated[int | None, Query(ge=1, le=MAX_TOPICS)] = None,
) -> Page[Topic]:
    """The largest first. With a skill, a place or `clusters`: sub-topics, numbered from 0."""
    asked = skill, place, clusters
    if asked == (None, None, None):
        table = await ask(context, snapshot, "topics", lambda people: people.topics)
    else:
        table = await context.analyses.on(
            snapshot,
            ("subtopics", asked),
            lambda: people_of(snapshot).subtopics(*asked),
        )
    return table_page(Topic, snapshot, paging, table)


@router.get("/topics/counts")
async def counts(
    context: TheContext,
    snapshot: TheSnapshot,
    paging: ThePage,
    skill: Annotated[list[_Skill] | None, Query(max_length=MAX_SKILLS)] = None,
    by: PlaceLevel = "city",
    place: Place = None,
) -> Page[Count]:
    """People by skill and place, or by topic and place if no skill is given."""
    asked = tuple(skill or ()), by, place
    table = await ask(context, snapshot, ("counts", asked), lambda people: people.counts(*asked))
    return table_page(Count, snapshot, paging, table)


@router.post("/topics/scores")
async def topic_scores(context: TheContext, snapshot: TheSnapshot, labels: Labels) -> Agreement:
    """How well the topics agree with labels."""
    return await agreement(context, snapshot, labels, "topic")


@router.get("/topics/{topic:int}")
async def one_topic(
    context: TheContext, snapshot: TheSnapshot, topic: Annotated[int, Path(ge=0, le=2**31)]
) -> OneTopic:
    """A topic's size and terms."""
    found = await ask(context, snapshot, ("topic", topic), lambda people: people.topic(topic))
    return OneTopic(**found, snapshot=snapshot.info.id)
