import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flockwatch.analyses.people.gazetteer import _SHORT_FORMS
from flockwatch.analyses.people.places import resolve, resolve_query
from flockwatch.core.errors import InputError

US, UK = "United States", "United Kingdom"
LONDON, NEW_YORK = ("London", "England", UK), ("New York City", "New York", US)
PLACES = {
    "NYC": NEW_YORK,
    "new york, ny": NEW_YORK,
    "London, UK": LONDON,
    "Londres": LONDON,
    "📍 based in Greater London": LONDON,
    "London, Ontario": ("London", "Ontario", "Canada"),
    "Paris TX": ("Paris", "Texas", US),
    "München": ("Munich", "Bayern", "Germany"),
    "Berlin, DE": ("Berlin", "Berlin", "Germany"),
    "Sao Paulo, Brasil": ("São Paulo", "São Paulo", "Brazil"),
    "東京": ("Tokyo", "Tokyo", "Japan"),
    "Washington, D.C.": ("Washington", "District of Columbia", US),
    "Chicago and DC": ("Chicago", "Illinois", US),
    "Denver, NC": (None, "North Carolina", US),
    "Central Florida": (None, "Florida", US),
    "Oregon's 3rd District": (None, "Oregon", US),
    "Deutschland": (None, None, "Germany"),
    "Trinidad and Tobago": (None, None, "Trinidad and Tobago"),
    "🇧🇷": (None, None, "Brazil"),
    # A name means a place inside the region that follows it.
    "Washington DC": ("Washington", "District of Columbia", US),
    "DC": ("Washington", "District of Columbia", US),
    "Van Meter, Iowa": (None, "Iowa", US),
    "Zeeland, MI": (None, "Michigan", US),
    "St. Helena, CA": (None, "California", US),
    "San Pedro, Los Angeles": ("San Pedro", "California", US),
    "Uptown, Denver, Co": ("Denver", "Colorado", US),
    "Peru, Indiana": (None, "Indiana", US),
    "Nevada, Iowa": (None, "Iowa", US),
    "Denver, NC, USA": (None, "North Carolina", US),
    "Vienna West Virginia": (None, "West Virginia", US),
    "Leeds AL": (None, "Alabama", US),
    "Mandeville, LA": (None, "Louisiana", US),
    "Hamilton County, IN": (None, "Indiana", US),
    "Smalltown, New York": (None, "New York", US),
    "Brussels, ON": (None, "Ontario", "Canada"),
    "Rose Hill - Mauritius": (None, None, "Mauritius"),
    "Cincinnati oh": ("Cincinnati", "Ohio", US),
    "Utrecht, UT": ("Utrecht", "Utrecht", "The Netherlands"),
    "Mexicali, B.C, Mexico": ("Mexicali", "Baja California", "Mexico"),
    "Altoona PA": ("Altoona", "Pennsylvania", US),
    "Blossburg PA": (None, "Pennsylvania", US),
    # The wide part may come first, and of a list the first counts.
    "United Kingdom, London": LONDON,
    "London, Paris": LONDON,
    "London, New York": LONDON,
    "NYC (born in Atlanta, GA)": NEW_YORK,
    "VA, NC": (None, "Virginia", US),
    "Georgia, Texas, New Mexico": (None, "Georgia", US),
    "Sweden, Norway": (None, None, "Sweden"),
    # Part of a longer name, or an old name, is not the place.
    "NE Ohio": (None, "Ohio", US),
    "Cocoa Beach, Florida": (None, "Florida", US),
    "New England": (None, None, US),
    "St.Louis": ("St. Louis", "Missouri", US),
    "Salisbury": ("Salisbury", "England", UK),
    "Bay Area": ("San Francisco", "California", US),
    "Medina": ("Madinah", "Al Madīnah al Munawwarah", "Saudi Arabia"),
    "Odessa": ("Odesa", "Odeska oblast", "Ukraine"),
    "Odessa, TX": ("Odessa", "Texas", US),
    "Mozambique": (None, None, "Mozambique"),
    "Singapore": ("Singapore", None, "Singapore"),
    "12 Cuba Street, London": LONDON,
    "University of Tartu": ("Tartu", "Tartumaa", "Estonia"),
    # Letters are a state where an address has one, and nowhere else.
    "smalltown wv": (None, "West Virginia", US),
    "Henderson, LA": (None, "Louisiana", US),
    "Newark, DE Oakland, CA": ("Newark", "Delaware", US),
    "Kingston, NS": (None, "Nova Scotia", "Canada"),
    "Australia, WA": (None, "Western Australia", "Australia"),
    "2nd floor, Kenya": (None, None, "Kenya"),
    "Qatar, Al Doha": (None, None, "Qatar"),
    # A slash may stand for a comma, and a comma may part two cities.
    "Georgia/Batumi": ("Batumi", "Ajaria", "Georgia"),
    "Portland/ME": ("Portland", "Maine", US),
    "London / Canada": LONDON,
    "Tallinn, Berlin": ("Tallinn", "Harjumaa", "Estonia"),
    # Small countries, and English counties.
    "beautiful Bhutan": (None, None, "Bhutan"),
    "Kent": (None, "England", UK),
    "Smalltown, Surrey": (None, "England", UK),
    "Halifax, Yorkshire": ("Halifax", "England", UK),
    "Kent, Ohio": ("Kent", "Ohio", US),
    "Surrey, BC": ("Surrey", "British Columbia", "Canada"),
}
NONSENSE = [
    *("the moon", "Earth", "somewhere over the rainbow", "in my head", "Hogwarts", "he/him", "ok"),
    *("127.0.0.1", "N/A", "https://paris.example.com", "nice to meet you", "asdfgh", "", None),
    *("in a van down by the river", "Land of 10,000 Lakes", "West Coast", "ÜT: 41.41,-81.85"),
    *("Kent State", "Rio Grande Valley"),
]


