"""The fields of an event, each declared once.

Validation, JSON in and out, the stored columns, the rules and the ledger all follow `FIELDS`.
"""

from dataclasses import dataclass
from enum import Enum, auto

import polars as pl

from flockwatch.model.events.kinds import POSTED, REMOVALS, TARGETED, Kind

# Rough limits. An id has room for an address such as `at://`, and the texts of one event together
# stay under the limit on a line of JSON.
MAX_ID_BYTES = 512
MAX_TEXT_BYTES = 500_000
MAX_EXTRA_BYTES = 100_000
# A rough limit under which a weight, in dedup's fixed point, takes 46 of a sum's 63 bits.
MAX_WEIGHT = 1e9


class Shape(Enum):
    """What a value looks like. In a validated table all but times and numbers are text."""

    TEXT = auto()
    ID = auto()  # a text or a whole number
    NAME = auto()  # an id that must be given as text
    TIME = auto()
    NUMBER = auto()  # from 0 to the field's limit
    LIST = auto()  # texts, held one a line
    OBJECT = auto()  # named values, held as a JSON object with sorted keys


@dataclass(frozen=True)
class Field:
    """One field. Any that is added to `FIELDS` must be an extra."""

    name: str
    shape: Shape
    limit: float | None = None  # the greatest number, or the most bytes
    default: float | None = None
    kinds: tuple[Kind, ...] = tuple(Kind)  # other types of event do not keep it
    # Whether the stored event has it as it was given. Ids, for one, are stored only as keys.
    stored: bool = False
    # Whether a delete or an erasure makes it null, in a stored event that has to stay.
    blanked: bool = False
    # An extra is a field that events were accepted without, whatever they had under its name. So
    # an unusable value counts as none, it is no part of the event's identity, and a table in which
    # no event has it may lack its column. Its shape is TEXT, ID, LIST or OBJECT.
    extra: bool = False


def _extra(name: str, shape: Shape, limit: int, kinds: tuple[Kind, ...]) -> Field:
    return Field(name, shape, limit, kinds=kinds, stored=True, blanked=True, extra=True)


_WITH_TEXT = tuple(kind for kind in Kind if kind not in REMOVALS)

FIELDS = (
    Field("type", Shape.TEXT),
    Field("source", Shape.ID, MAX_ID_BYTES),
    Field("target", Shape.ID, MAX_ID_BYTES, kinds=TARGETED),
    Field("time", Shape.TIME),
    Field("id", Shape.ID, MAX_ID_BYTES),
    Field("weight", Shape.NUMBER, MAX_WEIGHT, default=1.0),
    Field("text", Shape.TEXT, MAX_TEXT_BYTES, kinds=_WITH_TEXT, stored=True, blanked=True),
    Field("network", Shape.NAME, MAX_ID_BYTES),
    _extra("ref", Shape.ID, MAX_ID_BYTES, POSTED),  # the id of the post that the event acts on
    _extra("urls", Shape.LIST, MAX_EXTRA_BYTES, POSTED),  # the addresses that it shares
    _extra("attributes", Shape.OBJECT, MAX_EXTRA_BYTES, (Kind.PROFILE,)),  # the user's own columns
)

BASIC = tuple(field for field in FIELDS if not field.extra)
EXTRAS = tuple(field for field in FIELDS if field.extra)
STORED = tuple(field for field in FIELDS if field.stored)


def present(fields: tuple[Field, ...], table: pl.DataFrame) -> list[Field]:
    """Those of some fields for which a table has a column."""
    columns = table.columns
    return [field for field in fields if field.name in columns]


def without_empty_extras(events: pl.DataFrame) -> pl.DataFrame:
    """The events without the extras that none of them has, which then cost nothing."""
    names = [field.name for field in present(EXTRAS, events)]
    empty = [name for name in names if events[name].null_count() == events.height]
    return events.drop(empty) if empty else events
