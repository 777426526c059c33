"""Rewrites the date spellings of spreadsheets, mail headers and prose as ISO 8601."""

import polars as pl

SHORT_DATE = r"^(\d\d?)([-/.])(\d\d?)[-/.](\d{4}|\d\d)\b"
_NAMES = "january february march april may june july august september october november december"
_MONTHS = {
    **{name[:size]: at for at, name in enumerate(_NAMES.split(), 1) for size in (3, 4, 9)},
    **{f"{at:0{size}}": at for at in range(1, 13) for size in (1, 2)},
}
# The offsets of the zones whose short names mean the same everywhere.
_ZONES = {
    **{"edt": "-04", "est": "-05", "cdt": "-05", "mdt": "-06", "mst": "-07", "pdt": "-07"},
    **{"pst": "-08", "cet": "+01", "cest": "+02", "eet": "+02", "eest": "+03"},
}
# As `date` prints it, with the year last.
_YEAR_LAST = r"^([a-z]{3} +\d\d?) (\d\d:\d\d:\d\d(?: \S+)?) (\d{4})$"
_WEEKDAY = r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? +"
_DAY = r"(?<day>\d\d?)(?:st|nd|rd|th|\.)?"
_CLOCK = (
    r"(?:(?:,? +(?:at +|[-·] +)?|t)(?<hour>\d\d?):(?<minute>\d\d)"
    r"(?::(?<second>\d\d)(?:[.,](?<fraction>\d+))?)?\s*(?<half>[ap]m)?)?"
    r" *(?:z|utc|gmt)? *(?<offset>[+-]\d\d(?::?\d\d)?)?$"
)
_LAYOUTS = (
    r"^(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)",
    rf"^{_DAY}[- ](?<month>[a-z]+)\.?,?[- ](?<year>\d{{4}}|\d\d)",
    rf"^(?<month>[a-z]+)\.? +{_DAY},? (?<year>\d{{4}})",
)
# A two-digit year below this is in the 2000s, as in POSIX's strptime.
_CENTURY_PIVOT = 69


def iso_dates(times: pl.Series, day_first: bool | None) -> pl.Series:
    """Values that are no date stay as they are.

    Without `day_first`, a short date is read the only way it can be, and with dots day first.
    """
    text = pl.lit(times).str.to_lowercase().str.replace(_WEEKDAY, "")
    text = text.str.replace(_YEAR_LAST, "${1} ${3} ${2}")
    text = text.str.replace_many({f" {zone}": f" {offset}" for zone, offset in _ZONES.items()})
    parts = text.str.extract_groups(SHORT_DATE).struct
    first, second = parts["1"].cast(pl.Int8, strict=False), parts["3"].cast(pl.Int8, strict=False)
    obvious = (first > 12) | ((parts["2"] == ".") & (second <= 12))
    short = (
        pl.when(obvious if day_first is None else pl.lit(day_first))
        .then(text.str.replace(SHORT_DATE, "${1} ${3} ${4}"))
        .otherwise(text.str.replace(SHORT_DATE, "${3} ${1} ${4}"))
    )
    texts = pl.select(short).to_series()
    dates = pl.repeat(None, len(times), dtype=pl.String, eager=True)
    for layout in (r"^(?<day>\d\d?) (?<month>\d\d?) (?<year>\d{4}|\d\d)", *_LAYOUTS):
        if texts.str.contains(layout).any():
            fields = texts.str.extract_groups(layout + _CLOCK).struct.unnest()
            dates = dates.fill_null(fields.select(_iso()).to_series())
    return dates.fill_null(times).alias(times.name)


def _iso() -> pl.Expr:
    year, hour = (pl.col(name).cast(pl.Int32, strict=False) for name in ("year", "hour"))
    century = (
        pl.when(pl.col("year").str.len_bytes() == 4).then(0).when(year < _CENTURY_PIVOT).then(2000)
    )
    afternoon = 12 * (pl.col("half") == "pm").cast(pl.Int32)
    numbers = [
        pl.col("month").replace_strict(_MONTHS, default=None),
        pl.col("day"),
        pl.when(hour <= 12).then(hour % 12 + afternoon).fill_null(hour).fill_null(0),
        pl.col("minute").fill_null("0"),
        pl.col("second").fill_null("0"),
    ]
    return pl.format(
        "{}-{}-{}T{}:{}:{}{}{}",
        (year + century.otherwise(1900)).cast(pl.String).str.zfill(4),
        *(number.cast(pl.String).str.zfill(2) for number in numbers),
        ("." + pl.col("fraction").str.slice(0, 6)).fill_null(""),
        pl.col("offset").fill_null(""),
    )
