"""Toponym resolution: from a location as people type it to a city, region and country.

An address runs from the narrow to the wide, and the wide part rules: a name means a place inside
the region that follows it. If the gazetteer has no such place, that region is the answer.
"""

import re
from collections.abc import Mapping

import polars as pl

from flockwatch.analyses.people.gazetteer import COUNTIES, Referent, referents
from flockwatch.analyses.people.mentions import MAX_TEXT_LENGTH, Mention, addresses, spans, words_of
from flockwatch.analyses.people.tables import LEVELS
from flockwatch.core.errors import InputError

EDITION = 3  # rises whenever a text resolves otherwise, so that stored places are found anew
_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}")
# A flag is two regional indicator symbols, which run from A to Z.
_FLAG_LETTER_A = 0x1F1E6
Place = tuple[str | None, str | None, str | None]


def resolve(locations: pl.Series) -> pl.DataFrame:
    """The city, region and country of each text; null where it does not say.

    Of several places, as in "Chicago and DC", the first is taken.
    """
    distinct = locations.drop_nulls().unique().to_frame("location")
    words = distinct.select(words_of(pl.col("location"))).to_series().to_list()
    texts = distinct["location"].to_list()
    phrases = {" ".join(each[start:end]) for each in words for start, end in spans(each)}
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


def resolve_query(place: str) -> dict[str, str]:
    """The levels of a place that a user asks for. A county would answer for all England."""
    levels = resolve(pl.Series([place])).row(0, named=True)
    words = pl.select(words_of(pl.lit(place))).item()
    is_county = (levels["city"], levels["region"]) == (None, "England") and words.is_in(
        COUNTIES
    ).any()
    if levels["country"] is None or is_county:
        raise InputError(f"'{place}' is no known city, region or country")
    return {level: name for level, name in levels.items() if name}


def _flags(text: str) -> list[str]:
    """The country code that each flag spells."""
    flags = _FLAG.findall(text[:MAX_TEXT_LENGTH])
    return ["".join(chr(ord(sign) - _FLAG_LETTER_A + ord("a")) for sign in flag) for flag in flags]


def _place(text: str, words: list[str], known: Mapping[str, list[Referent]]) -> Place:
    for address in addresses(text, words, known):
        for at, mention in enumerate(address):
            if place := _reading(mention, address[at + 1 :]):
                return place[:3]
    flagged = (referent for code in _flags(text) for referent in known.get(code, []))
    return next((r[:3] for r in flagged if r.letters and not r.region), (None, None, None))


def _reading(mention: Mention, later: list[Mention]) -> Referent | None:
    """What a name means before the `later` names of its address, if they leave it a meaning."""

    def support(place: Referent) -> int:
        return sum(any(wider.holds(place) for wider in each.possible) for each in later)

    fitting = [place for place in mention.possible if _fits(place, later)]
    if confirmed := [place for place in fitting if support(place)]:
        return max(confirmed, key=support)
    place = next((place for place in mention.believed if _fits(place, later)), None)
    if place and not place.city and later and later[0].believed:  # as in "Iran, Tehran"
        areas = [area for area in mention.believed if not area.city]
        inner = [each for each in later[0].possible if any(area.holds(each) for area in areas)]
        if inner and (inner[0].alone or inner[0].letters):
            return _reading(Mention(inner, inner, aside=False), later[1:]) or place
    return place


def _fits(place: Referent, later: list[Mention]) -> bool:
    """Whether a place agrees with the next of the later names that is surely a wider place."""
    for at, mention in enumerate(later):
        if any(wider.holds(place) or wider[:3] == place[:3] for wider in mention.possible):
            return True
        if not place.city and any(place.holds(each) for each in mention.possible if each.letters):
            return True  # "Australia, WA"
        if not mention.believed:
            continue
        wider, rest = mention.believed[0], later[at + 1 :]
        if place.holds(wider) or _is_a_list(place, mention, rest):
            return True
        if _overrules(wider, place) and _fits(wider, rest):
            return False
    return True


def _is_a_list(first: Referent, mention: Mention, later: list[Mention]) -> bool:
    """Whether a place and a name that does not hold it are peers, as in "Paris, London"."""
    second, largest = mention.believed[0], mention.possible[0]
    if first.letters:  # "VA, NC"
        return bool(second.region)
    if first.major and largest.major and largest.in_prose and not second.letters:
        return True  # "Tel Aviv, Berlin"
    if first.city and not first.in_prose:  # a town has namesakes, as in "Fundão - Portugal"
        return mention.aside and bool(second.city)
    if mention.aside or (first.city and largest.city and largest.in_prose and not second.letters):
        return True
    thirds = (each.believed[0] for each in later[:1] if each.believed and each.believed[0].region)
    return first.in_prose and not second.city and any(not third.holds(second) for third in thirds)


def _overrules(wider: Referent, place: Referent) -> bool:
    """Whether the second of two names that disagree is taken to hold a namesake of the first."""
    if wider.city:  # "San Pedro, Los Angeles"
        return wider.in_prose and bool(place.region) and not place.in_prose
    if wider.region:  # "Peru, Indiana"
        if wider.letters:
            return wider.in_prose or bool(place.region or place.city)
        return wider.in_prose or (bool(place.city) and not place.major)
    return bool(place.region or place.city)  # "Hong Kong, China" stays
