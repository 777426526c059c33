"""What single cells of a table of posts hold: ids, lists, printed objects, links and mentions."""

import ast
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

import msgspec
import polars as pl

from flockwatch.readers.records import UNREADABLE
from flockwatch.readers.spellings import BAD_BYTE, STAND_INS, bare_id
from flockwatch.readers.table import MISSING, trimmed
from flockwatch.readers.tables.contents import SCIENTIFIC, ZERO_FILLED, is_zero_filled

type _Record = dict[Any, Any]

_OBJECT = r"""^\[?\{\s*u?['"]|^\[?<?\w+[( ].*\b(?:username|screen_name|expanded_url) ?="""
TWEET_LINK = r"\b(?:twitter|x)\.com/(?:#!/)?(\w+)/status(?:es)?/(\d+)"
_BLUESKY_POST = r"^(?:at://[^/]+/app\.bsky\.feed\.|https://bsky\.app/profile/[^/]+/)(post/\w+)$"
PROFILE_LINK = r"^https?://(?:www\.)?(?:twitter|x)\.com/(\w+)/?$"
# On YouTube, a reply's id starts with that of the comment that it answers.
YOUTUBE_REPLY = r"^(Ug[\w-]{18,})\.[\w-]+$"
_ADDRESS = r"""https?://[^\s<>"|\\]+"""
_MEMBER = re.compile(r"""(\w+) ?= ?(c\([^)]*\)|"[^"]*"|'[^']*'|[\w.]+\b(?!\())""")
_ITEM = re.compile(r""""([^"]*)"|'([^']*)'|([\w.]+)\b(?!\()""")
_ACCOUNT = pl.Struct({"id": pl.String, "handle": pl.String})
_REFERENCE = pl.Struct(dict.fromkeys(("type", "post", "text", "id", "handle"), pl.String))
_HANDLES, _IDS = ("screen_name", "username", "handle"), ("id_str", "id", "user_id", "did")
_AROUND_ACCOUNTS = ("user_mentions", "mentions", "user", "author")


def column_ids(frame: pl.DataFrame, name: str | None) -> pl.Expr:
    """`plain_ids` of a column, if there is one."""
    return plain_ids(trimmed(frame[name])) if name else pl.lit(None, pl.String)


def plain_ids(cells: pl.Series) -> pl.Expr:
    """Ids without rtweet's `x` or Reddit's `t1_`; null if they are rounded or stand for none."""
    id_ = bare_id(pl.lit(cells)).str.replace(r"^x+(\d+)$|^t\d_(\w+)$", "${1}${2}")
    lost = f"^(?:{SCIENTIFIC}|-1)$" + (f"|{ZERO_FILLED}" if is_zero_filled(cells) else "")
    return pl.when(~id_.str.contains(lost)).then(id_)


def post_id(cell: pl.Expr) -> pl.Expr:
    """A post's id as the readers of JSON spell it, also from its address."""
    return pl.coalesce(
        cell.str.extract(TWEET_LINK, 2), "app.bsky.feed." + cell.str.extract(_BLUESKY_POST), cell
    )


def are_of_bluesky(accounts: pl.Series) -> bool:
    """Whether some are surely Bluesky's, and most may be. Other networks hold a few by a bridge."""
    surely = accounts.str.contains(r"^did:|\.bsky\.social$").any()
    return surely and 2 * accounts.str.contains(r"^did:|^@?[\w-]+(\.[\w-]+)+$").sum() > len(
        accounts
    )


def account(cell: pl.Expr) -> pl.Expr:
    """A handle or an id without `@` or the address around it; null for a stand-in."""
    real = ~cell.is_in([*STAND_INS, *MISSING]) & ~cell.str.contains(BAD_BYTE, literal=True)
    return pl.when(real).then(cell.str.replace(f"{PROFILE_LINK}|^/?@", "${1}"))


