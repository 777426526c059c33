"""Toponym resolution: from a location as people type it to a city, region and country."""

import re
from collections.abc import Iterator, Mapping
from itertools import takewhile, zip_longest
from typing import NamedTuple

import polars as pl

from flockwatch.analyses.people.gazetteer import Referent, plain, referents
from flockwatch.analyses.people.tables import LEVELS
from flockwatch.core.text.terms import LINK

# Rough limits on the work for one location: its characters, and the words of a place's name.
_MAX_TEXT_LENGTH = 100
_MAX_NAME_LENGTH = 5
_BREAKS = ",/|;&+()•·→"
_WORD_OR_BREAK = rf"[\p{{L}}\p{{M}}]+|[{_BREAKS}]"
_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}")
# A flag is two regional indicator symbols, which run from A to Z.
_FLAG_LETTER_A = 0x1F1E6
# Words that may stand beside a name without making it doubtful.
_FILLERS_TEXT = """
area based born central city county district downtown east eastern from greater in living metro
metropolitan near north northern of region south southern the west western th st nd rd
"""
# Some town bears each of these names, but alone they rarely mean it.
_EVERYDAY_WORDS_TEXT = """
act africa airport alliance along asia atlantis bank bar basic batman bay bear best boom buy can
car cat centre cloud coast come date deal drama earth eden enterprise europa europe forest gay god
gold google green heaven hell holiday home hope independence internet island liberal liberty luck
man mars metropolis mine mission monster moon most much name no normal of okay online opportunity
paradise police pool pop remote republic rest same save say soul spring store summit sunset
surprise than time to union unity universe university wedding world yoga
"""
_FILLERS = frozenset(_FILLERS_TEXT.split())
_EVERYDAY_WORDS = frozenset(_EVERYDAY_WORDS_TEXT.split())
Place = tuple[str | None, str | None, str | None]


class _Mention(NamedTuple):
    start: int
    end: int
    referents: list[Referent]


def resolve(locations: pl.Series) -> pl.DataFrame:
    """The city, region and country of each text; null where it does not say.

    Of several places, as in "Chicago and DC", the first is taken.
    """
    distinct = locations.drop_nulls().unique().to_frame("location")
    typed = pl.col("location").str.head(_MAX_TEXT_LENGTH).str.replace_all(LINK, " ")
    words = distinct.select(plain(typed).str.extract_all(_WORD_OR_BREAK)).to_series().to_list()
    texts = distinct["location"].to_list()
    phrases = {" ".join(each[start:end]) for each in words for start, end in _spans(each)}
    phrases.update(code for text in texts for code in _flags(text))
    known = referents(pl.Series(list(phrases), dtype=pl.String)) if phrases else {}
    places = [_place(text, each, known) for text, each in zip(texts, words, strict=True)]
    found = pl.DataFrame(places, dict.fromkeys(LEVELS, pl.String), orient="row").hstack(distinct)
    joined = locations.to_frame("location").join(found, "location", "left", maintain_order="left")
    return joined.select(LEVELS)


def resolve_changed(locations: pl.Series, before: pl.DataFrame) -> pl.DataFrame:
    """As `resolve`, but a line whose `location` is as `before` keeps its place from there.

    So the gazetteer is loaded only if some location is new.
    """
    same = locations.eq_missing(before["location"])
    places = before.select(pl.when(same).then(level).alias(level) for level in LEVELS)
    if (new := (~same & locations.is_not_null()).arg_true()).is_empty():
        return places
    found = resolve(locations.gather(new))
    return pl.DataFrame([places[level].scatter(new, found[level]) for level in LEVELS])


def _flags(text: str) -> list[str]:
    """The country code that each flag spells."""
    flags = _FLAG.findall(text[:_MAX_TEXT_LENGTH])
    return ["".join(chr(ord(sign) - _FLAG_LETTER_A + ord("a")) for sign in flag) for flag in flags]


def _spans(words: list[str]) -> Iterator[tuple[int, int]]:
    """Runs of words: from left to right, the longest first."""
    for start in range(len(words)):
        for end in range(min(start + _MAX_NAME_LENGTH, len(words)), start, -1):
            yield start, end


def _mentions(words: list[str], known: Mapping[str, list[Referent]]) -> list[_Mention]:
    mentions: list[_Mention] = []
    for start, end in _spans(words):
        phrase = " ".join(words[start:end])
        if phrase in known and not (mentions and start < mentions[-1].end):
            mentions.append(_Mention(start, end, known[phrase]))
    return mentions


def _place(text: str, words: list[str], known: Mapping[str, list[Referent]]) -> Place:
    mentions = _mentions(words, known)
    for mention, following in zip_longest(mentions, mentions[1:]):
        between = words[mention.end : following.start] if following else None
        wider = following.referents if between in ([], [","]) else []
        for referent in mention.referents:
            if any(_holds(area, referent) for area in wider):
                return referent[:3]
        if between == [","] and mention.referents[0].city and _is_an_area(wider[0]):
            continue  # "Denver, NC" is a smaller Denver, of which only the region is known
        if believed := _believed(text, words, mention):
            return believed[0][:3]
    flagged = (referent for code in _flags(text) for referent in known.get(code, []))
    return next((r[:3] for r in flagged if r.letters and not r.region), (None, None, None))


def _is_an_area(referent: Referent) -> bool:
    return referent.alone and referent.city is None


def _holds(area: Referent, place: Referent) -> bool:
    inside = area.country == place.country and area.region in (None, place.region)
    return inside and area.city is None and area[:3] != place[:3]


def _believed(text: str, words: list[str], mention: _Mention) -> list[Referent]:
    """The referents that stand with nothing to confirm them, the likeliest first."""
    phrase = " ".join(words[mention.start : mention.end])
    if phrase in _EVERYDAY_WORDS or phrase in _FILLERS:
        return []
    after_comma = words[mention.start - 1 : mention.start] == [","]
    sides = words[: mention.start][::-1], words[mention.end :]
    set_apart = all(word in _FILLERS for side in sides for word in takewhile(_is_word, side))
    as_letters = after_comma or phrase.upper() in re.findall(r"[A-Z]+", text.replace(".", ""))
    believed = [
        referent
        for referent in mention.referents
        if referent.alone
        and (set_apart or referent.in_prose)
        and (as_letters or not referent.letters)
    ]
    # In "Shirley, New York" the name after the comma is the wider place.
    areas = [referent for referent in believed if referent.in_prose and _is_an_area(referent)]
    return areas if after_comma and areas else believed


def _is_word(word: str) -> bool:
    return word not in (*_BREAKS, "and")
