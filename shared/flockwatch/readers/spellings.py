"""Dates and numbers as people write them. What is ambiguous is settled by the whole column."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from flockwatch.core.errors import InputError
from flockwatch.core.files import scratch_folder
from flockwatch.model.events.times import DAY_SECONDS, parse_times
from flockwatch.readers.dates import SHORT_DATE, iso_dates
from flockwatch.readers.table import MISSING, QUOTED_VALUE, SAMPLE_ROWS

# What networks and their tools write for an account that is gone or unknown.
STAND_INS = (
    *("[deleted]", "[Deleted]", "[removed]", "[unknown]", "[unavailable]", "<deleted>"),
    *("handle.invalid", "REDACTED", "Deleted Account", "Deleted User"),
    *("deleted", "Deleted", "unknown", "Unknown"),
)
NO_ACCOUNT = "stands in for an account that is gone"
# What a byte that is not text has become.
BAD_BYTE = "\ufffd"
# A workbook adds this to a day whose time stands in another column.
MIDNIGHT = " 00:00:00"
_COMPACT_DATE = r"^((?:19|20)\d\d)(0[1-9]|1[0-2])([0-3]\d)(?:(\d\d)(\d\d)(\d\d))?$"
_YEAR_OR_MONTH = r"^((?:1[5-9]|20)\d\d)(?:-?(0[1-9]|1[0-2]))?(?:\.0)?$"
# Spreadsheets count days from 1899; these are the years 2000 to 2099.
_SHEET_DAYS = (36_526, 73_051)
# The spreadsheet's number for the day on which Unix time starts.
_SHEET_DAY_OF_1970 = 25_569
GROUPED = r"^[1-9]\d{0,2}[.,]\d{3}$"


@dataclass(frozen=True)
class _Ambiguity:
    """A column that can be read in two ways. The expressions test one value."""

    column: str
    shows_first: pl.Expr
    shows_second: pl.Expr
    matters: pl.Expr
    doubt: str


def bare_id(value: pl.Expr) -> pl.Expr:
    """An id without what pandas and spreadsheets add: `123.0`, `="123"` and `'@name`."""
    return value.str.replace(r"""^(\d+)\.0$|^="(.*)"$|^'([-=+@].*|\d+)$""", "${1}${2}${3}")


def account_problem(value: pl.Expr, role: str) -> pl.Expr:
    """Why a cell names no account, or null."""
    return (
        pl.when(value.is_in(STAND_INS))
        .then(pl.format(f"{role} '{{}}' {NO_ACCOUNT}", value))
        .when(value.str.contains(BAD_BYTE, literal=True))
        .then(pl.format(f"{role} '{{}}' has a byte that is not text", value))
    )


def with_plain_times(
    raws: Iterable[pl.DataFrame], day_first: bool | None, notes: list[str]
) -> Iterator[pl.DataFrame]:
    """Tables whose `time` the validation can read."""
    parts = pl.col("time").str.extract_groups(SHORT_DATE).struct
    first, second = parts["1"].cast(pl.Int8, strict=False), parts["3"].cast(pl.Int8, strict=False)
    ambiguity = _Ambiguity(
        "time",
        shows_first=first.is_between(13, 31) & (second <= 12),
        shows_second=second.is_between(13, 31) & (first <= 12),
        matters=(first != second) & (first <= 12) & (second <= 12) & (parts["2"] != "."),
        doubt="may have the day or the month first; "
        "pass --day-first or --month-first, or write dates as 2024-12-31",
    )
    raws = _with_years((_tidy(raw, "time") for raw in raws), notes)
    raws = map(_with_compact_dates, _with_sheet_days(raws, notes))
    return _disambiguated(raws, ambiguity, day_first, iso_dates)


def with_plain_numbers(raws: Iterable[pl.DataFrame], european: bool) -> Iterator[pl.DataFrame]:
    """Tables whose `weight` the validation can read. `1.234` is in doubt only if `european`."""
    value = pl.col("weight")
    grouped = value.str.contains(GROUPED)
    ambiguity = _Ambiguity(
        "weight",
        shows_first=~grouped & value.str.contains(r"^[\d. ]*,\d+$|^\d+(\.\d{3}){2,}$"),
        shows_second=~grouped & value.str.contains(r"^[\d, ]*\.\d+$|^\d+(,\d{3}){2,}$"),
        matters=grouped & (european | value.str.contains(",")),
        doubt="may have a decimal mark or a thousands separator; write 1234 or 1.2340",
    )
    raws = (raw if european else _as_numbers(raw, "weight", pl.Float64()) for raw in raws)
    return _disambiguated((_tidy(raw, "weight") for raw in raws), ambiguity, None, _respell_numbers)


def _disambiguated(
    raws: Iterable[pl.DataFrame],
    ambiguity: _Ambiguity,
    answer: bool | None,
    respell: Callable[[pl.Series, bool | None], pl.Series],
) -> Iterator[pl.DataFrame]:
    """Tables wait on disk from the first value in doubt until another value decides."""

    def finished(raw: pl.DataFrame) -> pl.DataFrame:
        column = raw[ambiguity.column]
        return raw.with_columns(respell(column, answer)) if column.dtype == pl.String else raw

    doubt = None
    with scratch_folder() as folder:
        waiting: list[Path] = []
        for raw in raws:
            if answer is None and raw.schema[ambiguity.column] == pl.String:
                answer = _evidence(raw, ambiguity)
                doubt = doubt or _example(raw, ambiguity.column, ambiguity.matters)
            if answer is None and doubt:
                waiting.append(folder / str(len(waiting)))
                raw.write_ipc(waiting[-1])
                continue
            yield from (finished(pl.read_ipc(path.read_bytes())) for path in waiting)
            waiting.clear()
            yield finished(raw)
    if answer is None and doubt:
        raise InputError(f"{doubt} {ambiguity.doubt}")


