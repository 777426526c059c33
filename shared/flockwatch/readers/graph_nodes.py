"""The nodes of a graph file as profiles: a label names the account, and the rest are attributes."""

import re
from collections.abc import Mapping
from functools import lru_cache

import msgspec
import polars as pl

from flockwatch.model.events.kinds import Kind
from flockwatch.model.events.profile import Profile, incidental_id
from flockwatch.readers.table import MAX_COLUMNS, plain

type Value = str | int | float | bool
# The characters of a label that are tested for being a handle; the test is quadratic in them.
_MAX_HANDLE_LENGTH = 100
_NAMING = ("label", "name", "displayname", "handle", "screenname", "username")
# igraph and yEd number their nodes, and yEd those in a group too.
_is_numbered = re.compile(r"n\d+(?:::n\d+)*").fullmatch
_plain = lru_cache(MAX_COLUMNS)(plain)
_SCHEMA = {
    "line": pl.Int64,
    **dict.fromkeys(("source", "network", "id", "text", "attributes"), pl.String),
}


class Nodes:
    """Gives each node its account, and collects their profiles."""

    def __init__(self) -> None:
        # The account and network of each node that is not called by its id.
        self._accounts: dict[str, tuple[str, str | None]] = {}
        self._taken: set[str] = set()
        self._rows: list[tuple[int | str | None, ...]] = []

    def account_of(self, node: str) -> tuple[str, str | None]:
        """The account and its network. A node that an edge names before it comes keeps its id."""
        known = self._accounts.get(node)
        if known is None and _is_numbered(node):
            self._accounts[node] = (node, None)
        return known or (node, None)

    def add(self, line: int, node: str, values: Mapping[str, Value]) -> None:
        """A node with its values by title."""
        get = {_plain(title): str(value).strip() for title, value in values.items()}.get
        label = get("label") or get("name") or ""
        title = get("name") or label
        repeated = title.casefold() in self._taken  # two nodes with one label are two accounts
        account = node
        if title and not repeated and _is_numbered(node):
            self._taken.add(title.casefold())
            account = self._accounts.setdefault(node, (title, None))[0]
        is_handle = re.fullmatch(r"\S*[^\s\d]\S*", label[:_MAX_HANDLE_LENGTH]) and not repeated
        handle = get("handle") or get("screenname") or get("username") or (is_handle and label)
        name = get("displayname") or get("name") or label
        name = "" if name in (handle, account) else name
        profile = Profile(location=get("location"), bio=get("bio") or get("description"))
        if name or (handle and handle != account):
            profile.handle, profile.name = handle or account, name or None
        self._add_profile(line, account, None, profile, values)

    def add_exported(self, line: int, node: str, values: dict[str, Value]) -> None:
        """A node that flockwatch wrote, whose id and label may be made up."""
        account, network, handle, name = (
            str(values.pop(title, "")) or None for title in ("account", "network", "handle", "name")
        )
        self._accounts[node] = (account or node, network)
        self._add_profile(line, account or node, network, Profile(handle=handle, name=name), values)

    def take(self) -> pl.DataFrame:
        """The raw table of the nodes that were added since the last call."""
        rows, self._rows = self._rows, []
        table = pl.DataFrame(rows, _SCHEMA, orient="row")
        return table.with_columns(type=pl.lit(Kind.PROFILE.word))

    def _add_profile(
        self,
        line: int,
        account: str,
        network: str | None,
        profile: Profile,
        values: Mapping[str, Value],
    ) -> None:
        others = {title: value for title, value in values.items() if _plain(title) not in _NAMING}
        text, attributes = profile.as_text(), msgspec.json.encode(others).decode() if others else ""
        if attributes or profile != Profile():
            id_ = incidental_id(text + attributes)
            self._rows.append((line, account, network, id_, text, attributes or None))
