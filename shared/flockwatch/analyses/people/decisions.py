"""Links that a user has forced or forbidden, kept as notes by account key."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np
import polars as pl

from flockwatch.core.arrays import Keys
from flockwatch.core.errors import InputError
from flockwatch.core.keys import KeyIndex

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


def decided_pairs(
    notes: Mapping[str, Mapping[str, str]], keys: Keys
) -> dict[str, list[tuple[int, int]]]:
    """For `force` and `forbid`, the sorted pairs of places in `keys` that users have decided on."""
    pairs: dict[str, list[tuple[int, int]]] = {"force": [], "forbid": []}
    if decisions := list(decided(notes)):
        index = KeyIndex.of(keys)
        for key, other_key, decision in decisions:
            a, b = index.find(np.array([key, other_key], np.uint64)).tolist()
            if min(a, b) >= 0:
                pairs[decision].append((min(a, b), max(a, b)))
    return {decision: sorted(lines) for decision, lines in pairs.items()}
