"""The one place that decides whether an event is usable, whichever way it came in."""

from typing import NamedTuple

import polars as pl

from flockwatch.model.events import extras
from flockwatch.model.events.fields import BASIC, EXTRAS, Field, Shape, present
from flockwatch.model.events.fields import MAX_ID_BYTES as MAX_ID_BYTES
from flockwatch.model.events.kinds import TARGETED, Kind
from flockwatch.model.events.times import parse_times

# What a reader yields: `line`, any of the others, and any extras. `time` may also be a number or a
# date and `weight` a number. `error` says why the reader could not read the row. Other columns
# pass through.
RAW_SCHEMA = pl.Schema(
    {"line": pl.Int64, **{field.name: pl.String for field in BASIC}, "error": pl.String}
)

_KINDS = {kind.word: kind.value for kind in Kind}
_IDS = [field for field in BASIC if field.shape in (Shape.ID, Shape.NAME)]
_TEXTS = [field for field in BASIC if field.shape is Shape.TEXT and field.limit]
(_WEIGHT,) = (field for field in BASIC if field.shape is Shape.NUMBER)
_SHOWN_CHARACTERS = 60  # of a bad value, in its rejection; a rough figure that fits on a line
_ROUNDED_NUMBER = r"^\d(?:[.,]\d+[eE]\+?|[eE]\+)\d+$"


class Checked(NamedTuple):
    """The rows of one raw table, split by `validate`."""

    # The raw columns trimmed, `kind` for `type`, `time` in microseconds, `weight` never null.
    events: pl.DataFrame
    # The raw columns as they came, with `error` filled in. In both tables extras are normalised.
    rejected: pl.DataFrame


def validate(raw: pl.DataFrame, latest: pl.Expr | None = None) -> Checked:
    """Split a raw table into usable events and rejected rows, each with its reason.

    An event whose time is after its `latest` is rejected as coming from the future.
    """
    raw = raw.with_columns(
        pl.lit(None, dtype).alias(name)
        for name, dtype in RAW_SCHEMA.items()
        if name not in raw.columns or raw.schema[name] == pl.Null
    )
    if present(EXTRAS, raw):
        raw = raw.with_columns(extras.normalised(raw))
    given = [name for name in RAW_SCHEMA if raw[name].null_count() < raw.height]
    texts = [name for name in given if raw.schema[name] == pl.String and name != "error"]
    rows = raw.with_columns(_trimmed(name) for name in texts)
    rows = rows.with_columns(
        kind=_kinds(rows["type"]),
        micros=parse_times(rows["time"]),
        amount=pl.col("weight").cast(pl.Float64, strict=False),
    )
    rules = _rules([field for field in _IDS if field.name in given])
    if latest is not None and "time" in given:
        rules.append((pl.col("micros") > latest, _about("time", "is over a day in the future")))
    bad = rows.select(pl.any_horizontal(broken for broken, _ in rules).fill_null(False)).to_series()
    rejected = raw.clear()
    if bad.any():
        reasons = pl.coalesce(pl.when(broken).then(reason) for broken, reason in rules)
        rejected = raw.filter(bad).with_columns(error=rows.filter(bad).select(reasons).to_series())
        rows = rows.filter(~bad)
    events = rows.with_columns(
        time="micros",
        weight=pl.col("amount").abs().fill_null(_WEIGHT.default),  # -0.0 and 0.0 are one weight
        target=pl.when(pl.col("kind").is_in(TARGETED)).then("target"),
        network=pl.col("network").str.to_lowercase(),
    )
    return Checked(events.drop("type", "micros", "amount", "error"), rejected)


def _kinds(types: pl.Series) -> pl.Expr:
    """Most tables have one type throughout, which is then looked up once."""
    uniform = types.len() > 0 and types.eq_missing(types[0]).all()
    words = pl.lit(types[0], pl.String) if uniform else pl.col("type")
    return words.str.to_lowercase().replace_strict(_KINDS, default=None).cast(pl.UInt8)


def _trimmed(name: str) -> pl.Expr:
    text = pl.col(name).str.strip_chars()
    return pl.when(text != "").then(text)


def _rules(ids: list[Field]) -> list[tuple[pl.Expr, pl.Expr]]:
    """Each way to be unusable, with what to tell the user. The first that holds is reported."""
    kind = pl.col("kind")
    rules = [
        (pl.col("error").is_not_null(), pl.col("error")),
        (pl.col("type").is_null(), pl.lit("no type")),
        (kind.is_null(), _about("type", f"is not one of {', '.join(_KINDS)}")),
        (_missing("source"), pl.lit("no source")),
        (kind.is_in(TARGETED) & _missing("target"), pl.lit("no target")),
        ((kind == Kind.DELETE) & pl.col("id").is_null(), pl.lit("a delete needs an id")),
        (
            pl.col("time").is_not_null() & pl.col("micros").is_null(),
            _about("time", "is neither ISO 8601 nor a Unix time in the years 1 to 9999"),
        ),
        (
            pl.col("weight").is_not_null()
            & ~pl.col("amount").is_between(0, _WEIGHT.limit).fill_null(False),
            _about("weight", f"is not a number from 0 to {_WEIGHT.limit:,.0f}"),
        ),
    ]
    for field in _TEXTS:
        rules.append(
            (_too_long(field), pl.lit(f"{field.name} is longer than {field.limit:,} bytes"))
        )
    for field in ids:
        rounded = pl.col(name := field.name).str.contains(_ROUNDED_NUMBER)
        rules += [
            (_too_long(field), _about(name, f"is longer than {field.limit} bytes")),
            (rounded, _about(name, "is an id that a spreadsheet rounded; export ids as text")),
        ]
    return rules


def _too_long(field: Field) -> pl.Expr:
    return pl.col(field.name).str.len_bytes() > field.limit


def _missing(name: str) -> pl.Expr:
    return pl.col(name).is_null() | (pl.col(name) == "@")


def _about(name: str, problem: str) -> pl.Expr:
    value = pl.col(name).cast(pl.String).str.slice(0, _SHOWN_CHARACTERS)
    return pl.concat_str(pl.lit(f"{name} '"), value, pl.lit(f"' {problem}"))
