"""Edge lists: a row is an event from one account to another."""

from collections.abc import Iterator

import polars as pl

from flockwatch.core.errors import InputError
from flockwatch.model.events.kinds import TARGETED, Kind
from flockwatch.readers.opened import note_once
from flockwatch.readers.options import ReadOptions
from flockwatch.readers.spellings import (
    MIDNIGHT,
    STAND_INS,
    account_problem,
    bare_id,
    with_plain_numbers,
    with_plain_times,
)
from flockwatch.readers.table import (
    ERROR,
    FRAME,
    LINE,
    MISSING,
    InputTable,
    as_text,
    plain,
)
from flockwatch.readers.tables.cells import addresses
from flockwatch.readers.tables.columns import implied_type, lacks_types, link_roles
from flockwatch.readers.tables.contents import Contents
from flockwatch.readers.tables.doubts import FEW_FAILURES
from flockwatch.readers.tables.profiles import profile_texts
from flockwatch.readers.vocabulary import DIRECTIONS, MENTIONS_IN_RETWEETS, TYPE_WORDS, UNDIRECTED

NO_EDGES = "it lists no edges"
_BOTH_WAYS = "an undirected edge is read as one event each way"
_NO_WEIGHT = "is no number; a missing weight is taken as 1"
_AS_ONE = "to take all rows as one type, name it with --type"
_ENDS = ("source", "target")
_KINDS_WITH_LISTS = (FRAME, "Parquet", "JSON")
# `['b', 'c']`, `{'id': 'b'}` or `@b @c`
_SEVERAL = r"""^(\[\s*(['"{].*|[\d, ]*)\]|\{['"].*\}|@\w+([ ,;]+@\w+)+)$"""
# A quick test of a whole column, as lines: without a match, no id needs a closer look.
_ODD = r"(?m)^['=\[{:-]|\.0$|[ ,;]@|\ufffd"
_DASHES = r"^:?-+[:>]?$"
_NO_TYPE = ("", *DIRECTIONS)


def read_edges(
    table: InputTable, options: ReadOptions, notes: list[str], roles: dict[str, str] | None = None
) -> Iterator[pl.DataFrame]:
    """The raw tables of an edge list. Without `roles`, its ends are `source` and `target`."""
    roles = dict(roles or link_roles(Contents(table), _ENDS, options))
    if "type" in roles and lacks_types(table, roles["type"]):
        doubt = f"{table.title(roles['type'])} holds no types of event in its first rows; {_AS_ONE}"
        if not options.columns() and table.sample.height >= FEW_FAILURES:
            raise InputError(doubt)
        notes.append(doubt)
    types = _Types(options, implied_type(roles["source"], roles["target"]), notes)
    raws: Iterator[pl.DataFrame] = (_raw(frame, table, roles, types) for frame in table.frames)
    if table.undirected or "direction" in roles:
        raws = (_both_ways(raw, notes) for raw in raws)
    if options.reverse:
        raws = map(_reversed, raws)
    if "time" in roles:
        raws = with_plain_times(map(_one_time_each, raws), options.day_first, notes)
    if "weight" in roles:
        raws = (_noting_missing_weights(raw, notes) for raw in raws)
        raws = with_plain_numbers(raws, european=table.decimal_commas)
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
        if inside := [word for word, name in words.items() if name in MENTIONS_IN_RETWEETS]:
            note_once(self._notes, "mentions inside retweets are passed over")
            raw = raw.filter(~pl.col("type").is_in(inside).fill_null(False))
        # Among named types, a blank is a mistake unless the user said what it stands for.
        fill = self._given or all(name in _NO_TYPE for name in words.values())
        spelled = {
            word: self._default() if name in _NO_TYPE and fill else TYPE_WORDS.get(name, word)
            for word, name in words.items()
        }
        if any(word != ours for word, ours in spelled.items()):
            raw = raw.with_columns(pl.col("type").replace_strict(spelled, return_dtype=pl.String))
        return raw

    def _default(self) -> str:
        if self._given is None:
            note_once(
                self._notes, "the rows do not say what they are: taken as retweets (see --type)"
            )
        return self._given or Kind.RETWEET.word


