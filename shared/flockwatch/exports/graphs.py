"""GEXF and GraphML, with the colours, sizes and positions that Gephi draws."""

import re
from typing import IO
from xml.sax.saxutils import quoteattr

import polars as pl
import polars.selectors as cs

from flockwatch.exports.drawing import DRAWN, drawn_accounts
from flockwatch.exports.markup import escaped, write_elements
from flockwatch.exports.tables import flattened
from flockwatch.model.snapshot.structure import communities_note
from flockwatch.queries.tables import Extract

_KEY = re.compile(r"[a-z][a-z0-9_]*")
_EDGE_KEYS = {"kind": "string", "weight": "double"}
_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_GEXF = (
    '<gexf xmlns="http://gexf.net/1.3" xmlns:viz="http://gexf.net/1.3/viz"'
    ' version="1.3">\n<meta><creator>flockwatch</creator>{note}</meta>\n'
    '<graph defaultedgetype="directed" mode="static">\n'
)


def write_gexf(extract: Extract, file: IO[bytes]) -> None:
    """Gephi merges a pair's edges unless their `kind` differs; NetworkX reads the `attvalue`."""
    nodes, edges, columns = _graph(extract)
    attributes = {key: column for key, column in columns.items() if key not in DRAWN}
    declared = "".join(
        f'<attribute id="{key}" title={title} type="{kind.replace("int", "integer")}"/>\n'
        for key, (title, kind) in attributes.items()
    )
    head = _GEXF.format(note=_note(extract, "description"))
    file.write(
        f'{_DECLARATION}{head}<attributes class="node">\n{declared}</attributes>\n'
        '<attributes class="edge">\n<attribute id="interaction" title="kind" type="string"/>\n'
        "</attributes>\n<nodes>\n".encode()
    )
    write_elements(
        file,
        nodes,
        pl.format('<node id="{}" label="{}"><attvalues>', "id", "label"),
        *(pl.format(f'<attvalue for="{key}" value="{{}}"/>', key) for key in attributes),
        pl.format('</attvalues><viz:color r="{}" g="{}" b="{}"/>', "r", "g", "b"),
        pl.format('<viz:position x="{}" y="{}" z="0.0"/>', "x", "y"),
        pl.format('<viz:size value="{}"/></node>', "size"),
    )
    file.write(b"</nodes>\n<edges>\n")
    write_elements(
        file,
        edges,
        pl.format('<edge id="{}" source="{}" target="{}"', "id", "source", "target"),
        pl.format(' kind="{}" weight="{}"><attvalues>', "kind", "weight"),
        pl.format('<attvalue for="interaction" value="{}"/></attvalues></edge>', "kind"),
    )
    file.write(b"</edges>\n</graph>\n</gexf>\n")


def write_graphml(extract: Extract, file: IO[bytes]) -> None:
    """Gephi reads the keys label, r, g, b, size, x and y as the drawing.

    It takes an edge's kind from the XML attribute `label`, and other tools from the key `kind`.
    """
    nodes, edges, columns = _graph(extract)
    keys = [("node", key, *column) for key, column in columns.items()]
    keys += [("edge", key, quoteattr(key), kind) for key, kind in _EDGE_KEYS.items()]
    declared = "".join(
        f'<key id="{key}" for="{owner}" attr.name={title} attr.type="{kind}"/>\n'
        for owner, key, title, kind in keys
    )
    file.write(
        f'{_DECLARATION}<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n{declared}'
        f'<graph id="flockwatch" edgedefault="directed">{_note(extract, "desc")}\n'.encode()
    )
    node = pl.format('<node id="{}">', "id")
    write_elements(file, nodes, node, *map(_data, columns), pl.lit("</node>"))
    edge = pl.format('<edge source="{}" target="{}" label="{}">', "source", "target", "kind")
    write_elements(file, edges, edge, _data("kind"), _data("weight"), pl.lit("</edge>"))
    file.write(b"</graph>\n</graphml>\n")


def node_ids(accounts: pl.DataFrame) -> pl.Series:
    """The accounts' ids; `network/id` if two are the same; numbers if even that is not enough."""
    for name in pl.col("account"), pl.format("{}/{}", "network", "account"):
        if accounts.select(escaped(name).is_unique().all()).item():
            return accounts.select(id=name).to_series()
    return pl.int_range(accounts.height, eager=True).cast(pl.String).alias("id")


def nodes_and_edges(extract: Extract) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Accounts with an `id` and their drawing, and links between those ids, one for each kind."""
    nodes = flattened(drawn_accounts(extract))
    ids = node_ids(nodes)
    places = extract.chosen.cumsum() - 1
    links = extract.link_rows
    ends = {end: ids.gather(places[links[f"{end}_row"]]) for end in ("source", "target")}
    edges = pl.DataFrame(ends).hstack(links["kind", "weight"])
    return nodes.with_columns(ids, pl.col("network").replace("", None)), edges


def _graph(extract: Extract) -> tuple[pl.DataFrame, pl.DataFrame, dict[str, tuple[str, str]]]:
    """The escaped tables; and by key, the quoted title and GraphML's type of each node column that
    has values. A user's column whose name is no fit key is renamed to a numbered one.
    """
    nodes, edges = (table.with_columns(escaped(cs.string())) for table in nodes_and_edges(extract))
    keys = {
        name: name if _KEY.fullmatch(name) and name not in _EDGE_KEYS else f"column.{place}"
        for place, name in enumerate(nodes.columns)
    }
    filled = (column for column in nodes.drop("id") if column.null_count() < len(column))
    columns = {keys[column.name]: (quoteattr(column.name), _type(column)) for column in filled}
    return nodes.rename(keys), edges.with_row_index("id"), columns


def _note(extract: Extract, tag: str) -> str:
    """It holds no text of users, so nothing in it needs escaping."""
    note = communities_note(extract.snapshot.info)
    return f"<{tag}>{note}</{tag}>" if note else ""


def _type(column: pl.Series) -> str:
    if column.dtype.is_integer():
        return "long" if column.dtype in (pl.Int64, pl.UInt64) else "int"
    if column.dtype.is_float():
        return "float" if column.name in DRAWN else "double"
    return "boolean" if column.dtype == pl.Boolean else "string"


def _data(name: str) -> pl.Expr:
    return pl.format(f'<data key="{name}">{{}}</data>', name)
