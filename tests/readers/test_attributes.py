"""The user's own columns about accounts."""

import json

import pandas as pd
import pytest

from flockwatch.core.errors import InputError
from flockwatch.readers import ReadOptions
from flockwatch.readers.in_memory import read_object
from tests.readers import samples
from tests.readers.reading import Reading

ROWS = [
    ["Party", "Handle", "Age", "Score", "Elected", "Zip code"],
    ["Green", "ann", 41, 0.5, True, "01234"],
    ['The "Blues"', "bob", "NA", 2, False, "99501"],
]
EXPECTED = {
    "ann": {"Party": "Green", "Age": 41, "Score": 0.5, "Elected": True, "Zip code": "01234"},
    "bob": {"Party": 'The "Blues"', "Score": 2, "Elected": False, "Zip code": "99501"},
}


def attributes(reading):
    assert not reading.rejected
    profiles = (event for event in reading.events if event["type"] == "profile")
    return {event["source"]: json.loads(event["attributes"] or "{}") for event in profiles}


@pytest.mark.parametrize(
    "content",
    [
        samples.table(*ROWS),
        "Members; 2024\n\n" + samples.table(*ROWS),
        samples.table(*ROWS, delimiter=";").replace("0.5", "0,5"),
        samples.table(["", "", "Numbers", "", "Other", ""], *ROWS),
        samples.workbook(Members=[["Members"], *ROWS]),
        samples.lines(*(dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:])),
    ],
    ids=["CSV", "title", "semicolons", "two headers", "xlsx", "JSON"],
)
def test_numbers_and_booleans_keep_their_type(read, content):
    reading = read(content, attributes=True)
    assert attributes(reading) == EXPECTED
    assert set(reading.column("text")) == {"{}"}
    assert attributes(reading)["ann"]["Elected"] is True


def test_a_data_frame_of_attributes():
    frame = pd.DataFrame(ROWS[1:], columns=ROWS[0])
    assert attributes(Reading(read_object(frame, ReadOptions(attributes=True)))) == EXPECTED


def test_the_account_is_the_first_column_unless_another_is_named(read):
    content = "who,role,boss\nann,user,cy\n"
    assert attributes(read(content, attributes=True)) == {"ann": {"role": "user", "boss": "cy"}}
    named = read(content, attributes=True, source_column="Boss")
    assert attributes(named) == {"cy": {"who": "ann", "role": "user"}}
    with pytest.raises(InputError, match="no column is called 'chief'"):
        read(content, attributes=True, source_column="chief")


def test_a_network_is_no_attribute_and_a_long_id_stays_text(read):
    reading = read("network,handle,twin\nX,ann,732822797798539265\n", attributes=True)
    assert reading.column("network") == ["x"]
    assert attributes(reading) == {"ann": {"twin": "732822797798539265"}}


def test_a_number_in_doubt_stays_as_it_was_written(read):
    assert attributes(read("handle;fans\nann;1.200\n", attributes=True)) == {
        "ann": {"fans": "1.200"}
    }
