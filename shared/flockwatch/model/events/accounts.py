"""Account keys, and the table that turns keys back into names."""

import unicodedata
from collections.abc import Iterable

import numpy as np
import polars as pl
import xxhash

from flockwatch.core.arrays import Int32s, Int64s, Keys, grown
from flockwatch.core.keys import KeyIndex, mixed_key, text_key
from flockwatch.core.paging import set_aside, slices
from flockwatch.model.events.times import NEVER

NO_ACCOUNT = 0  # a key that an account has with a chance of 1 in 2**64
# The zero-width space, the marks that set the direction of text, and the byte order mark.
_INVISIBLE = "\u200b\u200e\u200f\u202a\u202b\u202c\u2066\u2067\u2068\u2069\ufeff"

# One row for each spelling of an account. `until` is the time of the newest event that used the
# spelling, or NEVER if one of them lasts: a name leaves the window with its last event.
NAME_SCHEMA = pl.Schema(
    {"key": pl.UInt64, "network": pl.String, "account": pl.String, "until": pl.Int64}
)


def folded(account: pl.Expr) -> pl.Expr:
    """An id or handle without what does not tell accounts apart: case, a leading @, the way that
    accents are encoded, and the invisible marks that come along when a name is copied.
    """
    plain = account.str.strip_chars(_INVISIBLE).str.strip_prefix("@")
    return plain.str.to_lowercase().str.normalize("NFC")


def is_platform_id(account: pl.Expr) -> pl.Expr:
    """Whether a name has the form of the ids that networks give out: a number or a DID."""
    return folded(account).str.contains(r"^(?:[0-9]+$|did:)")


def account_key(account: pl.Expr, network: pl.Expr) -> pl.Expr:
    """The key of each account; the default network is the empty text."""
    return text_key(pl.concat_str(network, folded(account), separator="\0"))


def key_of(account: str, network: str = "") -> int:
    """`account_key` of one account as a user typed it, without the cost of a query."""
    plain = account.strip().strip(_INVISIBLE).removeprefix("@")
    text = f"{network.strip().lower()}\0{unicodedata.normalize('NFC', plain.lower())}"
    return xxhash.xxh3_64_intdigest(text.encode(errors="replace"))


class Namer:
    """Gives accounts their keys, and each spelling's name only the first time."""

    def __init__(self) -> None:
        self._spellings = KeyIndex()
        self._keys: Keys = np.empty(0, np.uint64)

    def name(self, spellings: pl.DataFrame) -> tuple[Keys, pl.DataFrame]:
        """The key of each row of (network, account, until), and the names that are new."""
        known = len(self._spellings)
        hashes = spellings.select(text_key(pl.col("account")) ^ (text_key(pl.col("network")) // 2))
        numbers = self._spellings.add(hashes.to_series().to_numpy())
        new = np.flatnonzero(numbers >= known)
        names = _one_of_each(spellings, numbers[new] - known, new).with_columns(
            key=account_key(pl.col("account"), pl.col("network"))
        )
        self._keys = grown(self._keys, len(self._spellings))
        self._keys[known : len(self._spellings)] = names["key"].to_numpy()
        return self._keys[numbers], names.select(NAME_SCHEMA.names())


def stand_in_names(keys: Keys) -> pl.DataFrame:
    """For accounts whose names were wiped before a late profile showed them not to be erased."""
    names = [f"unnamed-{key:016x}" for key in keys.tolist()]
    table = pl.DataFrame({"key": keys, "account": pl.Series(names, dtype=pl.String)})
    return table.with_columns(network=pl.lit(""), until=NEVER).select(NAME_SCHEMA.names())


def merge_names(tables: Iterable[pl.DataFrame]) -> pl.DataFrame:
    """One row for each spelling."""
    names = pl.concat([pl.DataFrame(schema=NAME_SCHEMA), *tables], rechunk=True)
    hashes = names.select("key", text_key(pl.col("account")))
    return _one_of_each(names, KeyIndex().add(mixed_key(*hashes)), np.arange(names.height))


def preferred_spellings(names: pl.DataFrame) -> pl.DataFrame:
    """One row for each key: its shortest spelling, and of those the first in order."""
    contested = names["key"].is_duplicated()
    if not contested.any():
        return names
    ranked = names.filter(contested).sort(pl.col("account").str.len_bytes(), "account")
    return pl.concat([names.filter(~contested), ranked.unique("key", keep="first")])


def id_order(names: pl.DataFrame) -> pl.Series:
    """The rows of (network, account) in order of id, then network."""
    account = folded(pl.col("account"))
    if names["network"].n_unique() > 1:
        account = pl.concat_str(account, "network", separator="\0")
    ids = set_aside(part.select(account) for part in slices(names, "account"))
    return pl.concat(ids).to_series().arg_sort()


def _one_of_each(names: pl.DataFrame, numbers: Int32s, rows: Int64s) -> pl.DataFrame:
    """Of some rows, one for each of their numbers, with the latest `until`."""
    chosen = np.empty(int(numbers.max(initial=-1)) + 1, np.uint32)
    chosen[numbers] = rows
    until = np.full(len(chosen), np.iinfo(np.int64).min)
    np.maximum.at(until, numbers, names["until"].to_numpy()[rows])
    return names.drop("until")[chosen].with_columns(until=until)
