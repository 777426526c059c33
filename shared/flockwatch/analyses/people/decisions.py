"""Links that a user has forced or forbidden, kept as notes by account key."""

from collections.abc import Iterable, Iterator, Mapping

import polars as pl

from flockwatch.core.errors import InputError

SUBJECT = "people"


def decision_field(accounts: pl.DataFrame, are_people: Iterable[bool]) -> str:
    """The name of the note on two accounts, the same in either order."""
    for account, is_person in zip(accounts["account"], are_people, strict=True):
        if not is_person:
            raise InputError(f"'{account}' has no profile to link")
    if accounts["key"].n_unique() < 2:
        raise InputError("a link needs two different accounts")
    return "-".join(map(str, sorted(accounts["key"])))


def decided(notes: Mapping[str, Mapping[str, str]]) -> Iterator[tuple[int, int, str]]:
    """The two keys and the decision of each note."""
    for field, decision in notes.get(SUBJECT, {}).items():
        key, other_key = map(int, field.split("-"))
        yield key, other_key, decision
