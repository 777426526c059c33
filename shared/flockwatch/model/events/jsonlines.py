"""Events as JSON: one object a line, or a whole document that is one object or an array."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from operator import attrgetter
from typing import Any

import msgspec
import polars as pl

from flockwatch.model.events import extras
from flockwatch.model.events.extras import UNREADABLE_JSON, json_member, unbraced
from flockwatch.model.events.fields import BASIC, EXTRAS, FIELDS, Field, Shape, present
from flockwatch.model.events.kinds import Kind
from flockwatch.model.events.profile import LIST_FIELDS, PROFILE_FIELDS, Profile

# Rough limits on the memory that one event and one message take while they are decoded.
MAX_LINE_BYTES = 1_000_000
MAX_MESSAGE_LINES = 500_000
# An array is measured by its commas before it is parsed. Ten for each event is a rough figure.
_MAX_COMMAS = 10 * MAX_MESSAGE_LINES

type _Id = str | int | float | None
_PROFILE_TYPES = {
    name: str | list[str] | None if name in LIST_FIELDS else str | None for name in PROFILE_FIELDS
}


def _json_type(field: Field) -> Any:
    if field.extra:
        return extras.JSON_TYPES[field.shape]
    return str | None if field.shape in (Shape.TEXT, Shape.NAME) else _Id


# An extra stays JSON text at first, so that one in another shape does not spoil its event.
_Event: Any = msgspec.defstruct(
    "_Event",
    [
        *((field.name, _json_type(field), None) for field in BASIC),
        *((field.name, msgspec.Raw, None) for field in EXTRAS),
        *((name, kind, None) for name, kind in _PROFILE_TYPES.items()),
        ("occurrence", int | None, None),
    ],
    gc=False,
)
_decode_event = msgspec.json.Decoder(_Event).decode
_decode_document = msgspec.json.Decoder(list[msgspec.Raw] | dict[str, msgspec.Raw]).decode
_BLANK = _Event()


def json_schema() -> dict[str, Any]:
    """The fields of one event, for the API's description."""
    types = {field.name: _json_type(field) for field in FIELDS} | _PROFILE_TYPES
    fields = {name: msgspec.json.schema(kind) | {"default": None} for name, kind in types.items()}
    fields["type"] = {"enum": [kind.word for kind in Kind]}
    return {
        "title": "Event",
        "type": "object",
        "properties": fields,
        "required": ["type", "source"],
    }


def split_document(document: bytes) -> list[bytes]:
    """The JSON text of each event in a message or a request body."""
    if document[:1] == b"{" and document.find(10) < 0:  # the usual message: one event, on one line
        return [document]
    document = document.removeprefix(b"\xef\xbb\xbf")
    lines = document.split(b"\n", MAX_MESSAGE_LINES + 1)
    first = lines[0].strip()
    if first[:1] == b"{" and first[-1:] == b"}":
        return lines
    if first[:1] == b"[" and document.count(b",") > _MAX_COMMAS:
        return [b""] * (MAX_MESSAGE_LINES + 2)  # too many to list, and so refused as a whole
    try:
        whole = _decode_document(document)
    except UNREADABLE_JSON:
        return lines
    return [bytes(item) for item in whole] if isinstance(whole, list) else [document]


def decode_lines(lines: Sequence[bytes], first_line: int = 1) -> pl.DataFrame:
    """A raw table with a row for each line that is not blank."""
    errors: dict[int, str | None] = {}
    try:
        if max(map(len, lines), default=0) > MAX_LINE_BYTES:
            raise msgspec.DecodeError
        events = list(map(_decode_event, lines))
    except UNREADABLE_JSON:
        events = [_decode_or_explain(line, row, errors) for row, line in enumerate(lines)]
    table = pl.DataFrame(
        [
            pl.int_range(first_line, first_line + len(events), eager=True).alias("line"),
            *(_column(field, list(map(attrgetter(field.name), events))) for field in BASIC),
            pl.Series("occurrence", [e.occurrence for e in events], pl.UInt64, strict=False),
        ]
    )
    for field in EXTRAS:
        if any(map(value := attrgetter(field.name), events)):
            table = table.with_columns(extras.from_json(field, list(map(value, events))))
    types = table["type"].str.strip_chars().str.to_lowercase()
    if profiles := (types == Kind.PROFILE.word).arg_true().to_list():
        texts = [_profile_text(events[row]) for row in profiles]
        table = table.with_columns(table["text"].scatter(profiles, texts))
    if errors:
        error = pl.repeat(None, len(events), dtype=pl.String, eager=True).alias("error")
        blank = [first_line + row for row, reason in errors.items() if reason is None]
        table = table.with_columns(error.scatter(list(errors), list(errors.values())))
        table = table.filter(~pl.col("line").is_in(blank))
    return table


