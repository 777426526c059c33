"""The nodes in a graph as JSON, as NetworkX, D3 and Graphology write it."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

import polars as pl

from flockwatch.readers.graph_nodes import Nodes, Value
from flockwatch.readers.records import Records, decoded, decoder

_decode = decoder(dict[str, Any])


def with_nodes(
    raws: Iterator[pl.DataFrame], nodes: Records, links: Records
) -> Iterator[pl.DataFrame]:
    """The raw tables of the links, and then that of the nodes.

    D3 and early NetworkX link nodes by their places in the list. A node with no id keeps its place.
    """
    texts = zip(nodes.lines, nodes.texts, strict=True)
    listed = [(line, node) for line, text in texts for node in decoded(_decode, [text])]
    ids = [node.pop("id", node.pop("key", None)) for _, node in listed]
    ends = {
        str(link.get(end)) for link in decoded(_decode, links.texts) for end in ("source", "target")
    }
    places = list(map(str, range(len(ids))))
    if ends - set(map(str, ids)) and ends <= set(places):
        ids = places if None in ids else list(map(str, ids))
        accounts = dict(zip(places, ids, strict=True))
        raws = (raw.with_columns(pl.col("source", "target").replace(accounts)) for raw in raws)
        ends = {accounts[end] for end in ends}
    collected = Nodes()
    for end in ends:
        collected.account_of(end)  # the links are read as they are, so no node may be renamed
    for (line, node), id_ in zip(listed, ids, strict=True):
        if id_ is not None:
            collected.add(line, str(id_), _values(node))
    return chain(raws, [collected.take()])


def _values(node: dict[str, Any]) -> dict[str, Value]:
    """Lists are joined, as in a cell, and the objects of a drawing are left out."""
    inner = node.get("attributes")
    return {
        title: "; ".join(map(str, value)) if isinstance(value, list) else value
        for title, value in (node | inner if isinstance(inner, dict) else node).items()
        if value not in (None, "", []) and not isinstance(value, dict)
    }
