"""A snapshot's people and topics as users read and question them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
import polars as pl

from flockwatch.analyses.people.decisions import decided
from flockwatch.analyses.people.sample import core, drawn, fitted
from flockwatch.analyses.people.scores import Scores, score
from flockwatch.analyses.people.skills import mentions
from flockwatch.analyses.people.tables import DESCRIPTION, LEVELS, merged, place_name
from flockwatch.core.arrays import Int32s
from flockwatch.core.errors import InputError, LimitError, NotFoundError
from flockwatch.core.settings.people import MAX_TOPICS, PeopleSettings
from flockwatch.model.events.accounts import folded
from flockwatch.model.notes import Notes
from flockwatch.model.snapshot.lookup import find_account, per_snapshot, row_index
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.queries.results import settings_of

PlaceLevel = Literal["city", "region", "country"]
Grouping = Literal["topic", "person"]
MAX_SKILLS = 20  # a rough limit: each takes a pass over every profile
_HIDDEN = ("skills", "draw")


class People:
    """Every table is a Polars data frame."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._tables = snapshot.tables  # not the snapshot, so that `per_snapshot` can keep this
        self._settings = settings_of(snapshot.info)

    @cached_property
    def profiles(self) -> pl.DataFrame:
        """network, handle, and the person, topic and place of each profile."""
        places = self.people.select("person", "place")
        placed = self._profiles.join(places, "person", maintain_order="left")
        return placed.select("network", "handle", "person", "topic", "place")

    @cached_property
    def people(self) -> pl.DataFrame:
        """The merged profile of each person, by id."""
        return self._people.drop(_HIDDEN)

    @cached_property
    def links(self) -> pl.DataFrame:
        """Each link within a person, with its score, and its evidence in nats."""
        names = self._profiles.select("row", "person", "network", "handle")
        others = names.drop("person").select(pl.all().name.prefix("other_"))
        ends = names.join(self._tables["profile_links"], "row").join(others, "other_row")
        first = [*names.columns[1:], *others.columns[1:]]
        return ends.sort("person", "row", "other_row").select(*first, pl.exclude(*first, "^.*row$"))

    @cached_property
    def topics(self) -> pl.DataFrame:
        """topic, people, their mean confidence, and terms; the largest first."""
        return _described(self.people, self._tables["topics"])

    def accounts_of(self, persons: Sequence[int]) -> pl.DataFrame:
        """person, network, account, handle and name of some people's profiles, by priority."""
        own = self._profiles.filter(pl.col("person").is_in(persons)).sort("priority", "row")
        return own.select("person", "network", "account", "handle", "name")

    def find(self, skill: str | None = None, place: str | None = None) -> pl.DataFrame:
        """Who in this place knows this skill: those who name it most come first."""
        return self._matching(skill, place).drop(_HIDDEN)

    def with_accounts(self, people: pl.DataFrame) -> list[dict[str, Any]]:
        """Some lines of `people`, each with the `accounts` of its profiles."""
        accounts = self.accounts_of(people["person"].to_list()).rows_by_key("person", named=True)
        return [line | {"accounts": accounts[line["person"]]} for line in people.to_dicts()]

    def person(self, person: int) -> dict[str, Any]:
        """One merged profile with its `accounts`, and its links as `evidence`."""
        if not (found := self.with_accounts(self.people.filter(person=person))):
            raise NotFoundError(f"no person {person}")
        return found[0] | {"evidence": self.links.filter(person=person).to_dicts()}

    def topic(self, topic: int) -> dict[str, Any]:
        """One line of `topics`."""
        if not (found := self.topics.filter(topic=topic).to_dicts()):
            raise NotFoundError(f"no topic {topic}")
        return found[0]

    def counts(
        self, skills: Sequence[str] = (), by: PlaceLevel = "city", place: str | None = None
    ) -> pl.DataFrame:
        """skill (or topic, if no skills are given), place and people. A null place is unknown."""
        if by not in LEVELS:
            raise InputError(f"places are counted by {', '.join(LEVELS)}, not by '{by}'")
        skills = [skills] if isinstance(skills, str) else skills
        if len(skills) > MAX_SKILLS:
            raise LimitError(f"at most {MAX_SKILLS} skills can be counted at once")
        name = pl.when(pl.col(by).is_not_null()).then(place_name(LEVELS[LEVELS.index(by) :]))
        people = self._matching(None, place).with_columns(place=name)
        lines = people.select("topic", "place").drop_nulls("topic")
        if skills:
            lines = pl.concat(
                people.filter(mentions(skill) > 0).select(skill=pl.lit(skill), place="place")
                for skill in dict.fromkeys(skills)
            )
        counted = lines.group_by(lines.columns).len("people")
        return counted.sort(-pl.col("people").cast(pl.Int64), *lines.columns, nulls_last=True)

    def subtopics(
        self,
        skill: str | None = None,
        place: str | None = None,
        clusters: int | None = None,
        settings: PeopleSettings | None = None,
    ) -> pl.DataFrame:
        """Like `topics`, but found anew among the people of one skill, one place or both."""
        if clusters is not None and not 1 <= clusters <= MAX_TOPICS:
            raise InputError(f"clusters must be from 1 to {MAX_TOPICS}, not {clusters}")
        settings = replace(settings or self._settings, topics=clusters)
        people = self._matching(skill, place)
        sample = core(drawn(people, settings), settings)
        if sample.is_empty():
            return self.topics.clear()
        model = fitted(sample, settings)
        terms = pl.Series(
            model.top_terms(sample, model.assign(sample)[0]), dtype=pl.List(pl.String)
        )
        topics, agreement = model.assign(people)
        found = _described(
            pl.DataFrame({"topic": topics, "confidence": agreement}),
            pl.DataFrame({"topic": np.arange(model.size), "terms": terms}),
        )
        return found.with_columns(topic=pl.int_range(pl.len()))

    def score(self, labels: pl.DataFrame, of: Grouping = "topic") -> Scores:
        """Against a table of `label`, `handle` or `account`, and optionally `network`."""
        table = pl.DataFrame(labels)
        name = next((name for name in ("account", "handle") if name in table.columns), None)
        if name is None or "label" not in table.columns:
            raise InputError("labels need the columns label, and handle or account")
        if of not in ("topic", "person"):
            raise InputError(f"labels can be of a topic or a person, not of '{of}'")
        keys = [name, "network"] if "network" in table.columns else [name]
        plain = folded(pl.col(keys).cast(pl.String).fill_null("").str.strip_chars())
        given = table.select(plain, "label").drop_nulls().unique()
        if given.select(keys).is_duplicated().any():
            raise InputError("an account has two different labels")
        found = self._profiles.select(plain, of).join(given, keys)
        if found.is_empty():
            raise InputError("none of the labelled accounts has a profile")
        return score(found[of], found["label"])

    @cached_property
    def _profiles(self) -> pl.DataFrame:
        skills = self._tables["skills"].select("row", "skills", "topic", "confidence")
        profiles = self._tables["profiles"].join(skills, "row", maintain_order="left")
        names = self._tables["accounts"].select("key", "network", "account", "handle", "name")
        named = profiles.hstack(names[profiles["row"]])
        return named.with_columns(handle=pl.coalesce("handle", "account"))

    @cached_property
    def _people(self) -> pl.DataFrame:
        fields = "handle", "name", *DESCRIPTION, "topic", "confidence"
        people = merged(self._profiles, *fields, profiles=pl.len(), draw=pl.col("key").min())
        return people.with_columns(place=place_name())

    def _matching(self, skill: str | None, place: str | None) -> pl.DataFrame:
        people = self._people if place is None else self._people.filter(_within(place))
        if skill is None:
            return people
        knowing = people.with_columns(mentions=mentions(skill)).filter(pl.col("mentions") > 0)
        return knowing.sort("mentions", descending=True, maintain_order=True)