def items(cell: pl.Expr) -> pl.Expr:
    """The items of `a b`, `a|b`, `['a', 'b']`, `c("a", "b")` and the like."""
    bare = cell.str.replace(r"^(?:c|list)\(|^character\(0\)$", "")
    return bare.str.replace_all(r"\bu'", "'").str.extract_all(r"""[^\s,;|\[\]()'"]+""")


def addresses(cell: pl.Expr) -> pl.Expr:
    """The web addresses in a text or a list, without those that are cut off."""
    apart = cell.str.replace_all(r"[,;](https?://)", " ${1}")
    found = pl.element().filter(~pl.element().str.contains(r"…|\.\.\.$|[^\x00-\x7f]\?"))
    # A closing bracket belongs to the sentence unless the address opened it.
    trimmed = found.str.replace(r"""[.,;:!?'\]\u2019\u201d]+$""", "").str.replace(
        r"^([^(]*?)[.']*\)+$", "$1"
    )
    return apart.str.extract_all(_ADDRESS).list.eval(trimmed)


def are_printed(cells: pl.Series) -> bool:
    """Whether a column holds objects, as JSON, Python or R print them."""
    return cells.str.contains(_OBJECT).any()


def printed_accounts(cells: pl.Series) -> pl.Series:
    """For each cell that holds objects, a list of their `id` and `handle`."""
    found = [
        [_account(user) for user in _records(cell, _AROUND_ACCOUNTS) if _first(user, _HANDLES)]
        for cell in cells
    ]
    return pl.Series(found, dtype=pl.List(_ACCOUNT))


def printed_addresses(cells: pl.Series) -> pl.Series:
    """For each cell that holds objects, where their links lead, between spaces."""
    found = (
        (_first(link, ("expanded_url", "url")) or "" for link in _records(cell, ("urls",)))
        for cell in cells
    )
    return pl.Series([" ".join(links) for links in found], dtype=pl.String)


def printed_references(cells: pl.Series) -> pl.Series:
    """For each cell, a list of the posts that it refers to, with their authors if it has them."""

    def reference(post: _Record) -> _Record:
        author = _account(post["author"] if isinstance(post.get("author"), dict) else {})
        own = {"type": "type", "post": "id", "text": "text", "id": "author_id"}
        return author | {ours: text for ours, key in own.items() if (text := _first(post, (key,)))}

    found = [[reference(post) for post in _records(cell, ())] for cell in cells]
    return pl.Series(found, dtype=pl.List(_REFERENCE))


def _account(user: _Record) -> _Record:
    return {"id": _first(user, _IDS), "handle": _first(user, _HANDLES)}


def _first(record: _Record, keys: tuple[str, ...]) -> str | None:
    values = (record.get(key) for key in keys)
    text = next((str(value) for value in values if value and isinstance(value, str | int)), None)
    return text and text.encode(errors="replace").decode()


def _records(cell: str | None, inside: tuple[str, ...]) -> Iterator[_Record]:
    """A cell's objects, or those that they hold under one of some keys."""
    for line in (cell or "").split("\n"):  # a data frame's list has come as an item a line
        for record in _objects(_parsed(line)):
            key = next((key for key in inside if key in record), None)
            yield from [record] if key is None else _objects(record[key])


def _objects(value: object) -> list[_Record]:
    listed = value if isinstance(value, list) else [value]
    return [item for item in listed if isinstance(item, dict)]


def _parsed(text: str) -> object:
    """JSON, a Python literal, or the `name = value` pairs that R and Python print for objects."""
    if "{" in text:
        try:
            return msgspec.json.decode(text)
        except UNREADABLE:
            try:
                with warnings.catch_warnings(action="ignore"):
                    return ast.literal_eval(text)
            except ValueError, SyntaxError, TypeError, RecursionError, MemoryError:
                pass
    columns: defaultdict[str, list[str]] = defaultdict(list)
    for name, value in _MEMBER.findall(text):
        columns[name] += ["".join(item) for item in _ITEM.findall(value)]
    return [dict(zip(columns, row, strict=True)) for row in zip_longest(*columns.values())]
