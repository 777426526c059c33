"""The one place that decides whether an event is usable, whichever way it came in."""

from typing import NamedTuple

import polars as pl

from flockwatch.model.events.kinds import TARGETED, Kind
from flockwatch.model.events.times import parse_times

MAX_ID_BYTES = 512
MAX_TEXT_BYTES = 500_000
MAX_WEIGHT = 1e9

# What a reader yields: `line`, and any of the others. `time` may also be a number or a date and
# `weight` a number. `error` says why the reader could not read the row. Other columns pass through.
RAW_SCHEMA = pl.Schema(
    {
        "line": pl.Int64,
        "type": pl.String,
        "source": pl.String,
        "target": pl.String,
        "time": pl.String,
        "id": pl.String,
        "weight": pl.String,
        "text": pl.String,
        "network": pl.String,
        "error": pl.String,
    }
)

_KINDS = {kind.word: kind.value for kind in Kind}
_ID_COLUMNS = ("source", "target", "id", "network")
_ROUNDED_NUMBER = r"^\d(?:[.,]\d+[eE]\+?|[eE]\+)\d+$"


class Checked(NamedTuple):
    """The rows of one raw table, split by `validate`."""

    # The raw columns trimmed, `kind` for `type`, `time` in microseconds, `weight` never null.
    events: pl.DataFrame
    # The raw columns as they came, with `error` filled in.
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
    given = [name for name in RAW_SCHEMA if raw[name].null_count() < raw.height]
    texts = [name for name in given if raw.schema[name] == pl.String and name != "error"]
    rows = raw.with_columns(_trimmed(name) for name in texts)
    rows = rows.with_columns(
        kind=_kinds(rows["type"]),
        micros=parse_times(rows["time"]),
        amount=pl.col("weight").cast(pl.Float64, strict=False),
    )
    rules = _rules([name for name in _ID_COLUMNS if name in given])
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
        weight=pl.col("amount").abs().fill_null(1.0),  # abs: -0.0 and 0.0 are one weight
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


def _rules(id_columns: list[str]) -> list[tuple[pl.Expr, pl.Expr]]:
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
            & ~pl.col("amount").is_between(0, MAX_WEIGHT).fill_null(False),
            _about("weight", f"is not a number from 0 to {MAX_WEIGHT:,.0f}"),
        ),
        (
            pl.col("text").str.len_bytes() > MAX_TEXT_BYTES,
            pl.lit(f"text is longer than {MAX_TEXT_BYTES:,} bytes"),
        ),
    ]
    for name in id_columns:
        too_long = pl.col(name).str.len_bytes() > MAX_ID_BYTES
        rounded = pl.col(name).str.contains(_ROUNDED_NUMBER)
        rules += [
            (too_long, _about(name, f"is longer than {MAX_ID_BYTES} bytes")),
            (rounded, _about(name, "is an id that a spreadsheet rounded; export ids as text")),
        ]
    return rules


def _missing(name: str) -> pl.Expr:
    return pl.col(name).is_null() | (pl.col(name) == "@")


def _about(name: str, problem: str) -> pl.Expr:
    value = pl.col(name).cast(pl.String).str.slice(0, 60)
    return pl.concat_str(pl.lit(f"{name} '"), value, pl.lit(f"' {problem}"))
