"""GEXF and GraphML, streamed. Edges become an edge list, and nodes profiles."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.parsers import expat

import polars as pl

from flockwatch.core.errors import InputError, LimitError
from flockwatch.readers.graph_nodes import Nodes, Value
from flockwatch.readers.opened import note_once
from flockwatch.readers.options import ReadOptions
from flockwatch.readers.stream import check_depth, check_record
from flockwatch.readers.table import ERROR, LINE, InputTable, plain
from flockwatch.readers.tables.edges import NO_EDGES, read_edges
from flockwatch.readers.vocabulary import DIRECTIONS, OTHER_COLUMNS, TYPE_WORDS

_FORMATS = {b"gexf": "GEXF", b"graphml": "GraphML"}
_COLUMNS = ("source", "target", "type", "time", "weight", "text", "direction", "network")
# How our own exports sign themselves: as GEXF's creator, and as the id of GraphML's graph.
_OURS = "flockwatch"
# In GraphML, Gephi has a node's drawing among its values.
_DRAWING = {"r", "g", "b", "size", "x", "y"}
_NUMBERS = ("int", "integer", "long", "short", "byte", "float", "double")
# Longer whole numbers are ids, which must stay text.
_WHOLE = re.compile(r"[-+]?\d{1,15}")
# yEd keeps labels in these tags.
_LABELS = ("NodeLabel", "EdgeLabel")


def is_xml(head: bytes) -> bool:
    """Whether a file starts as a markup document."""
    return bool(re.match(rb"\s*<(\?xml|!--|!DOCTYPE|!doctype|html|gexf|graphml)", head))


def read_xml(
    head: bytes, blocks: Iterable[bytes], options: ReadOptions, notes: list[str]
) -> tuple[str, Iterator[pl.DataFrame]]:
    """The format's name and its raw tables."""
    root = re.search(rb"<(?:\w+:)?(gexf|graphml)\b", head)
    if root is None:
        raise InputError("it is XML or HTML, but neither GEXF nor GraphML")
    return _FORMATS[root[1]], _tables(blocks, options, notes)


def _tables(
    blocks: Iterable[bytes], options: ReadOptions, notes: list[str]
) -> Iterator[pl.DataFrame]:
    graph = _Graph(options, notes)
    table = InputTable("XML", _COLUMNS, graph.edge_frames(blocks))
    if table.names:
        edge_options = ReadOptions(
            options.type, reverse=options.reverse, day_first=options.day_first
        )
        yield from read_edges(table, edge_options, notes)
    else:
        notes.append(NO_EDGES)
    yield from graph.profiles


class _Key(NamedTuple):
    """What is declared about a value."""

    title: str
    name: str  # the plain title
    type: str = "string"


@dataclass(slots=True)
class _Element:
    """A node or edge that is still open."""

    tag: str
    line: int
    attributes: dict[str, str]
    values: dict[_Key, str]
    # In a dynamic graph: when it is there, and its weight by time.
    times: list[str] = field(default_factory=list)
    weights: dict[str, str] = field(default_factory=dict)


