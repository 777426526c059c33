"""Finds things in a snapshot, with indexes that are built once."""

import functools
import threading
from collections.abc import Callable, Iterable, Mapping
from weakref import WeakKeyDictionary

import numpy as np
import polars as pl

from flockwatch.core.arrays import Int32s, Keys
from flockwatch.core.errors import InputError, NotFoundError
from flockwatch.core.keys import KeyIndex
from flockwatch.core.paged_arrays import paged_array
from flockwatch.core.resident import release_pages
from flockwatch.core.sparse import Matrix
from flockwatch.model.events.accounts import account_key, key_of
from flockwatch.model.events.kinds import Kind
from flockwatch.model.graph.graph import Graph
from flockwatch.model.graph.matrices import links_of_table
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.model.snapshot.structure import communities_note


def per_snapshot[Derived](derive: Callable[[Snapshot], Derived]) -> Callable[[Snapshot], Derived]:
    """Keep a function's result as long as its snapshot lives. It must not hold the snapshot."""
    results: WeakKeyDictionary[Snapshot, Derived] = WeakKeyDictionary()
    lock = threading.RLock()  # an `Analysis` derives its tables from the snapshot inside it

    @functools.wraps(derive)
    def once(snapshot: Snapshot) -> Derived:
        if snapshot not in results:
            with lock:
                if snapshot not in results:
                    results[snapshot] = derive(snapshot)
        return results[snapshot]

    return once


@per_snapshot
def row_index(snapshot: Snapshot) -> KeyIndex:
    """Each account's key, numbered by its row."""
    return KeyIndex.of(snapshot.accounts["key"].to_numpy()).moved(paged_array)


@per_snapshot
def networks(snapshot: Snapshot) -> list[str]:
    """The networks of a snapshot's accounts, the default one first."""
    return snapshot.accounts["network"].unique().sort().to_list()


@per_snapshot
def by_pagerank(snapshot: Snapshot) -> Int32s:
    """The rows from the highest PageRank down, ties by id."""
    ranks = snapshot.accounts.select(
        pl.arg_sort_by("pagerank", descending=True, maintain_order=True)
    )
    return paged_array(ranks.to_series().cast(pl.Int32).to_numpy())


@per_snapshot
def rank_of(snapshot: Snapshot) -> Int32s:
    """Each row's place in `by_pagerank`, from 1."""
    ranks = np.empty(snapshot.accounts.height, np.int32)
    ranks[by_pagerank(snapshot)] = np.arange(1, len(ranks) + 1)
    return paged_array(ranks)


@per_snapshot
def graph_of(snapshot: Snapshot) -> Graph:
    """The accounts and links of a snapshot, which keeps no profiles or texts."""
    links: Mapping[Kind, Matrix] = links_of_table(
        snapshot.tables["links"], snapshot.accounts.height
    )
    nothing = pl.DataFrame(schema={"row": pl.Int32, "text": pl.String})
    return Graph(snapshot.accounts, links, nothing.select("row"), nothing)


def build_indexes(snapshot: Snapshot) -> None:
    """Build what plain look-ups need, so that no request waits for it."""
    for index in row_index, networks, rank_of, _handle_index:
        index(snapshot)
        release_pages()


def account_names(snapshot: Snapshot, rows: pl.Series) -> pl.DataFrame:
    """account, network, handle and name of some rows."""
    return snapshot.accounts.select(pl.col("account", "network", "handle", "name").gather(rows))


def shown_names(snapshot: Snapshot, rows: pl.Series) -> pl.Series:
    """What to call some accounts in a sentence."""
    return (
        account_names(snapshot, rows).select(pl.coalesce("handle", "name", "account")).to_series()
    )


def check_community(snapshot: Snapshot, community: int) -> None:
    """Refuse an id that the snapshot does not have."""
    if community not in snapshot.tables["communities"]["community"].to_numpy():
        raise no_community(community, snapshot)


def no_community(community: int, snapshot: Snapshot) -> NotFoundError:
    """The error for an id that a snapshot does not have."""
    missing = f"no community {community!r} in snapshot {snapshot.info.id}"
    if not snapshot.info.summary.get("communities") and (note := communities_note(snapshot.info)):
        missing += f". {note.removesuffix('.')}"
    return NotFoundError(missing)


def community_rows(snapshot: Snapshot, community: int) -> Int32s:
    """The members of a community."""
    check_community(snapshot, community)
    rows = (snapshot.accounts["community"] == community).arg_true().to_numpy().astype(np.int32)
    if not len(rows):  # all of them have been erased
        raise no_community(community, snapshot)
    return rows


def find_account(snapshot: Snapshot, account: str, network: str | None = None) -> int:
    """The row of an id or a handle. Without a network: the default one, or the only one with it."""
    return find_named(
        lambda keys: _rows_of_keys(snapshot, keys), networks(snapshot), account, network
    )


def find_named(
    find: Callable[[Keys], Int32s],
    known_networks: Iterable[str],
    account: str,
    network: str | None,
) -> int:
    """`find_account` over any index of keys."""
    tried = list(known_networks) if network is None else [network]
    rows = find(np.array([key_of(account, name) for name in tried], np.uint64)).tolist()
    found: dict[str, int] = {name: row for name, row in zip(tried, rows, strict=True) if row >= 0}
    if not found:
        raise NotFoundError(f"no account '{account}'" + (f" on {network}" if network else ""))
    if len(found) > 1 and "" not in found:
        raise InputError(f"'{account}' is on {', '.join(found)}: say which network")
    return found[min(found)]


@per_snapshot
def _handle_index(snapshot: Snapshot) -> tuple[KeyIndex, Int32s]:
    """The handles that one account alone has, and their rows; the last row is -1 for a miss."""
    handles = (
        snapshot.accounts.select("handle", "network")
        .with_row_index("row")
        .drop_nulls()
        .select("row", key=account_key(pl.col("handle"), pl.col("network")))
        .filter(pl.col("key").is_unique())
    )
    rows = np.append(handles["row"].to_numpy(), -1).astype(np.int32)
    return KeyIndex.of(handles["key"].to_numpy()), rows


def _rows_of_keys(snapshot: Snapshot, keys: Keys) -> Int32s:
    rows = row_index(snapshot).find(keys)
    if rows.max(initial=-1) >= 0:
        return rows
    handles, handle_rows = _handle_index(snapshot)
    return handle_rows[handles.find(keys)]
