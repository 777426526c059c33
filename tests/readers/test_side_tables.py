"""Tables of labels and decisions, which are opened as any other text table is."""

import pytest

from flockwatch.core.errors import InputError
from flockwatch.readers.side_tables import read_side_table


def test_the_needed_columns_are_found_below_a_comment(tmp_path):
    path = tmp_path / "labels.csv"
    path.write_text("# parties\nHandle;Label\nada; green\n")
    table = read_side_table(path, ["handle", "label"])
    assert table.select("handle", "label", "line").rows() == [("ada", "green", 3)]


@pytest.mark.parametrize("text", ["", "handle,party\nada,green\n", "0 4 {'weight': 0.5}\n"])
def test_any_other_table_is_refused_by_the_columns_that_it_needs(tmp_path, text):
    path = tmp_path / "labels.csv"
    path.write_text(text)
    with pytest.raises(InputError, match="it needs the columns handle, label"):
        read_side_table(path, ["handle", "label"])