class _Graph:
    """Both formats nest alike: a node or edge holds values, whose names are declared above."""

    def __init__(self, options: ReadOptions, notes: list[str]) -> None:
        self.profiles: list[pl.DataFrame] = []
        self._notes = notes
        chosen = {"time": options.time_column, "weight": options.weight_column}
        self._names = {role: OTHER_COLUMNS[role] for role in ("type", "time", "weight", "text")}
        self._names["time"] += ("start",)
        self._names |= {role: (plain(name),) for role, name in chosen.items() if name}
        self._time_is_chosen = bool(options.time_column)
        self._directed = self._ours = False
        self._slice: str | None = None  # the time of a whole graph
        self._class = ""
        self._key = ("", "")
        self._keys: dict[tuple[str, str], _Key] = {}
        self._defaults: dict[str, dict[_Key, str]] = {"node": {}, "edge": {}}
        self._open: list[_Element] = []
        self._depth = 0
        # The tag that was last opened, until another opens or closes, and the text since then.
        self._tag = ""
        self._text: list[str] = []
        self._last_tag = 0
        self._edges: list[tuple[int | str | None, ...]] = []
        self._nodes = Nodes()
        self._parser = expat.ParserCreate()
        self._parser.buffer_text = True
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.CharacterDataHandler = self._text.append
        self._parser.EntityDeclHandler = self._parser.AttlistDeclHandler = _refuse_declaration

    def edge_frames(self, blocks: Iterable[bytes]) -> Iterator[pl.DataFrame]:
        schema = {LINE: pl.Int64, **dict.fromkeys(_COLUMNS, pl.String)}
        size = 0
        try:
            for block in blocks:
                self._parser.Parse(block if size else block.lstrip())
                size += len(block)
                check_record(self._parser.CurrentLineNumber, size - self._last_tag)
                self.profiles.append(self._nodes.take())
                edges, self._edges = pl.DataFrame(self._edges, schema, orient="row"), []
                yield edges.with_columns(pl.lit(None, pl.String).alias(ERROR))
            self._parser.Parse(b"", True)
        except (expat.ExpatError, LookupError, ValueError) as error:
            raise InputError(f"the XML cannot be read: {error}") from error

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        line = self._parser.CurrentLineNumber
        check_depth(line, self._depth)
        if self._tag in _LABELS:
            self._set_label()
        self._text.clear()
        self._last_tag = self._parser.CurrentByteIndex
        self._tag = tag = tag.rpartition(":")[2]
        get = attributes.get
        match tag:
            case "node" | "edge":
                self._open.append(_Element(tag, line, attributes, self._defaults[tag].copy()))
            case "attvalue":
                self._set(get("for", get("id", "")), get("value", ""), _time_of(attributes))
            case "data":
                self._key = ("", get("key", ""))
            case "spell" | "slice" if self._open and (time := _time_of(attributes)):
                self._open[-1].times.append(time)
            case "graph" if not self._open:
                self._start_graph(attributes)
            case "attributes":
                self._class = get("class", "")
            case "key" | "attribute":
                self._key = (get("for", self._class or "all"), get("id", ""))
                title = get("attr.name", get("title", self._key[1]))
                type_ = get("attr.type", get("type", "string")).lower()
                self._keys[self._key] = _Key(title, plain(title), type_)

    def _start_graph(self, attributes: dict[str, str]) -> None:
        get = attributes.get
        self._directed = get("edgedefault", get("defaultedgetype")) == "directed"
        self._ours |= get("id") == _OURS
        self._slice = _time_of(attributes) if get("mode") == "slice" else None
        if (zone := get("timezone", "UTC")) not in ("UTC", "GMT", "Z"):
            note_once(self._notes, f"times with no offset are taken as UTC, not as {zone[:40]}")

    def _end(self, tag: str) -> None:
        self._depth -= 1
        tag = tag.rpartition(":")[2]
        has_only_text, self._tag = tag == self._tag, ""
        match tag:
            case "data" if has_only_text:
                self._set(self._key[1], "".join(self._text))
            case "node":
                self._add_node(self._open.pop())
            case "edge":
                self._add_edge(self._open.pop())
            case "default" if has_only_text and self._key in self._keys:
                for owner, defaults in self._defaults.items():
                    if self._key[0] in (owner, "all"):
                        defaults[self._keys[self._key]] = "".join(self._text)
            case "creator":
                self._ours = "".join(self._text) == _OURS
            case _ if has_only_text and tag in _LABELS:
                self._set_label()

    def _set(self, id_: str, value: str, time: str | None = None) -> None:
        if self._open:
            element = self._open[-1]
            key = self._keys.get((element.tag, id_)) or self._keys.get(("all", id_))
            key = key or _Key(id_, plain(id_))
            if time and element.tag == "edge" and key.name in self._names["weight"]:
                element.weights[time] = value
            else:
                element.values[key] = value

    def _set_label(self) -> None:
        if self._open and (label := "".join(self._text).strip()):
            self._open[-1].values.setdefault(_Key("label", "label"), label)

    def _add_node(self, node: _Element) -> None:
        get = node.attributes.get
        values: dict[str, Value] = {name: get(name, "") for name in ("label", "name") if get(name)}
        for key, text in node.values.items():
            if (value := _typed(text, key.type)) is not None:
                values[key.title] = value
        if _DRAWING.issubset(values):
            values = {title: value for title, value in values.items() if title not in _DRAWING}
        add = self._nodes.add_exported if self._ours else self._nodes.add
        add(node.line, get("id", ""), values)

    def _add_edge(self, edge: _Element) -> None:
        attributes = edge.attributes
        # NetworkX writes any attribute called `type` where GEXF has the direction.
        if attributes.get("type", "").lower() in DIRECTIONS:
            directed = attributes.pop("type").lower() == "directed"
        else:
            directed = attributes.get("directed", str(self._directed)).lower() in ("true", "1")
        defaults = self._defaults["edge"]
        values = attributes | {
            key.name: text
            for key, text in edge.values.items()
            if key.name not in attributes or text is not defaults.get(key)
        }
        if "label" in values and plain(values["label"]) in TYPE_WORDS:
            values.setdefault("type", values["label"])
        type_, time, weight, text = [_first(values, names) for names in self._names.values()]
        source, network = self._nodes.account_of(attributes.get("source", ""))
        target, _ = self._nodes.account_of(attributes.get("target", ""))
        direction = "directed" if directed else "undirected"
        for when, amount in self._moments(edge, time or self._slice, weight):
            self._edges.append(
                (edge.line, source, target, type_, when, amount, text, direction, network)
            )

    def _moments(
        self, edge: _Element, time: str | None, weight: str | None
    ) -> Iterable[tuple[str | None, str | None]]:
        """A time and a weight for each event of an edge."""
        if edge.weights:
            return [(time if self._time_is_chosen else t, w) for t, w in edge.weights.items()]
        times = edge.times
        if listed := edge.attributes.get("timestamps"):
            times = re.findall(r"[^<>\[\],;\s][^<>\[\],;]*", listed)
        elif listed := edge.attributes.get("intervals"):
            times = re.findall(r"[\[(]\s*([^,\[(]+),", listed)
        if self._time_is_chosen or not times:
            return [(time, weight)]
        return [(when, weight) for when in times]


def _first(values: dict[str, str], names: Iterable[str]) -> str | None:
    for name in names:
        if name in values:
            return values[name]
    return None


def _time_of(attributes: dict[str, str]) -> str | None:
    """The moment or the start of the interval for which something holds."""
    time = attributes.get("timestamp") or attributes.get("start") or attributes.get("startopen")
    return None if time and time.lower().startswith("-inf") else time


def _typed(text: str, type_: str) -> Value | None:
    """A value as its declared type; None if it is missing."""
    text = text.strip()
    if type_ == "boolean" and text:
        return text.lower() in ("true", "1")
    if type_ not in _NUMBERS or (text.isdecimal() and not _WHOLE.fullmatch(text)):
        return text or None
    try:
        number = int(text) if _WHOLE.fullmatch(text) else float(text)
    except ValueError:
        return text or None
    return number if math.isfinite(number) else None


def _refuse_declaration(*_: object) -> None:
    raise LimitError("it declares XML entities or attributes, which can expand without bound")