people_of = per_snapshot(People)


def find_people(
    snapshot: Snapshot,
    skill: str | None = None,
    place: str | None = None,
    topic: int | None = None,
    account: str | None = None,
    network: str | None = None,
    linked: bool = False,
) -> pl.DataFrame:
    """`People.find`, narrowed to a topic, to an account's person, or to those `linked`."""
    wanted = [pl.col("profiles") > int(linked)]
    if topic is not None:
        wanted.append(pl.col("topic") == topic)
    if account is not None:
        own = snapshot.accounts["person"][find_account(snapshot, account, network)]
        wanted.append(pl.col("person").eq_missing(own))
    return people_of(snapshot).find(skill, place).filter(wanted)


def decisions_in(snapshot: Snapshot, notes: Notes) -> list[tuple[Int32s, str]]:
    """The two rows and the decision of each forced or forbidden link in the snapshot."""
    noted = list(decided(notes))
    keys = np.array([note[:2] for note in noted], np.uint64).ravel()
    pairs = row_index(snapshot).find(keys).reshape(-1, 2)
    return [(rows, note[2]) for rows, note in zip(pairs, noted, strict=True) if rows.min() >= 0]


def _within(place: str) -> pl.Expr:
    from flockwatch.analyses.people.places import resolve_query

    return pl.all_horizontal(pl.col(level) == name for level, name in resolve_query(place).items())


def _described(people: pl.DataFrame, topics: pl.DataFrame) -> pl.DataFrame:
    mean = pl.col("confidence").sort().mean()  # in a fixed order, so that it rounds the same
    sizes = people.group_by("topic").agg(people=pl.len(), confidence=mean)
    described = sizes.join(topics.select("topic", "terms"), "topic")
    rounded = described.with_columns(pl.col("confidence").round(4))
    return rounded.sort("people", "topic", descending=[True, False])
