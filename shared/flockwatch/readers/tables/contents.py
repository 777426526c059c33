"""What kind of values a column holds, judged from the first rows."""

import re
from collections import Counter
from enum import Enum

import polars as pl

from flockwatch.model.events.times import parse_times
from flockwatch.readers.dates import iso_dates
from flockwatch.readers.spellings import STAND_INS, bare_id
from flockwatch.readers.table import MISSING, InputTable, as_text


class Content(Enum):
    """Each with the words that a message has for it."""

    NOTHING = "nothing"
    FLAGS = "flags"
    NUMBERS = "counts"
    IDS = "long numbers"
    ROUNDED = "ids that a spreadsheet rounded"
    DECIMALS = "measurements"
    DATES = "dates"
    CLIENTS = "the names of apps"
    ADDRESSES = "web addresses"
    OBJECTS = "lists or objects"
    PROSE = "prose"
    NAMES = "names"
    HANDLES = "single words"


WHOLE_NUMBERS = frozenset({Content.NUMBERS, Content.IDS})
WORDS = frozenset({Content.HANDLES, Content.NAMES})
NEVER_ACCOUNTS = frozenset(
    {Content.FLAGS, Content.DECIMALS, Content.DATES, Content.CLIENTS, Content.PROSE}
)
SCIENTIFIC = r"\d(?:[.,]\d+)?[eE]\+?\d+"
# A spreadsheet keeps 15 digits, and writes zeros for the others.
LONG_ID, ZERO_FILLED = r"^\d{17,}$", r"^\d{15}0{2,}$"
LIST = r"\S+(?:\n\S+)+"
_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# The first that matches a whole value says what it is.
_PATTERNS = {
    Content.FLAGS: r"(?i:true|false|yes|no|wahr|falsch|vrai|faux|verdadero|falso)",
    Content.IDS: r"-?\d{8,}",
    Content.NUMBERS: r"-?\d+",
    Content.ROUNDED: SCIENTIFIC,
    Content.DECIMALS: r"[-+]?\d*[.,]\d+(?:[eE]-\d+)?%?|\d+[.,]\d+ ?[kKM]|\d{1,3}(?:,\d{3})+",
    Content.DATES: r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d\d){1,2})(?:[ T,].*)?"
    rf"|\d\d?:\d\d\b.{{0,12}}|(?:\w+,? )?(?:{_MONTH}\.? \d\d?|\d\d?[- ]{_MONTH})\W.{{0,22}}\d\d.*",
    Content.CLIENTS: r"<a href=.*|Twitter (?:for|Web|Lite|Ads|Media)\b.*|TweetDeck.*|IFTTT|dlvr\.it"
    r"|Hootsuite.*|\w+ for (?:iPhone|iPad|iOS|Android|Mac)",
    Content.ADDRESSES: r"(?:https?|at)://\S+",
    Content.OBJECTS: r"""\[(?:\s*[\['"{<].*|[\w+/=, ]*[\d,=][\w ]*|\w+\(.*|)\]|\{.*\}"""
    r"|(?:c|list)\(.*\)|@\w+(?:[ ,;]+@\w+)+",
    # Seven words, or three of which two in a row are not capitalised, or the marks of a post.
    Content.PROSE: r"(?:\S+\s+){6}\S.*|(?=.* .* ).*\b[a-z]+,? [a-z].*|(?=.* ).*(?:\B[@#]\w|://).*"
    r"|(?=.*[^\x00-\x7f]).{40,}",
    Content.NAMES: r".* .*",
}
_CLASSIFY = re.compile(
    "|".join(f"(?P<{content.name}>{pattern})" for content, pattern in _PATTERNS.items()), re.DOTALL
)
# Rough shares. Many posts are as short as a name, and many display names are a single word.
_PROSE_SHARE, _NAMES_SHARE = 0.4, 0.15
# The middle of a longer value is left out, which bounds the time that the patterns take.
_ENDS_KEPT = 80
_TIME_NUMBER = r"^(\d{9,19}|(19|20)\d{6}|[3-7]\d{4})([.,]\d+)?$"


