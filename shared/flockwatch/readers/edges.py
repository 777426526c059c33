"""Edge lists: a row is an event from one account to another."""

from collections.abc import Iterator, Mapping

import polars as pl

from flockwatch.errors import InputError
from flockwatch.events.kinds import TARGETED, Kind
from flockwatch.readers.columns import implied_type, roles_of, starts_with_header
from flockwatch.readers.delimited import SEMICOLONS
from flockwatch.readers.options import ReadOptions
from flockwatch.readers.profiles import profile_texts
from flockwatch.readers.spellings import bare_id, with_plain_numbers, with_plain_times
from flockwatch.readers.table import ERROR, LINE, MISSING, Table, as_text, plain
from flockwatch.readers.vocabulary import TYPE_WORDS

NO_EDGES = "it lists no edges"
BOTH_WAYS = "an undirected edge is read as one event each way"
_ENDS = ("source", "target")
_KINDS_WITH_LISTS = ("data frame", "Parquet", "JSON")
_PRINTED_LIST = r"""^\[(['"].*['"]|[\d, ]*)\]$"""
_UNDIRECTED = ("undirected", "mutual")
# Gephi's `Type` column holds these, and says nothing of what an edge is.
_DIRECTIONS = ("", "directed", *_UNDIRECTED)


def read_edges(table: Table, options: ReadOptions, notes: list[str]) -> Iterator[pl.DataFrame]:
    """The raw tables of an edge list."""
    roles = roles_of(table, options, notes)
    frames = table.frames
    if table.header is not None:
        titles = {roles[end]: table.header[table.names.index(roles[end])] for end in _ENDS}
        if table.sample[roles["source"]].dtype == pl.String:
            frames = (_without_header(frame, titles) for frame in frames)
    elif starts_with_header(table, roles, options, notes):
        titles = {name: as_text(table.sample[name])[0] for name in table.names}
        frames = (_without_header(frame, titles) for frame in frames)
    if options.type and "type" in roles:
        words = {plain(word or "") for word in as_text(table.sample[roles["type"]]).unique()}
        if words.isdisjoint([*TYPE_WORDS, *_DIRECTIONS]):
            notes.append(f"{table.title(roles.pop('type'))} holds no types of event: not used")
    types = _Types(options, implied_type(roles), notes)
    raws: Iterator[pl.DataFrame] = (_raw(frame, table, roles, types) for frame in frames)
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


def _without_header(frame: pl.DataFrame, titles: Mapping[str, str | None]) -> pl.DataFrame:
    """Files joined with `cat` repeat their header."""
    same = pl.repeat(True, frame.height, eager=True)
    for name, title in titles.items():
        same &= as_text(frame[name]).eq_missing(title)
        if not same.any():
            return frame
    return frame.filter(~same)


def _raw(frame: pl.DataFrame, table: Table, roles: dict[str, str], types: _Types) -> pl.DataFrame:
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
    if table.kind in _KINDS_WITH_LISTS:
        raw = _one_account_each(raw)
    raw = types.apply(raw)
    if (is_profile := raw["type"] == Kind.PROFILE.word).any():
        rows = frame[raw["row"].filter(is_profile)]
        text = raw.get_column("text", default=pl.Series("text", [None] * len(raw), pl.String))
        raw = raw.with_columns(text.scatter(is_profile.arg_true(), profile_texts(rows)))
    for role in raw.select(pl.col("^(source|target|id)$")).columns:
        raw = _with_plain_ids(raw, role)
    return raw.drop("row")


def _one_account_each(raw: pl.DataFrame) -> pl.DataFrame:
    """A row for each account of a list, which has come here as lines of text."""
    listed = [pl.col(end).str.contains("\n", literal=True) for end in _ENDS]
    if not raw.select(pl.any_horizontal(listed).any()).item():
        return raw
    both = pl.all_horizontal(listed).fill_null(False)
    raw = raw.with_columns(
        pl.when(~both).then(pl.col(_ENDS).str.split("\n")),
        error=pl.coalesce("error", pl.when(both).then(pl.lit("both source and target are lists"))),
    )
    return raw.explode("source").explode("target")


def _typed(role: str, column: pl.Series) -> pl.Series:
    keeps = role in ("time", "weight") and column.dtype.is_numeric()
    if keeps or (role == "time" and column.dtype in (pl.Date, pl.Datetime)):
        return column.fill_nan(None) if column.dtype.is_float() else column
    return as_text(column)


def _with_plain_ids(raw: pl.DataFrame, role: str) -> pl.DataFrame:
    """Ids as they were meant; a missing value or a printed list for an account rejects its row."""
    value = pl.col(role)
    odd = value.str.ends_with(".0") | pl.any_horizontal(map(value.str.starts_with, "'=["))
    if not raw.select((odd | value.is_in(MISSING)).any()).item():
        return raw
    bare = bare_id(value)
    if role == "id":
        return raw.with_columns(pl.when(~value.is_in(MISSING)).then(bare))
    problem = pl.format(
        f"{role} '{{}}' stands for a missing value; write an account as @{{}}", value, value
    )
    problems = (
        pl.when(value.is_in(MISSING))
        .then(problem)
        .when(value.str.contains(_PRINTED_LIST))
        .then(pl.lit(f"{role} is a list; write one row for each account"))
    )
    return raw.with_columns(bare, error=pl.coalesce("error", pl.when(_needs(role)).then(problems)))


def _needs(role: str) -> pl.Expr:
    return pl.lit(True) if role == "source" else pl.col("type").is_in([k.word for k in TARGETED])


def _reversed(raw: pl.DataFrame) -> pl.DataFrame:
    return raw.with_columns(source="target", target="source")