def encode_lines(events: pl.DataFrame, counters: Iterable[str] = ()) -> pl.Series:
    """Validated events as JSON objects without their empty fields, one text for each.

    `counters` are further columns, such as `occurrence`, which are written unless they are 0.
    """
    kind = pl.col("kind")
    is_profile = kind == Kind.PROFILE
    values = {field.name: _json_value(field) for field in BASIC} | {
        "type": kind.replace_strict({k.value: k.word for k in Kind}, return_dtype=pl.String),
        "text": pl.when(~is_profile).then("text"),
        **{name: pl.when(pl.col(name) != 0).then(name) for name in counters},
    }
    members = [
        *(json_member(name, value) for name, value in values.items()),
        pl.when(is_profile & (pl.col("text") != "{}")).then(unbraced(pl.col("text"))),
        *map(extras.to_json, present(EXTRAS, events)),
    ]
    return events.select(extras.braced(members)).to_series()


def _json_value(field: Field) -> pl.Expr:
    value = pl.col(field.name)
    if field.shape is Shape.TIME:
        return value.cast(pl.Datetime("us")).dt.to_string("%Y-%m-%dT%H:%M:%S%.fZ")
    return value if field.default is None else pl.when(value != field.default).then(value)


def _decode_or_explain(line: bytes, row: int, errors: dict[int, str | None]) -> Any:
    if not line.strip():
        errors[row] = None
    elif len(line) > MAX_LINE_BYTES:
        errors[row] = f"longer than {MAX_LINE_BYTES:,} bytes"
    else:
        try:
            return _decode_event(line)
        except RecursionError:
            errors[row] = "nested too deeply"
        except UnicodeDecodeError:
            errors[row] = "not UTF-8"
        except msgspec.DecodeError as error:
            errors[row] = f"not a JSON event: {error}"
    return _BLANK


def _column(field: Field, values: Sequence[_Id]) -> pl.Series:
    return {Shape.ID: _ids, Shape.TIME: _times}.get(field.shape, _texts)(field.name, values)


def _texts(name: str, values: Sequence[_Id]) -> pl.Series:
    try:
        return pl.Series(name, values, pl.String)
    except TypeError:
        return pl.Series(name, [None if v is None else str(v) for v in values], pl.String)


def _times(name: str, values: Sequence[_Id]) -> pl.Series:
    """Whole numbers stay numbers, which saves printing and parsing them."""
    if set(map(type, values)) == {int}:
        with suppress(TypeError, OverflowError):
            return pl.Series(name, values, pl.Int64)
    return _texts(name, values)


def _ids(name: str, values: Sequence[_Id]) -> pl.Series:
    """A float is the whole number that it spells, or else is written so that it is rejected."""
    try:
        return pl.Series(name, values, pl.String)
    except TypeError:
        return _texts(name, [_float_id(v) if isinstance(v, float) else v for v in values])


def _float_id(value: float) -> str:
    if abs(value) >= 2**53:
        return f"{abs(value):E}"
    return str(int(value) if value.is_integer() else value)


def _profile_text(event: Any) -> str:
    given = {name: getattr(event, name) for name in PROFILE_FIELDS}
    joined = {name: "\n".join(v) if isinstance(v, list) else v for name, v in given.items()}
    return Profile(**joined).as_text()
