"""The nodes in a graph as JSON, as NetworkX, D3 and Graphology write it."""

from typing import Any

import polars as pl

from flockwatch.readers.graph_nodes import Nodes, Value
from flockwatch.readers.records import Records, decoded, decoder

_decode = decoder(dict[str, Any])


def node_profiles(nodes: Records, links: Records) -> pl.DataFrame:
    """D3 and early NetworkX link nodes by their places in the list, which are then the accounts."""
    texts = zip(nodes.lines, nodes.texts, strict=True)
    listed = [(line, node) for line, text in texts for node in decoded(_decode, [text])]
    ids = [node.pop("id", node.pop("key", None)) for _, node in listed]
    ends = {
        str(link.get(end)) for link in decoded(_decode, links.texts) for end in ("source", "target")
    }
    by_place = ends - set(map(str, ids)) and ends <= set(map(str, range(len(ids))))
    collected = Nodes()
    for end in ends:
        collected.account_of(end)  # the links are read as they are, so no node may be renamed
    for place, ((line, node), id_) in enumerate(zip(listed, ids, strict=True)):
        values = _values(node)
        if by_place and id_ is not None:
            values.setdefault("label", str(id_))
        account = place if by_place else id_
        if account is not None:
            collected.add(line, str(account), values)
    return collected.take()


def _values(node: dict[str, Any]) -> dict[str, Value]:
    """Lists are joined, as in a cell, and the objects of a drawing are left out."""
    inner = node.get("attributes")
    return {
        title: "; ".join(map(str, value)) if isinstance(value, list) else value
        for title, value in (node | inner if isinstance(inner, dict) else node).items()
        if value not in (None, "", []) and not isinstance(value, dict)
    }
