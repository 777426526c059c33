"""Event times, kept as microseconds since 1970 in UTC."""

import time

import polars as pl

SECOND = 1_000_000
DAY_SECONDS = 86_400
DAY = DAY_SECONDS * SECOND
# The ends of a 64-bit integer, so that they sort before and after every time.
NO_TIME = -(2**63)
NEVER = 2**63 - 1
# The range of Python's `datetime`, in which times are shown.
_YEAR_1 = -62_135_596_800 * SECOND
_YEAR_10000 = 253_402_300_800 * SECOND
_FORMATS = (
    "%Y-%m-%dT%H:%M:%S%.f%#z",
    "%Y-%m-%dT%H:%M:%S%.f",
    "%Y-%m-%d %H:%M:%S%.f%#z",
    "%Y-%m-%d %H:%M:%S%.f",
    "%Y-%m-%dT%H:%M%#z",
    "%Y-%m-%dT%H:%M",
    "%Y-%m-%d %H:%M",
    "%Y-%m-%d",
    "%a %b %d %H:%M:%S %z %Y",
)


def now() -> int:
    """The clock, as an event time."""
    return time.time_ns() // 1000


def parse_times(values: pl.Series) -> pl.Series:
    """Dates, ISO 8601 texts or Unix times as microseconds; null where a value is none of those."""
    if values.dtype.is_temporal():
        return _within_calendar(values.dt.epoch("us"))
    times = _from_unix(values)
    if values.dtype != pl.String or times.null_count() == values.null_count():
        return _within_calendar(times)
    # The parser would take the 13 of 13-05-24 for a year.
    texts = pl.select(pl.when(~values.str.contains(r"^\s*[+-]?\d{1,3}-")).then(values)).to_series()
    first = texts.filter(times.is_null()).drop_nulls().head(1)
    likely = next((layout for layout in _FORMATS if not _from_text(first, layout).has_nulls()), "")
    for layout in sorted(_FORMATS, key=lambda layout: layout != likely):
        times = times.fill_null(_from_text(texts, layout))
        if times.null_count() == texts.null_count():
            break
    return _within_calendar(times)


def _from_text(texts: pl.Series, layout: str) -> pl.Series:
    return texts.str.to_datetime(layout, time_unit="us", strict=False, cache=False).dt.epoch("us")


def _from_unix(values: pl.Series) -> pl.Series:
    """The size of a number tells seconds from milli-, micro- and nanoseconds.

    Each bound lies past the year 10000 in one unit, and in 1980 in the next.
    """
    whole = values.cast(pl.Int64, strict=False)
    exact = not values.dtype.is_float() and whole.null_count() == values.null_count()
    number = pl.lit(whole if exact else values.cast(pl.Float64, strict=False))
    micros = (
        pl.when(number.abs() < 10**12 // 3)
        .then(number * SECOND)
        .when(number.abs() < 10**15 // 3)
        .then(number * 1000)
        .when(number.abs() < 10**18 // 3)
        .then(number)
        .otherwise(number // 1000)
    )
    return pl.select(micros.round().cast(pl.Int64, strict=False)).to_series()


def _within_calendar(times: pl.Series) -> pl.Series:
    inside = pl.lit(times).is_between(_YEAR_1, _YEAR_10000, closed="left")
    return pl.select(pl.when(inside).then(times)).to_series()
