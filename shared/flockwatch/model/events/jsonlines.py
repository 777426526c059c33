"""Events as JSON: one object a line, or a whole document that is one object or an array."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

import msgspec
import polars as pl

from flockwatch.model.events.kinds import Kind
from flockwatch.model.events.profile import PROFILE_FIELDS, Profile

MAX_LINE_BYTES = 1_000_000
MAX_MESSAGE_LINES = 500_000
_MOST_COMMAS = 10 * MAX_MESSAGE_LINES

_Id: TypeAlias = str | int | float | None
_Words: TypeAlias = str | list[str] | None


class _Event(msgspec.Struct, gc=False):
    type: str | None = None
    source: _Id = None
    target: _Id = None
    time: str | int | float | None = None
    id: _Id = None
    weight: str | int | float | None = None
    text: str | None = None
    network: str | None = None
    occurrence: int | None = None
    handle: str | None = None
    name: str | None = None
    location: str | None = None
    bio: str | None = None
    interests: _Words = None
    links: _Words = None
    posts: _Words = None


_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)
_decode_event = msgspec.json.Decoder(_Event).decode
_decode_document = msgspec.json.Decoder(list[msgspec.Raw] | dict[str, msgspec.Raw]).decode
_BLANK = _Event()


def json_schema() -> dict[str, Any]:
    """The fields of one event, for the API's description."""
    (schema,) = msgspec.json.schema_components([_Event])[1].values()
    fields = {name: field for name, field in schema["properties"].items() if name != "occurrence"}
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
    if first[:1] == b"[" and document.count(b",") > _MOST_COMMAS:
        return [b""] * (MAX_MESSAGE_LINES + 2)  # too many to list, and so refused as a whole
    try:
        whole = _decode_document(document)
    except _UNREADABLE:
        return lines
    return [bytes(item) for item in whole] if isinstance(whole, list) else [document]


def decode_lines(lines: Sequence[bytes], first_line: int = 1) -> pl.DataFrame:
    """A raw table with a row for each line that is not blank."""
    errors: dict[int, str | None] = {}
    try:
        if max(map(len, lines), default=0) > MAX_LINE_BYTES:
            raise msgspec.DecodeError
        events = list(map(_decode_event, lines))
    except _UNREADABLE:
        events = [_decode_or_explain(line, row, errors) for row, line in enumerate(lines)]
    table = pl.DataFrame(
        [
            pl.int_range(first_line, first_line + len(events), eager=True).alias("line"),
            pl.Series("type", [event.type for event in events], pl.String),
            _ids("source", [event.source for event in events]),
            _ids("target", [event.target for event in events]),
            _ids("id", [event.id for event in events]),
            _times([event.time for event in events]),
            _texts("weight", [event.weight for event in events]),
            pl.Series("text", [event.text for event in events], pl.String),
            pl.Series("network", [event.network for event in events], pl.String),
            pl.Series("occurrence", [e.occurrence for e in events], pl.UInt64, strict=False),
        ]
    )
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


def encode_lines(events: pl.DataFrame, extra: Iterable[str] = ()) -> pl.Series:
    """Validated events as JSON objects without their empty fields, one text for each."""
    kind = pl.col("kind")
    is_profile = kind == Kind.PROFILE
    date = pl.col("time").cast(pl.Datetime("us"))
    fields = {
        "source": pl.col("source"),
        "target": pl.col("target"),
        "time": date.dt.to_string("%Y-%m-%dT%H:%M:%S%.fZ"),
        "id": pl.col("id"),
        "weight": pl.when(pl.col("weight") != 1).then("weight"),
        "text": pl.when(~is_profile).then("text"),
        "network": pl.col("network"),
        **{name: pl.when(pl.col(name) != 0).then(name) for name in extra},
    }
    word = kind.replace_strict({k.value: k.word for k in Kind}, return_dtype=pl.String)
    members = [
        pl.when(value.is_not_null()).then(
            _unbraced(pl.struct(value.alias(name)).struct.json_encode())
        )
        for name, value in {"type": word, **fields}.items()
    ]
    profile = pl.when(is_profile & (pl.col("text") != "{}")).then(_unbraced(pl.col("text")))
    body = pl.concat_str(*members, profile, separator=",", ignore_nulls=True)
    return events.select(pl.concat_str(pl.lit("{"), body, pl.lit("}"))).to_series()


def _unbraced(json_object: pl.Expr) -> pl.Expr:
    return json_object.str.strip_prefix("{").str.strip_suffix("}")


def _decode_or_explain(line: bytes, row: int, errors: dict[int, str | None]) -> _Event:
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


def _texts(name: str, values: Sequence[_Id]) -> pl.Series:
    try:
        return pl.Series(name, values, pl.String)
    except TypeError:
        return pl.Series(name, [None if v is None else str(v) for v in values], pl.String)


def _times(values: Sequence[_Id]) -> pl.Series:
    """Whole numbers stay numbers, which saves printing and parsing them."""
    if set(map(type, values)) == {int}:
        with suppress(TypeError, OverflowError):
            return pl.Series("time", values, pl.Int64)
    return _texts("time", values)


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


def _profile_text(event: _Event) -> str:
    given = {name: getattr(event, name) for name in PROFILE_FIELDS}
    joined = {name: "\n".join(v) if isinstance(v, list) else v for name, v in given.items()}
    return Profile(**joined).as_text()