def test_places_as_people_type_them():
    assert dict(zip(PLACES, resolve(pl.Series(list(PLACES))).rows(), strict=True)) == PLACES


@pytest.mark.parametrize("form", ["{}, {}", "{} {}", "{}, {}, USA"])
def test_any_name_before_a_state_lies_in_that_state(form):
    names = ["Lisbon", "Cuba", "Zeeland", "Van Wert", "Delhi", "Bavaria", "Florida", "St. Lucia"]
    states = {"Iowa": "Iowa", "WI": "Wisconsin", "Maine": "Maine", "N.H.": "New Hampshire"}
    texts = pl.Series([form.format(name, state) for name in names for state in states])
    assert resolve(texts)["region"].to_list() == [*states.values()] * len(names)


def test_every_short_form_names_a_place():
    for (city, region, _), phrases in _SHORT_FORMS.items():
        for phrase in phrases.split("|"):
            assert resolve(pl.Series([phrase])).row(0)[:2] == (city, region), phrase


def test_a_question_about_a_county_is_not_answered_for_all_england():
    assert resolve_query("Halifax, Yorkshire")["city"] == "Halifax"
    assert resolve_query("England") == {"region": "England", "country": UK}
    with pytest.raises(InputError, match="no known city"):
        resolve_query("Yorkshire")


def test_nonsense_stays_unknown():
    assert resolve(pl.Series(NONSENSE)).rows() == [(None, None, None)] * len(NONSENSE)


@settings(max_examples=25)
@given(st.lists(st.sampled_from([*PLACES, *NONSENSE]) | st.text(), max_size=4))
def test_a_text_resolves_alike_in_any_company(texts):
    alone = [resolve(pl.Series([text], dtype=pl.String)).row(0) for text in texts]
    assert resolve(pl.Series(texts, dtype=pl.String)).rows() == alone
