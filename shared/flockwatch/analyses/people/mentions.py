"""Toponym recognition: the names of places in a typed location, and how far each is believed."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import takewhile
from typing import NamedTuple

import polars as pl

from flockwatch.analyses.people.gazetteer import COUNTIES, Referent, plain
from flockwatch.core.text.stopwords import stop_terms
from flockwatch.core.text.terms import LINK

# Rough limits on the work for one location: its characters, and the words of a place's name.
MAX_TEXT_LENGTH = 100
_MAX_NAME_LENGTH = 5
# A comma leads to a wider place, the next three may, and the rest lead to another place.
_ASIDES = ("(", ")", "~")
_ALTERNATIVES = (*"/|;&+•·→>", "and", "via")
_BREAKS = frozenset((",", *_ASIDES, *_ALTERNATIVES))
_NO_NAME = "|".join(
    [
        LINK,
        r"@\w*[\d_]\w*",  # surely a handle
        r"\w+: *-?\d+\.\d",  # the label of coordinates
        r"\d,\d",
        r"(?i:universit\w+ (?:of|de) )",  # which is named for where it is
    ]
)
# Words that may stand beside a name without making it doubtful.
_FILLERS_TEXT = """
area based born central city county district downtown east eastern from greater in living metro
metropolitan near north northern of province region south southern state the west western
ne nw se sw th st rd
"""
# Some place bears each of these names or letters, but alone they rarely mean it.
_EVERYDAY_WORDS_TEXT = """
act africa airport alliance along asia atlantis bank bar basic batman bay bear best boom buy can
car cat centre cloud coast come date de deal drama earth eden enterprise europa europe forest gay
god gold google green heaven hell hi holiday home hope id independence internet island lakes liberal
liberty luck man mars me metropolis mine mission monster moon more most much name no normal oh ok
okay on online opportunity or paradise police pool pop remote republic rest same save say soul
spring store summit sunset surprise than time to union unity universe university valley wedding
world yoga
"""
_FILLERS = frozenset(_FILLERS_TEXT.split())
_VAGUE = _FILLERS.union(_EVERYDAY_WORDS_TEXT.split())
# After a town's name, these make it the name of something else, as in "Hamilton County".
_NO_TOWN = ("county", "state", "valley")
# And these do so after any name, as in "Panama Street".
_ROADS = ("street", "road", "avenue", "ave", "boulevard", "blvd", "lane")
# With more words than this between two names, the second does not continue an address.
_MAX_GAP = 2


class Mention(NamedTuple):
    """A name in a text. Both lists have the likeliest place first."""

    possible: list[Referent]  # what it may mean if another name confirms it
    believed: list[Referent]  # what it may mean with nothing to confirm it
    aside: bool  # after a dash, a bracket or some words, it may be another place and no wider one


class _Context(NamedTuple):
    capitals: set[str]  # the words that the text has in capitals
    after_name: bool  # the word before is part of a name
    next_name: list[Referent]  # the referents of a name that follows at once


def words_of(location: pl.Expr) -> pl.Expr:
    """The words of each text in `plain` form, and the signs that part them."""
    typed = location.str.head(MAX_TEXT_LENGTH).str.replace_all(_NO_NAME, " ")
    typed = typed.str.replace_all(r"\d(?i:nd)(?-u:\b)", " th")  # "2nd" is not North Dakota
    dashed = typed.str.replace_all(r"\s-|-\s|\p{Pd}\p{Pd}|[\p{Pd}--\-]|\p{So}", "~")
    signs = re.escape("".join(sorted(sign for sign in _BREAKS if len(sign) == 1)))
    return plain(dashed).str.extract_all(rf"[\p{{L}}\p{{M}}]+|[{signs}]")


def spans(words: list[str]) -> Iterator[tuple[int, int]]:
    """Runs of words: from left to right, the longest first."""
    for start in range(len(words)):
        for end in range(min(start + _MAX_NAME_LENGTH, len(words)), start, -1):
            yield start, end


def addresses(
    text: str, words: list[str], known: Mapping[str, list[Referent]]
) -> list[list[Mention]]:
    """The names in a text, in a list for each of its alternatives, as in "Oslo / Lima, Peru"."""
    found: list[tuple[int, int]] = []
    for start, end in spans(words):
        if " ".join(words[start:end]) in known and not (found and start < found[-1][1]):
            found.append((start, end))
    capitals = {run.lower() for run in re.findall(r"\b[A-Z]+\b", text.replace(".", ""))}
    names = {start: known[" ".join(words[start:end])] for start, end in found}
    lists: list[list[Mention]] = [[]]
    for (_, last), (start, end) in zip([(0, 0), *found], found, strict=False):
        if end < len(words) and words[end] in _ROADS:
            continue
        gap = words[last:start]
        aside = any(word in _ASIDES for word in gap) or len(gap) - gap.count(",") > _MAX_GAP
        context = _Context(capitals, after_name=0 < last == start, next_name=names.get(end, []))
        mention = Mention(*_readings(words, start, end, names[start], context), aside)
        joined = gap in (["/"], ["|"]) and lists[-1] and _continues(lists[-1][-1], mention)
        if any(word in _ALTERNATIVES for word in gap) and not joined:
            lists.append([])
        lists[-1].append(mention)
    return lists


def _continues(first: Mention, second: Mention) -> bool:
    """Whether a slash stands for a comma, as in "Georgia/Tbilisi" and "Franca/SP"."""
    areas = [each for each in first.believed if not each.city]
    regions = [each for each in second.possible if each.letters and each.region]
    return any(area.holds(each) for area in areas for each in second.believed[:1]) or any(
        region.holds(each) for region in regions for each in first.possible
    )


def _readings(
    words: list[str], start: int, end: int, referents: list[Referent], context: _Context
) -> tuple[list[Referent], list[Referent]]:
    """The possible and the believed referents of one name."""
    capitals, after_name, next_name = context
    phrase = " ".join(words[start:end])
    before, after = (
        list(takewhile(lambda word: word not in _BREAKS, side))
        for side in (words[:start][::-1], words[end:])
    )
    set_apart = _FILLERS.issuperset(before + after)
    after_comma = words[start - 1 : start] == [","]
    ends = not after or (len(after) == 1 and after[0] in capitals and not next_name)
    closes = ends or bool(next_name)
    in_capitals = phrase in capitals
    rest = " ".join(word for word in words[start:end] if word not in _FILLERS)
    vague = phrase in _VAGUE or ((not rest or rest in _VAGUE) and not referents[0].in_prose)
    # Letters are a region where an address has it, as in "Gary, In" and "Altoona PA".
    no_word = not vague and (phrase not in _stop_words() or set("aeiou").isdisjoint(phrase))
    placed = after_comma or no_word or sum([in_capitals, after_name, not vague]) >= 2
    stands_alone = set_apart and (in_capitals or not vague)
    # "Cocoa Beach" is not Cocoa.
    is_cut = bool(after) and (
        after[0] in _NO_TOWN or not (closes or after[0] in _FILLERS or after[0] in _stop_words())
    )

    def as_letters(place: Referent) -> bool:
        # Before another name they may be part of it, as in "Al Najaf" and "Co Antrim".
        leads = any(each.letters or each.holds(place) or place.holds(each) for each in next_name)
        sure = closes and after_comma and in_capitals
        return sure or (placed and (ends or leads)) or stands_alone

    def is_possible(place: Referent) -> bool:
        if place.letters:
            return as_letters(place) or in_capitals or (closes and (after_name or not vague))
        return place.in_prose or not (is_cut and (place.city or phrase in COUNTIES))

    def is_believed(place: Referent) -> bool:
        if place.letters:
            return as_letters(place) and (place.in_prose or after_comma)
        is_word = phrase in _stop_words() and not in_capitals  # as `van` is
        return not vague and (set_apart or (place.in_prose and not is_word))

    possible = list(filter(is_possible, referents))
    believed = [each for each in possible if each.alone and is_believed(each)]
    # In "Shirley, New York" and "Mandeville, LA" the name is the wider place.
    regions = [each for each in believed if each.in_prose and each.region and not each.city]
    if after_comma and regions and believed[0].city and phrase != "dc":
        return possible, regions
    return possible, believed


@cache
def _stop_words() -> frozenset[str]:
    return frozenset(stop_terms())
