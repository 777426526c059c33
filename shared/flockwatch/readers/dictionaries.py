"""NetworkX's edge list, whose third cell is a Python dictionary: `0 4 {'weight': 0.5}`."""

import re
from collections.abc import Iterable

import polars as pl

from flockwatch.core.errors import InputError
from flockwatch.readers.delimited import COMMENT, head_lines
from flockwatch.readers.stream import at_most
from flockwatch.readers.table import ERROR, LINE, QUOTED_VALUE, InputTable, rows_at_once
from flockwatch.readers.vocabulary import OTHER_COLUMNS

_NAME = r"[^,;\t{]*[^\s,;{]"
_ROW = rf"^\s*(?:(\S+) +(\S+) +|({_NAME})[,;\t] *({_NAME})[,;\t] *)(\{{(?:'.*)?\}})\s*$"
_MORE_WORDS = r"^\s*(?:[^\s,;{]+ +){3,}\{(?:'.*)?\}\s*$"
# If more than one row in this many has them, the rest would be a skewed part of the graph.
_UNCLEAR_ONE_IN = 10
_VALUE = r"""(?:np\.\w+\()?(?:'([^']*)'|"([^"]*)"|([^,})]+))"""
# The bytes in which keys are looked for: a rough limit, as each known key searches them once.
_BYTES_TRIED = 2**20


def has_dictionaries(head: bytes) -> bool:
    """Whether most of the first rows have the form. Refuses them if names hold the separator."""
    lines = pl.Series(head_lines(head), dtype=pl.String)
    rows = lines.filter(lines.str.contains(r"^\s*[^\s#]"))
    unclear = rows.filter(rows.str.contains(_MORE_WORDS) & ~rows.str.contains(_ROW))
    if _UNCLEAR_ONE_IN * len(unclear) > len(rows):
        raise InputError(
            f"in '{unclear[0][:QUOTED_VALUE]}' names hold spaces, so it is not clear where one "
            "ends; have NetworkX write the edge list with delimiter=','"
        )
    return 2 * rows.str.contains(_ROW).sum() > len(rows)


def dictionary_table(head: bytes, blocks: Iterable[tuple[int, bytes]]) -> InputTable:
    """A column for each key that an edge list may have and that the first block uses."""
    known = (name for names in OTHER_COLUMNS.values() for name in names)
    keys = [name for name in known if re.search(_key(name).encode(), head[:_BYTES_TRIED])]
    frames = (
        _frame(line, block, keys)
        for line, block in at_most(blocks, rows_at_once(len(keys) + re.compile(_ROW).groups))
    )
    return InputTable("NetworkX dictionaries", ["source", "target", *keys], frames)


def _key(name: str) -> str:
    return f"(?i)'{'_?'.join(name)}': *"


def _frame(line: int, block: bytes, keys: list[str]) -> pl.DataFrame:
    lines = pl.Series("text", [block.decode()]).str.split("\n").explode().to_frame()
    text = pl.col("text")
    rows = lines.with_row_index(LINE, line).filter(
        text.str.contains(r"\S") & ~text.str.contains(COMMENT)
    )
    rows = rows.select(pl.col(LINE).cast(pl.Int64), text.str.extract_groups(_ROW)).unnest("text")
    values = {key: pl.col("5").str.extract_groups(_key(key) + _VALUE) for key in keys}
    return rows.select(
        LINE,
        pl.when(pl.col("5").is_null()).then(pl.lit("not two accounts and a {…}")).alias(ERROR),
        source=pl.coalesce("1", "3"),
        target=pl.coalesce("2", "4"),
        **{key: pl.coalesce(value.struct[at] for at in range(3)) for key, value in values.items()},
    )