def _evidence(raw: pl.DataFrame, ambiguity: _Ambiguity) -> bool | None:
    first = _example(raw, ambiguity.column, ambiguity.shows_first)
    second = _example(raw, ambiguity.column, ambiguity.shows_second)
    if first and second and (doubt := _example(raw, ambiguity.column, ambiguity.matters)):
        raise InputError(f"{first} and {second} disagree, so {doubt} {ambiguity.doubt}")
    return None if bool(first) == bool(second) else bool(first)


def _example(raw: pl.DataFrame, column: str, test: pl.Expr) -> str | None:
    rows = raw.select("line", column).filter(test).head(1).rows()
    return f"line {rows[0][0]}: {column} '{rows[0][1][:QUOTED_VALUE]}'" if rows else None


def _as_numbers(raw: pl.DataFrame, column: str, dtype: pl.DataType) -> pl.DataFrame:
    """The column as numbers, if all of it is."""
    values = raw[column]
    if values.dtype != pl.String or values.head(1).cast(dtype, strict=False).null_count():
        return raw
    numbers = values.cast(dtype, strict=False)
    whole = numbers.null_count() == values.null_count() and numbers.is_finite().all()
    return raw.with_columns(numbers) if whole else raw


def _tidy(raw: pl.DataFrame, column: str) -> pl.DataFrame:
    raw = _as_numbers(raw, column, pl.Int64())
    if raw.schema[column] != pl.String:
        return raw
    value = pl.col(column).str.strip_chars()
    return raw.with_columns(pl.when(~value.is_in(["", "-", "NaT", *MISSING])).then(value))


def _with_years(raws: Iterable[pl.DataFrame], notes: list[str]) -> Iterator[pl.DataFrame]:
    """The first table with times decides whether 2019 and 201905 are a year and a month."""
    text = pl.col("time").cast(pl.String)
    coarse, number = text.str.contains(_YEAR_OR_MONTH), text.cast(pl.Float64, strict=False)
    start = text.str.replace(_YEAR_OR_MONTH, "${1}-${2}-01").str.replace("--", "-01-")
    years = None
    for raw in raws:
        if years is None and (given := raw.select("time").drop_nulls()).height:
            fits = coarse.any() & (coarse | number.is_null()).all()
            if years := all(part.select(fits).item() for part in (given.head(SAMPLE_ROWS), given)):
                notes.append("a time that is only a year or a month is taken as its first day")
        yield raw.with_columns(pl.when(coarse).then(start).otherwise(text)) if years else raw


def _with_sheet_days(raws: Iterable[pl.DataFrame], notes: list[str]) -> Iterator[pl.DataFrame]:
    """The first table with times decides whether they are a spreadsheet's day numbers."""
    days = pl.col("time").cast(pl.String).str.replace(",", ".").cast(pl.Float64, strict=False)
    seconds = ((days - _SHEET_DAY_OF_1970) * DAY_SECONDS).round().cast(pl.Int64, strict=False)
    counted = None
    for raw in raws:
        if counted is None and (given := raw.select("time").drop_nulls()).height:
            inside = days.is_between(*_SHEET_DAYS).fill_null(False).all()
            if counted := all(part.select(inside).item() for part in (given.head(1), given)):
                notes.append("the times are taken as a spreadsheet's day numbers")
        as_text = pl.coalesce(seconds.cast(pl.String), pl.col("time").cast(pl.String))
        yield raw.with_columns(as_text) if counted else raw


def _with_compact_dates(raw: pl.DataFrame) -> pl.DataFrame:
    """A column of numbers such as 20241231 holds no Unix times."""
    times = raw["time"]
    if times.dtype.is_temporal() or times.null_count() == len(times):
        return raw
    for part in (times.drop_nulls().head(1), times):
        if not part.cast(pl.String).str.contains(_COMPACT_DATE).all():
            return _as_dates(raw)
    spelled = times.cast(pl.String).str.replace(_COMPACT_DATE, "${1}-${2}-${3} ${4}:${5}:${6}")
    return raw.with_columns(spelled.str.strip_suffix(" ::"))


def _as_dates(raw: pl.DataFrame) -> pl.DataFrame:
    """The column as dates, if all of it is ISO 8601."""
    times = raw["time"]
    if times.dtype != pl.String or parse_times(times.drop_nulls().head(1)).has_nulls():
        return raw
    if (micros := parse_times(times)).null_count() > times.null_count():
        return raw
    return raw.with_columns(micros.cast(pl.Datetime("us")).alias("time"))


def _respell_numbers(numbers: pl.Series, decimal_comma: bool | None) -> pl.Series:
    value = pl.lit(numbers)
    with_comma = r"^(\d*|\d{1,3}([. \u00a0\u202f']\d{3})+)(,\d+)?$"
    with_point = r"^\d{1,3}([, \u00a0\u202f']\d{3})+(\.\d+)?$"
    as_comma = value.str.replace_all(r"[^\d,]", "").str.replace(",", ".")
    as_point = value.str.replace_all(r"[^\d.]", "")
    ways = [(with_comma, as_comma), (with_point, as_point)]
    if not decimal_comma:
        ways = [(r"^\d*\.\d+$", value), *reversed(ways)]
    read = [pl.when(value.str.contains(pattern)).then(number) for pattern, number in ways]
    return pl.select(pl.coalesce(*read, value).alias(numbers.name)).to_series()