class Contents:
    """A table's columns by their values. Each is looked at once, when it is first asked for."""

    def __init__(self, table: InputTable) -> None:
        self.table = table
        self._values: dict[str, pl.Series] = {}
        self._known: dict[str, Content] = {}

    def __getitem__(self, name: str) -> Content:
        if name not in self._known:
            self._known[name] = content_of(self.values(name))
        return self._known[name]

    def values(self, name: str) -> pl.Series:
        """The first cells, without those that stand for no value."""
        if name not in self._values:
            values = self.table.values(name)
            values = values.filter(~values.is_in([*MISSING, *STAND_INS]))
            self._values[name] = pl.select(bare_id(pl.lit(values))).to_series()
        return self._values[name]

    def mostly(self, name: str, pattern: str) -> bool:
        """Whether at least half of a column's values have a pattern."""
        matches = self.values(name).str.contains(pattern)
        return matches.any() and 2 * matches.sum() >= matches.len()

    def holds(self, name: str) -> str:
        """What a column holds, for a message."""
        return f"{self.table.title(name)} holds {self[name].value}"

    def is_binary(self, name: str) -> bool:
        """Whether a column holds flags, be they words or 0 and 1."""
        return self[name] is Content.FLAGS or set(self.values(name)) <= {"0", "1"}

    def are_flags(self, name: str) -> bool:
        """As `is_binary`, but a lone 0 or 1 may be the number of one account."""
        return self.is_binary(name) and self.values(name).n_unique() > 1

    def are_mixed(self, name: str, other: str) -> bool:
        """Whether only one of two columns holds whole numbers."""
        return (self[name] in WHOLE_NUMBERS) != (self[other] in WHOLE_NUMBERS)

    def are_unlike(self, name: str, other: str) -> bool:
        """Whether one column has small numbers, and the other only words."""
        numbers = self[name] is Content.NUMBERS
        return numbers and self[other] in WORDS and not self.shared(name, other)

    def holds_times(self, name: str) -> bool:
        """Whether most values can be read as times, and are no small numbers."""
        values = self.values(name)
        if self[name] in (*WHOLE_NUMBERS, Content.DECIMALS):
            return 2 * values.str.contains(_TIME_NUMBER).sum() > len(values)
        return 2 * parse_times(iso_dates(values, None)).count() > len(values)

    def shared(self, name: str, other: str) -> float:
        """The share of one column's distinct values that the other has too."""
        one, two = (set(self.values(column).str.to_lowercase()) for column in (name, other))
        return len(one & two) / max(len(one), 1)

    def share_filled(self, name: str) -> float:
        """The share of the first rows that have a value or a stand-in."""
        values = self.table.values(name)
        return len(values.filter(~values.is_in(MISSING))) / self.table.sample.height

    def share_at_odds(self, key: list[str], others: list[str]) -> float:
        """The share of the first rows that repeat another's key, with other values."""
        columns = dict.fromkeys([*key, *others])
        rows = pl.DataFrame([as_text(self.table.sample[name]) for name in columns])
        rows = rows.filter(~pl.col(key[0]).is_in([*MISSING, *STAND_INS])).unique()
        return (rows.height - rows.n_unique(key)) / self.table.sample.height


def content_of(values: pl.Series) -> Content:
    """The commonest kind among some texts."""
    if values.is_empty():
        return Content.NOTHING
    counts = Counter(map(content_of_cell, values))
    if is_zero_filled(values):
        counts[Content.ROUNDED] += counts.pop(Content.IDS, 0)
    if counts[Content.PROSE] >= _PROSE_SHARE * len(values):
        return Content.PROSE
    commonest = counts.most_common(1)[0][0]
    spaced = counts[Content.NAMES] + counts[Content.PROSE]
    if commonest is Content.HANDLES and spaced >= _NAMES_SHARE * len(values):
        return Content.NAMES
    return commonest


def content_of_cell(text: str) -> Content:
    """The kind of one value, or of the first in a list, which has come here as lines of text."""
    if re.fullmatch(LIST, text):
        text = text.partition("\n")[0]
    if len(text) > 2 * _ENDS_KEPT:
        text = text[:_ENDS_KEPT] + text[-_ENDS_KEPT:]
    match = _CLASSIFY.fullmatch(text)
    return Content[match.lastgroup] if match and match.lastgroup else Content.HANDLES


def is_zero_filled(values: pl.Series) -> bool:
    """Whether several long ids, and most of them, have only zeros after their 15th digit."""
    long = values.filter(values.str.contains(LONG_ID)).unique()
    filled = long.str.contains(ZERO_FILLED).sum()
    return filled > 1 and 2 * filled > len(long)
