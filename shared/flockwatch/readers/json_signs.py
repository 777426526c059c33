"""Tells which tool wrote some JSON records, from their members' names and a few marks in them."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from itertools import islice
from typing import Protocol

from flockwatch.readers import (
    activitypub,
    atproto,
    bluesky_api,
    jetstream,
    mastodon,
    telegram,
    telethon,
)
from flockwatch.readers.records import members
from flockwatch.readers.rows import AddRecord, Rows
from flockwatch.readers.table import plain
from flockwatch.readers.twitter import graphql, snscrape, v1, v2, zeeschuimer

# The records whose members decide the format: a round number, so that a few odd ones do not.
RECORDS_TRIED = 50


class Surveyed(Protocol):
    """A reader that has seen all the records once."""

    def add_record(self, rows: Rows, text: bytes) -> None:
        """Add the events of one record."""


@dataclass(frozen=True)
class Format:
    """A format with neither `add` nor `survey` is our own events, decoded a batch at a time."""

    name: str
    # A record is of this format if it has all the members in one of these groups,
    signs: str
    add: AddRecord | None = None
    network: str | None = None
    # and its text matches each of these,
    marks: tuple[bytes, ...] = ()
    # and, if any are given, it has no members but these, by their plain names.
    only: str = ""
    # In place of `add`, for records that refer to each other.
    survey: Callable[[Iterable[bytes]], Surveyed] | None = None
    # The lists that hold the records, if a file is one document that may be of any size.
    list_name: str | None = None

    def fits(self, names: Collection[str], text: bytes) -> bool:
        """Whether a record with these members is of this format."""
        return (
            any(set(group.split()).issubset(names) for group in self.signs.split(","))
            and all(re.search(mark, text) for mark in self.marks)
            and (not self.only or set(map(plain, names)) <= set(self.only.split()))
        )


_BLUESKY_ACCOUNTS = Format(
    "Bluesky API",
    "subject follows, subject followers, uri repostedBy, uri reposted_by, profiles, actors, "
    "did handle labels, did handle viewer, did handle associated",
    bluesky_api.add_answer,
    atproto.NETWORK,
    marks=(rb'"did"\s*:\s*"did:',),
)
_V2 = Format(
    "Twitter API v2",
    "__twarc, id text author_id, id text author, id text edit_history_tweet_ids, "
    "id text edit_history_post_ids",
    v2.add_record,
)
# A record is of the first format that it fits.
FORMATS = (
    Format(
        "Jetstream", "did kind, did operation, $type payload", jetstream.add_frame, atproto.NETWORK
    ),
    replace(
        _BLUESKY_ACCOUNTS,
        signs="feed, posts, thread, records, notifications, post, uri record, uri value",
        marks=(rb'"uri"\s*:\s*"at:', rb'"(?:record|value)"\s*:\s*\{'),
    ),
    _BLUESKY_ACCOUNTS,
    # With other members, such as `text`, these are the rows of some table.
    replace(_BLUESKY_ACCOUNTS, signs="did handle", only=bluesky_api.PROFILE_MEMBERS),
    Format("Zeeschuimer", "source_platform data", zeeschuimer.add_record),
    Format("snscrape", "user date content, user date rawContent", snscrape.add_record),
    Format(
        "Mastodon statuses",
        "account content, account reblog, acct url",
        mastodon.add_status,
        mastodon.NETWORK,
        marks=(rb'"acct"',),
    ),
    Format(
        "ActivityPub",
        "type actor object, type attributedTo, type preferredUsername",
        network=mastodon.NETWORK,
        marks=(rb'"https?:',),
        survey=activitypub.Outbox,
        list_name="orderedItems",
    ),
    Format(
        "Telegram",
        "id type date from_id, id type date actor_id, type messages",
        network=telegram.NETWORK,
        marks=(rb'"type"\s*:\s*"(?:message|service|\w{1,20}(?:_chat|group|_channel|_messages))"',),
        survey=telegram.Export,
        list_name="messages",
    ),
    Format(
        "Telethon",
        "_ id date peer_id, _ id date to_id",
        network=telegram.NETWORK,
        survey=telethon.History,
    ),
    Format("events (JSON)", "type source"),
    Format(
        "X GraphQL",
        "data, rest_id legacy, rest_id core, entryId content, entries, instructions, result",
        graphql.add_answer,
        marks=(rb'"rest_id"',),
    ),
    Format(
        "Twitter API v1.1",
        "id_str user, id_str created_at, id_str screen_name, id user text, id user full_text, "
        "delete",
        v1.add_record,
    ),
    Format("Twitter API v1.1", "statuses", v1.add_record, marks=(rb'"id_str"|search_metadata',)),
    _V2,
    replace(_V2, signs="data", marks=(rb'"(?:author_id|username|edit_history_\w+)"',)),
    replace(
        _V2,
        signs="users",
        add=v2.add_includes,
        marks=(rb'"username"',),
        only="users tweets posts media places polls topics",
    ),
)


def format_of(texts: Iterable[bytes]) -> Format | None:
    """The known format that most of the first records have."""
    records = ((names, text) for text in texts if (names := members(text)))
    votes = Counter(
        next((format_ for format_ in FORMATS if format_.fits(names, text)), None)
        for names, text in islice(records, RECORDS_TRIED)
    )
    return next((known for known, _ in votes.most_common() if known), None)
