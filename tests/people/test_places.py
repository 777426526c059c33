import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flockwatch.analyses.people.places import resolve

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
}
NONSENSE = [
    *("the moon", "Earth", "somewhere over the rainbow", "in my head", "Hogwarts", "he/him", "ok"),
    *("127.0.0.1", "N/A", "https://paris.example.com", "nice to meet you", "asdfgh", "", None),
]


@pytest.mark.parametrize(("text", "place"), PLACES.items())
def test_places_as_people_type_them(text, place):
    assert resolve(pl.Series([text])).row(0) == place


def test_nonsense_stays_unknown():
    assert resolve(pl.Series(NONSENSE)).rows() == [(None, None, None)] * len(NONSENSE)


@settings(max_examples=25)
@given(st.lists(st.sampled_from([*PLACES, *NONSENSE]) | st.text(), max_size=4))
def test_a_text_resolves_alike_in_any_company(texts):
    alone = [resolve(pl.Series([text], dtype=pl.String)).row(0) for text in texts]
    assert resolve(pl.Series(texts, dtype=pl.String)).rows() == alone
