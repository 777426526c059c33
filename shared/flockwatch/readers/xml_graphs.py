"""GEXF and GraphML, streamed. Edges become an edge list, and labelled nodes profiles."""

import re
from collections.abc import Iterable, Iterator
from xml.parsers import expat

import polars as pl

from flockwatch.core.errors import InputError, LimitError
from flockwatch.readers.edges import NO_EDGES, read_edges
from flockwatch.readers.options import ReadOptions
from flockwatch.readers.rows import Rows
from flockwatch.readers.stream import check_record
from flockwatch.readers.table import ERROR, LINE, InputTable, plain
from flockwatch.readers.vocabulary import OTHER_COLUMNS, TYPE_WORDS

# A rough limit, far beyond the nesting of any real graph file.
MAX_DEPTH = 100
# The characters of a label that are tested for being a handle; the test is quadratic in them.
_MAX_HANDLE_LENGTH = 100
_FORMATS = {b"gexf": "GEXF", b"graphml": "GraphML"}
_COLUMNS = ("source", "target", "type", "time", "weight", "text", "direction")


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
    graph = _Graph(options)
    table = InputTable("XML", _COLUMNS, graph.edge_frames(blocks))
    if table.names:
        edge_options = ReadOptions(
            options.type, reverse=options.reverse, day_first=options.day_first
        )
        yield from read_edges(table, edge_options, notes)
    else:
        notes.append(NO_EDGES)
    yield from graph.profiles


class _Graph:
    """Both formats nest alike: a node or edge holds values, whose names are declared above."""

    def __init__(self, options: ReadOptions) -> None:
        self.profiles: list[pl.DataFrame] = []
        chosen = {"time": options.time_column, "weight": options.weight_column}
        self._names = {role: OTHER_COLUMNS[role] for role in _COLUMNS[2:-1]}
        self._names["time"] += ("start",)
        self._names |= {role: (plain(name),) for role, name in chosen.items() if name}
        self._directed = False
        self._class = ""
        self._key = ("", "")
        self._titles: dict[tuple[str, str], str] = {}
        self._defaults: dict[str, str] = {}
        # The account of each node that is only numbered, and the names that those have taken.
        self._accounts: dict[str, str] = {}
        self._taken: set[str] = set()
        # The open nodes and edges: tag, line, XML attributes, and values by plain name.
        self._open: list[tuple[str, int, dict[str, str], dict[str, str]]] = []
        self._depth = 0
        self._text: list[str] = []
        self._last_tag = 0
        self._edges: list[tuple[int | str | None, ...]] = []
        self._nodes = Rows()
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
        if self._depth > MAX_DEPTH:
            raise LimitError(f"line {self._parser.CurrentLineNumber} is over {MAX_DEPTH} tags deep")
        self._text.clear()
        self._last_tag = self._parser.CurrentByteIndex
        get = attributes.get
        match tag := tag.rpartition(":")[2]:
            case "node" | "edge":
                self._open.append((tag, self._parser.CurrentLineNumber, attributes, {}))
            case "attvalue":
                self._set(get("for", get("id", "")), get("value", ""))
            case "data":
                self._key = ("", get("key", ""))
            case "graph":
                self._directed = get("edgedefault", get("defaultedgetype")) == "directed"
            case "attributes":
                self._class = get("class", "")
            case "key" | "attribute":
                self._key = (get("for", self._class or "all"), get("id", ""))
                self._titles[self._key] = plain(get("attr.name", get("title", self._key[1])))

    def _end(self, tag: str) -> None:
        self._depth -= 1
        match tag.rpartition(":")[2]:
            case "data":
                self._set(self._key[1], "".join(self._text))
            case "default" if self._key[0] in ("edge", "all") and self._key in self._titles:
                self._defaults[self._titles[self._key]] = "".join(self._text)
            case "node":
                self._add_node(*self._open.pop()[1:])
            case "edge":
                self._add_edge(*self._open.pop()[1:])

    def _set(self, key: str, value: str) -> None:
        if self._open:
            tag, _, _, values = self._open[-1]
            values[self._titles.get((tag, key)) or self._titles.get(("all", key), key)] = value

    def _add_node(self, line: int, attributes: dict[str, str], values: dict[str, str]) -> None:
        account, get = attributes.get("id", ""), (attributes | values).get
        label = get("label") or get("name") or ""
        # igraph and yEd number their nodes. Two nodes with one label are still two accounts.
        title = get("name") or label
        repeated = title.casefold() in self._taken
        if title and not repeated and re.fullmatch(r"n\d+", account):
            self._taken.add(title.casefold())
            account = self._accounts.setdefault(account, title)
        is_handle = re.fullmatch(r"\S*[^\s\d]\S*", label[:_MAX_HANDLE_LENGTH]) and not repeated
        handle = get("handle") or get("screenname") or get("username") or (is_handle and label)
        name = get("displayname") or get("name") or label
        name = "" if name in (handle, account) else name
        if name or (handle and handle != account):
            self._nodes.line = line
            self._nodes.profile(account, handle or account, name)

    def _add_edge(self, line: int, attributes: dict[str, str], values: dict[str, str]) -> None:
        direction = attributes.pop("type", attributes.get("directed"))
        values = self._defaults | attributes | values
        if plain(values.get("label", "")) in TYPE_WORDS:
            values.setdefault("type", values["label"])
        source, target = (attributes.get(end, "") for end in _COLUMNS[:2])
        ends = (self._accounts.get(source, source), self._accounts.get(target, target))
        rest = [
            next((values[name] for name in names if name in values), None)
            for names in self._names.values()
        ]
        directed = self._directed if direction is None else direction in ("directed", "true", "1")
        self._edges.append((line, *ends, *rest, "directed" if directed else "undirected"))


def _refuse_declaration(*_: object) -> None:
    raise LimitError("it declares XML entities or attributes, which can expand without bound")
