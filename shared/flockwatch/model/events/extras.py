"""How the extras of events are read from JSON or a raw table, and written as JSON.

Each is held as one text, so that the rules can compare, sort and blank it like any other.
"""

from collections.abc import Sequence
from typing import Any

import msgspec
import polars as pl

from flockwatch.model.events.fields import EXTRAS, Field, Shape, present

_Scalar = str | int | float | bool | None
# What an extra of each shape must be in JSON.
JSON_TYPES: dict[Shape, Any] = {
    Shape.TEXT: str | None,
    Shape.ID: str | int | None,
    Shape.LIST: str | list[str] | None,
    Shape.OBJECT: dict[str, _Scalar] | None,
}
UNREADABLE_JSON = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)

_DECODERS = {shape: msgspec.json.Decoder(kind).decode for shape, kind in JSON_TYPES.items()}
_encode_sorted = msgspec.json.Encoder(order="sorted").encode


def from_json(field: Field, values: Sequence[msgspec.Raw | str | None]) -> pl.Series:
    """An extra's column of a raw table, from the JSON text of each value."""
    texts = [_as_text(value, field.shape) if value else None for value in values]
    return pl.Series(field.name, texts, pl.String)


def to_json(field: Field) -> pl.Expr:
    """`"name":value` for an extra of a validated table, or null."""
    value = pl.col(field.name)
    if field.shape is Shape.OBJECT:
        return pl.lit(f'"{field.name}":') + value
    return json_member(field.name, value.str.split("\n") if field.shape is Shape.LIST else value)


def json_member(name: str, value: pl.Expr) -> pl.Expr:
    """`"name":value`, or null if the value is."""
    member = unbraced(pl.struct(value.alias(name)).struct.json_encode())
    return pl.when(value.is_not_null()).then(member)


def braced(members: Sequence[pl.Expr]) -> pl.Expr:
    """The JSON object of those members that are not null."""
    body = pl.concat_str(members, separator=",", ignore_nulls=True)
    return pl.concat_str(pl.lit("{"), body, pl.lit("}"))


def unbraced(json_object: pl.Expr) -> pl.Expr:
    """The members of a JSON object."""
    return json_object.str.strip_prefix("{").str.strip_suffix("}")


def normalised(raw: pl.DataFrame) -> list[pl.Series]:
    """Each extra of a raw table in its one spelling, and null where it is empty or too long.

    Besides text, a reader may give whole numbers for an id, lists for a list, and structs for an
    object.
    """
    return [_normalised(field, raw[field.name]) for field in present(EXTRAS, raw)]


def _normalised(field: Field, values: pl.Series) -> pl.Series:
    text = pl.col(field.name)
    if field.shape is Shape.OBJECT:
        texts = values.struct.json_encode() if values.dtype == pl.Struct else values
        values = from_json(field, _texts_or_nulls(texts).to_list())
    elif field.shape is Shape.LIST:
        values = values.list.join("\n") if values.dtype == pl.List(pl.String) else values
        text = text.str.replace_all(r"\s*\n\s*", "\n")
    elif values.dtype.is_integer():
        values = values.cast(pl.String)
    text = text.str.strip_chars()
    usable = pl.when(text.str.len_bytes().is_between(1, field.limit)).then(text)
    return _texts_or_nulls(values).to_frame().select(usable).to_series()


def _texts_or_nulls(values: pl.Series) -> pl.Series:
    if values.dtype == pl.String:
        return values
    return pl.Series(values.name, dtype=pl.String).clear(len(values))


def _as_text(json: msgspec.Raw | str, shape: Shape) -> str | None:
    try:
        value = _DECODERS[shape](json)
    except UNREADABLE_JSON:
        return None
    if isinstance(value, dict):
        given = {name: item for name, item in value.items() if item is not None}
        return _encode_sorted(given).decode() if given else None
    if isinstance(value, list):
        return "\n".join(value)
    return None if value is None else str(value)
