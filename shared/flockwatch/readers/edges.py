"""Edge lists: a row is an event from one account to another."""

from collections.abc import Iterator

import polars as pl

from flockwatch.errors import InputError
from flockwatch.events.kinds import TARGETED, Kind
from flockwatch.readers.columns import (
    check_unknown_header,
    has_unknown_header,
    implied_type,
    roles_of,
)
from flockwatch.readers.delimited import SEMICOLONS
from flockwatch.readers.options import ReadOptions
from flockwatch.readers.profiles import profile_texts
from flockwatch.readers.spellings import bare_id, with_plain_numbers, with_plain_times
from flockwatch.readers.table import ERROR, LINE, MISSING, Table, as_text, plain
from flockwatch.readers.vocabulary import TYPE_WORDS

NO_EDGES = "it lists no edges"
BOTH_WAYS = "an undirected edge is read as one event each way"
_UNDIRECTED = ("undirected", "mutual")
# Gephi's `Type` column holds these, and says nothing of what an edge is.
_DIRECTIONS = ("", "directed", *_UNDIRECTED)


def read_edges(table: Table, options: ReadOptions, notes: list[str]) -> Iterator[pl.DataFrame]:
    """The raw tables of an edge list."""
    roles = roles_of(table, options, notes)
    first_line = 0
    if table.header is None and has_unknown_header(table, roles):
        numbered = options.source_column and options.target_column
        header = "" if numbered else f" ({check_unknown_header(table, roles)})"
        first_line = table.sample[LINE][0] + 1
        notes.append(f"line {first_line - 1} is taken as a header{header}")
    if options.type and "type" in roles:
        words = {plain(word or "") for word in as_text(table.sample[roles["type"]]).unique()}
        if words.isdisjoint([*TYPE_WORDS, *_DIRECTIONS]):
            notes.append(f"{table.title(roles.pop('type'))} holds no types of event: not used")
    types = _Types(options, implied_type(roles), notes)
    raws: Iterator[pl.DataFrame] = (
        _raw(frame.filter(pl.col(LINE) >= first_line) if first_line else frame, table, roles, types)
        for frame in table.frames
    )
    if options.reverse:
        raws = map(_reversed, raws)
    if "time" in roles:
        raws = with_plain_times(raws, options.day_first, notes)
    if "weight" in roles:
        raws = with_plain_numbers(raws, european=table.kind == SEMICOLONS)
    return raws


class _Types:
    """Spells the type column our way, and fills it where it is silent."""

    def __init__(self, options: ReadOptions, implied: Kind | None, notes: list[str]) -> None:
        self._notes = notes
        self._given = implied.word if implied is not None else None
        if options.type is not None:
            self._given = TYPE_WORDS.get(plain(options.type))
            if self._given is None:
                words = ", ".join(kind.word for kind in Kind)
                raise InputError(f"--type '{options.type}' is not one of {words}")

    def apply(self, raw: pl.DataFrame) -> pl.DataFrame:
        if "type" not in raw.columns:
            return raw.with_columns(type=pl.lit(self._default()))
        words = {word: plain(word or "") for word in raw["type"].unique()}
        if undirected := [word for word, name in words.items() if name in _UNDIRECTED]:
            self._note(BOTH_WAYS)
            both = pl.col("type").is_in(undirected) & (pl.col("source") != pl.col("target"))
            raw = pl.concat([raw, _reversed(raw.filter(both))]).sort("line", maintain_order=True)
        # Among named types, a blank is a mistake unless the user said what it stands for.
        fill = self._given or all(name in _DIRECTIONS for name in words.values())
        spelled = {
            word: self._default() if name in _DIRECTIONS and fill else TYPE_WORDS.get(name, word)
            for word, name in words.items()
        }
        if any(word != ours for word, ours in spelled.items()):
            raw = raw.with_columns(pl.col("type").replace_strict(spelled, return_dtype=pl.String))
        return raw

    def _default(self) -> str:
        if self._given is None:
            self._note("the rows do not say what they are: taken as retweets (see --type)")
        return self._given or Kind.RETWEET.word

    def _note(self, note: str) -> None:
        if note not in self._notes:
            self._notes.append(note)


def _raw(frame: pl.DataFrame, table: Table, roles: dict[str, str], types: _Types) -> pl.DataFrame:
    ends = ("source", "target")
    raw = pl.DataFrame(
        {"line": frame[LINE], "error": frame[ERROR]}
        | {role: _typed(role, frame[name]) for role, name in roles.items()}
    ).with_row_index("row")
    if "clock" in roles:
        day = pl.col("time").cast(pl.String).str.strip_chars().str.strip_suffix(" 00:00:00")
        time = pl.when(day != "").then(
            pl.concat_str(day, "clock", separator=" ", ignore_nulls=True)
        )
        raw = raw.with_columns(time=time).drop("clock")
    if table.header is not None:  # files joined with `cat` repeat their header
        titles = {end: table.header[table.names.index(roles[end])] for end in ends}
        if (raw["target"] == titles["target"]).any():
            raw = raw.remove(**titles)
    raw = types.apply(raw)
    if (is_profile := raw["type"] == Kind.PROFILE.word).any():
        rows = frame[raw["row"].filter(is_profile)]
        text = raw.get_column("text", default=pl.Series("text", [None] * len(raw), pl.String))
        raw = raw.with_columns(text.scatter(is_profile.arg_true(), profile_texts(rows)))
    for role in raw.select(pl.col("^(source|target|id)$")).columns:
        raw = _with_plain_ids(raw, role)
    return raw.drop("row")


def _typed(role: str, column: pl.Series) -> pl.Series:
    keeps = role in ("time", "weight") and column.dtype.is_numeric()
    if keeps or (role == "time" and column.dtype in (pl.Date, pl.Datetime)):
        return column.fill_nan(None) if column.dtype.is_float() else column
    return as_text(column)


def _with_plain_ids(raw: pl.DataFrame, role: str) -> pl.DataFrame:
    """Ids as they were meant; an account that stands for a missing value rejects its row."""
    value = pl.col(role)
    odd = value.str.ends_with(".0") | value.str.starts_with("'") | value.str.starts_with("=")
    if not raw.select((odd | value.is_in(MISSING)).any()).item():
        return raw
    bare = bare_id(value)
    if role == "id":
        return raw.with_columns(pl.when(~value.is_in(MISSING)).then(bare))
    problem = pl.format(
        f"{role} '{{}}' stands for a missing value; write an account as @{{}}", value, value
    )
    return raw.with_columns(
        bare,
        error=pl.coalesce("error", pl.when(value.is_in(MISSING) & _needs(role)).then(problem)),
    )


def _needs(role: str) -> pl.Expr:
    return pl.lit(True) if role == "source" else pl.col("type").is_in([k.word for k in TARGETED])


def _reversed(raw: pl.DataFrame) -> pl.DataFrame:
    return raw.with_columns(source="target", target="source")
