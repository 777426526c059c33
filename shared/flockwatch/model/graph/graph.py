"""The graph that every analysis reads."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import polars as pl

from flockwatch.core.paged_arrays import paged_matrix
from flockwatch.core.sparse import Matrix
from flockwatch.model.events.kinds import LINKS, Kind

_NO_ATTRIBUTES = pl.DataFrame(schema={"row": pl.Int32, "attributes": pl.String})


@dataclass(frozen=True)
class Graph:
    """Accounts and what stands between them. An account's `row` is its place in `accounts`."""

    # key (UInt64), network ("" for the default), account, handle, name (both may be null).
    # Sorted by id (in lower case, without @), then network, so a lower row means a lower id.
    accounts: pl.DataFrame
    # For each of LINKS, [source row, target row] -> weight, with sorted 32-bit indices and no
    # self-links or zeros. Interactions add their weights; a follow counts once, at its
    # greatest weight.
    links: Mapping[Kind, Matrix]
    # row (Int32) and the latest value of each profile field, for the accounts with a profile.
    # `only_named`: it has only a handle and a name, and they came beside a post or a link.
    profiles: pl.DataFrame
    # row (Int32) of the acting account, text: one line for each post or interaction with text, in
    # no order. It may be far larger than memory allows, so read it with `paging.slices`.
    texts: pl.DataFrame
    # row (Int32) and a JSON object of the user's own `attributes`, by row. No analysis reads them.
    attributes: pl.DataFrame = field(default_factory=_NO_ATTRIBUTES.clone)
    unmatched_attributes: int = 0  # ids and handles that have some, and are no account

    @property
    def size(self) -> int:
        """The number of accounts."""
        return self.accounts.height

    @cached_property
    def all_links(self) -> Matrix:
        """Follows and interactions together: the graph that PageRank runs on."""
        return paged_matrix(self.combined(LINKS))

    def combined(self, kinds: Iterable[Kind]) -> Matrix:
        """The sum of the links of some kinds. It may be shared: do not change it."""
        first, *others = sorted((self.links[kind] for kind in kinds), key=lambda m: -m.nnz)
        return sum((other for other in others if other.nnz), first)
