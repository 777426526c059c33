"""People: one person's profiles on several networks."""

from typing import Annotated, Literal

from fastapi import Path, Query
from pydantic import BaseModel, Field

from flockwatch.analyses.people.decisions import SUBJECT, decision_field
from flockwatch.model.snapshot.lookup import find_account
from flockwatch.queries.people import People, decisions_in, find_people
from flockwatch_services.api.answers import (
    AccountName,
    Answer,
    Page,
    accounts_as,
    page_of,
)
from flockwatch_services.api.parameters import (
    AccountQuery,
    Network,
    TheContext,
    ThePage,
    TheSnapshot,
)
from flockwatch_services.api.people_views import (
    Agreement,
    Labels,
    Named,
    Place,
    Skill,
    agreement,
    ask,
)
from flockwatch_services.api.router import strict_router

router = strict_router()
_NATS = "What it adds to the log odds."


class Person(BaseModel):
    """A merged profile."""

    person: int
    handle: str
    name: str | None
    location: str | None = Field(description="As it was typed.")
    bio: str | None
    interests: str | None
    links: str | None
    place: str | None
    city: str | None
    region: str | None
    country: str | None
    topic: int | None
    confidence: float | None = Field(description="The share of votes that agree with the topic.")
    mentions: int | None = Field(None, description="Of the skill that was asked for.")
    accounts: list[AccountName]


class Link(BaseModel):
    """Why two profiles are one person. A forced link may have no evidence."""

    network: str
    handle: str
    other_network: str
    other_handle: str
    score: float = Field(description="A probability.")
    forced: bool
    handle_similarity: float | None = Field(description="Jaro-Winkler.")
    name_similarity: float | None = Field(description="Jaro-Winkler.")
    prior: float | None = Field(description="The log odds before any evidence.")
    names: float | None = Field(description=_NATS)
    place: float | None = Field(description=_NATS)
    bio: float | None = Field(description=_NATS)
    links: float | None = Field(description=_NATS)


class PersonInFull(Person, Answer):
    """A merged profile with its evidence."""

    evidence: list[Link]


class Ruling(BaseModel):
    """`automatic` takes back an earlier decision."""

    accounts: list[Named] = Field(min_length=2, max_length=2)
    decision: Literal["force", "forbid", "automatic"]


class Decision(BaseModel):
    """A link that a user has forced or forbidden."""

    accounts: list[AccountName]
    decision: str


class Decided(Decision, Answer):
    """It takes effect in the next snapshot."""


@router.get("/people")
async def people(
    context: TheContext,
    snapshot: TheSnapshot,
    paging: ThePage,
    skill: Skill = None,
    place: Place = None,
    topic: Annotated[int | None, Query(ge=0, le=2**31)] = None,
    account: AccountQuery = None,
    network: Network = None,
    linked: Annotated[bool, Query(description="Only people with several profiles.")] = False,
) -> Page[Person]:
    """By id; with `skill`, those who name it most come first."""
    asked = skill, place, topic, account, network, linked

    def page(everybody: People) -> Page[Person]:
        found = find_people(snapshot, *asked)
        items = [Person(**line) for line in everybody.with_accounts(found[paging.slice])]
        return page_of(snapshot, paging, found.height, items)

    return await ask(context, snapshot, (asked, paging), page)


@router.get("/people/decisions")
async def decisions(context: TheContext, snapshot: TheSnapshot, paging: ThePage) -> Page[Decision]:
    """The forced and forbidden links between accounts of the snapshot."""
    known = decisions_in(snapshot, context.notes)
    items = [
        Decision(accounts=accounts_as(AccountName, snapshot, rows), decision=decision)
        for rows, decision in known[paging.slice]
    ]
    return page_of(snapshot, paging, len(known), items)


@router.put("/people/decisions")
async def decide(context: TheContext, ruling: Ruling) -> Decided:
    """Force or forbid a link between two profiles."""
    snapshot = context.latest
    rows = [find_account(snapshot, each.account, each.network) for each in ruling.accounts]
    field = decision_field(
        snapshot.accounts[rows], snapshot.accounts["person"].gather(rows).is_not_null()
    )
    await context.set_note(
        SUBJECT, field, None if ruling.decision == "automatic" else ruling.decision
    )
    accounts = accounts_as(AccountName, snapshot, rows)
    return Decided(snapshot=snapshot.info.id, accounts=accounts, decision=ruling.decision)


@router.post("/people/scores")
async def people_scores(context: TheContext, snapshot: TheSnapshot, labels: Labels) -> Agreement:
    """How well the links agree with labels that name each account's person."""
    return await agreement(context, snapshot, labels, "person")


@router.get("/people/{person:int}")
async def one_person(
    context: TheContext, snapshot: TheSnapshot, person: Annotated[int, Path(ge=0, le=2**62)]
) -> PersonInFull:
    """A merged profile, with the score and evidence of each link."""
    found = await ask(context, snapshot, person, lambda everybody: everybody.person(person))
    return PersonInFull(**found, snapshot=snapshot.info.id)
