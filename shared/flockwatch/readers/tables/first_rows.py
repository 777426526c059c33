"""What the first rows of a table with no known header show: a header after all, or no edge list."""

import re
from collections.abc import Sequence

import polars as pl

from flockwatch.readers.table import ERROR, SAMPLE_ROWS, InputTable, as_text, plain
from flockwatch.readers.vocabulary import EITHER_END, OTHER_COLUMNS, PROFILE_COLUMNS

NUMBER = r"^[-+]?[\d.,]*\d([eE][-+]?\d+)?$"
# The rows and the columns that are looked at: a round number, enough to show a pattern.
_CORNER = 12
TITLES = {
    "label",
    "class",
    "category",
    "group",
    "community",
    "hashtag",
    "mentions",
    *EITHER_END,
}.union(*OTHER_COLUMNS.values(), *PROFILE_COLUMNS.values())


def first_rows(table: InputTable) -> list[list[str]]:
    """The top left corner of the table, as text."""
    corner = table.sample.head(_CORNER).select(table.names[:_CORNER])
    columns = ([(cell or "").strip() for cell in as_text(column)] for column in corner)
    return [list(row) for row in zip(*columns, strict=True)]


def is_matrix(table: InputTable) -> bool:
    """Whether it is a square of numbers, with the same names on both sides or an empty diagonal."""
    rows = first_rows(table)
    labelled = [row[0] for row in rows[1:]] == rows[0][1:]
    for top, left in ((0, 0), (1, 0), (1, 1)):
        size = len(table.names) - left
        body = [row[left:] for row in rows[top:]]
        square = table.sample.height == min(size + top, SAMPLE_ROWS)
        if square and all(re.match(NUMBER, cell) for row in body for cell in row):
            diagonal = [row[at] for at, row in enumerate(body[: len(body[0])])]
            empty = not "".join(diagonal).strip("0.,")
            named = bool(left and labelled)
            if (size > 2 and (empty or named)) or (size == 2 and empty and named):
                return True
    return False


def is_adjacency_list(table: InputTable) -> bool:
    """Whether the rows have many lengths, and what follows the second cell is accounts too."""
    filled = pl.sum_horizontal(pl.col(*table.names, ERROR).is_not_null())
    lengths = table.sample.select(filled).to_series()
    if lengths.filter(lengths > 1).n_unique() < 3:
        return False
    accounts = pl.concat(map(table.values, table.names[:2])).implode()
    return all(table.values(name).is_in(accounts).any() for name in table.names[2:4])


def has_known_titles(table: InputTable) -> bool:
    """Whether the first row has two words such as `name` and `city`, which no later row has."""
    first, *below = ({plain(cell) for cell in row} for row in first_rows(table))
    return len((first & TITLES).difference(*below)) >= 2


def has_row_labels(table: InputTable) -> bool:
    """Whether the first row is a header with no name for the first column, as from R or pandas."""
    first, *below = first_rows(table)
    labels = [row[0] for row in below]
    if len(first) < 3 or not below or not all(labels) or len(set(labels)) < len(labels):
        return False
    counted = labels == [str(number) for number in range(1, len(below) + 1)]
    shifted = counted and not first[-1] and not re.match(NUMBER, first[0])  # R's write.table
    titles = first[1:]
    worded = all(titles) and not any(re.match(NUMBER, title) for title in titles)
    numbered = titles == [str(number) for number in range(len(titles))]
    return shifted or (not first[0] and (numbered or (worded and "".join(labels).isdecimal())))


def are_numbered_titles(titles: Sequence[str], below: Sequence[str]) -> bool:
    """Whether two cells are like `V1,V2`, `person_a,person_b` or `0,1`, and the accounts unlike."""
    pair = re.fullmatch(r"(|[vx]|\D{3,})(.),\1(.)", ",".join(map(plain, titles)))
    if not (pair and below):
        return False
    if not pair[1]:
        return list(titles) == ["0", "1"] and not any(re.match(NUMBER, cell) for cell in below)
    alike = any(re.fullmatch(rf"{pair[1]}(\d+|.)", plain(cell)) for cell in below)
    return pair[2] + pair[3] in ("01", "12", "ab") and not alike