def _raw(
    frame: pl.DataFrame, table: InputTable, roles: dict[str, str], types: _Types
) -> pl.DataFrame:
    raw = pl.DataFrame(
        {"line": frame[LINE], "error": frame[ERROR]}
        | {role: _typed(role, frame[name]) for role, name in roles.items()}
    ).with_row_index("row")
    if "clock" in roles:
        day = pl.col("time").cast(pl.String).str.strip_chars().str.strip_suffix(MIDNIGHT)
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
    if "urls" in roles:
        raw = raw.with_columns(addresses(pl.col("urls")))
    return raw.drop("row")


def _one_time_each(raw: pl.DataFrame) -> pl.DataFrame:
    """A row for each time of Gephi's `<[first, second]>`. They share its weight, and not its id."""
    first = raw["time"].drop_nulls().head(1)
    if first.dtype != pl.String or not first.str.starts_with("<[").any():
        return raw
    time = pl.col("time")
    times = pl.coalesce(time.str.extract(r"^<\[([^;]*)\]>$").str.split(", "), pl.concat_list(time))
    single = times.list.len() == 1
    if "id" in raw.columns:
        raw = raw.with_columns(pl.when(single).then("id"))
    if "weight" in raw.columns:
        weight = pl.col("weight").cast(pl.String)
        share = pl.when(~single).then(weight.cast(pl.Float64, strict=False) / times.list.len())
        raw = raw.with_columns(pl.coalesce(share.cast(pl.String), weight).alias("weight"))
    return raw.with_columns(times).explode("time")


def _noting_missing_weights(raw: pl.DataFrame, notes: list[str]) -> pl.DataFrame:
    if raw.schema["weight"] == pl.String and not any(_NO_WEIGHT in note for note in notes):
        missing = raw.select("line", "weight").filter(pl.col("weight").is_in(["-", *MISSING]))
        notes += [f"line {n}: weight '{cell}' {_NO_WEIGHT}" for n, cell in missing.head(1).rows()]
    return raw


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
    odd = value.str.join("\n").str.contains(_ODD) | value.is_in([*MISSING, *STAND_INS]).any()
    if not raw.select(odd).item():
        return raw
    bare = bare_id(value)
    if role == "id":
        return raw.with_columns(pl.when(~value.is_in(MISSING)).then(bare))
    problem = pl.format(
        f"{role} '{{}}' stands for a missing value; write an account as @{{}}", value, value
    )
    problems = (
        pl.when(value.is_in(MISSING) | value.str.contains(_DASHES))
        .then(problem)
        .when(value.str.contains(_SEVERAL))
        .then(pl.lit(f"{role} is a list or an object; write one row for each account"))
        .otherwise(account_problem(value, role))
    )
    return raw.with_columns(bare, error=pl.coalesce("error", pl.when(_needs(role)).then(problems)))


def _needs(role: str) -> pl.Expr:
    return pl.lit(True) if role == "source" else pl.col("type").is_in([k.word for k in TARGETED])


def _both_ways(raw: pl.DataFrame, notes: list[str]) -> pl.DataFrame:
    """Adds the reverse of each undirected edge; with no `direction` column, all of them are."""
    back = raw.filter(pl.col("source") != pl.col("target"), pl.col("error").is_null())
    if "direction" in raw.columns:
        back = back.filter(
            pl.col("direction").str.strip_chars().str.to_lowercase().is_in(UNDIRECTED)
        )
    if back.height:
        note_once(notes, _BOTH_WAYS)
        raw = pl.concat([raw, _reversed(back)]).sort("line", maintain_order=True)
    return raw.drop("direction", strict=False)


def _reversed(raw: pl.DataFrame) -> pl.DataFrame:
    return raw.with_columns(source="target", target="source")
