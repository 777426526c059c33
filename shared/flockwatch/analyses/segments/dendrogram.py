"""A dendrogram as plain data, which JSON can hold, and its drawing as SVG."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from xml.etree import ElementTree

import polars as pl
from scipy.cluster.hierarchy import leaves_list

from flockwatch.core.arrays import Float64s

# Okabe and Ito's colours, which the colour-blind can tell apart.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_INK = "#444444"
_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
# In pixels: the margin, the room for the title and axis, a leaf's line, and two widths.
_MARGIN, _TOP, _LINE, _TREE, _LABELS = 20, 60, 18, 420, 520
# The characters of a name that fit in the width for labels.
_MAX_LABEL_LENGTH = 60
# The steps on the axis of heights.
_TICKS = 4


@dataclass(frozen=True)
class Leaf:
    """A segment."""

    segment: int
    name: str
    size: int
    group: int


@dataclass(frozen=True)
class Merge:
    """Joins two nodes. As in SciPy, of n segments, node n + i is the i-th merge."""

    node: int
    left: int
    right: int
    height: float
    group: int | None  # None above the cut


@dataclass(frozen=True)
class Group:
    """Segments that are joined below the cut."""

    group: int
    name: str
    segments: list[int]


@dataclass(frozen=True)
class Dendrogram:
    """`leaves` are in the order that draws the tree without crossings."""

    linkage: str
    metric: str
    cophenetic: float | None
    cut_height: float | None  # None if the cut leaves one group
    leaves: list[Leaf]
    merges: list[Merge]
    groups: list[Group]


def tree_nodes(tree: Float64s, segments: pl.DataFrame) -> tuple[list[Leaf], list[Merge]]:
    """The nodes of a linkage matrix over a table of segment, name, size and group."""
    leaves = [Leaf(*line) for line in segments["segment", "name", "size", "group"].rows()]
    groups: list[int | None] = [leaf.group for leaf in leaves]
    merges = []
    for first, second, height, _ in tree.tolist():
        left, right = int(first), int(second)
        groups.append(groups[left] if groups[left] == groups[right] else None)
        merges.append(Merge(len(groups) - 1, left, right, height, groups[-1]))
    return [leaves[leaf] for leaf in leaves_list(tree)] if merges else leaves, merges


def height_of_cut(merges: list[Merge]) -> float | None:
    """Halfway between the merges within groups and those above them."""
    below = max((merge.height for merge in merges if merge.group is not None), default=0)
    above = [merge.height for merge in merges if merge.group is None and merge.height >= below]
    return (below + min(above)) / 2 if above else None


def as_svg(tree: Dendrogram) -> str:
    """The root is on the left, names are on the right, and each group has a colour."""
    width, bottom = _TREE + _LABELS + 2 * _MARGIN, _TOP + _LINE * len(tree.leaves)
    size = {"width": width, "height": bottom + _MARGIN}
    svg = ElementTree.Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
    svg.attrib |= {"viewBox": f"0 0 {width} {size['height']}"} | _attributes(size)
    svg.attrib |= {"font-family": "sans-serif", "font-size": "12", "fill": _INK}
    title = f"{len(tree.leaves)} segments; {tree.linkage} linkage, {tree.metric} distance"
    _add(svg, "title", title)
    _add(svg, "rect", fill="white", **size)
    _add(svg, "text", title, x=_MARGIN, y=_MARGIN, font_weight="bold")
    tallest = max((merge.height for merge in tree.merges), default=0) or 1

    def across(height: float) -> float:
        return round(_MARGIN + _TREE * (1 - height / tallest), 1)

    for height in (tallest * tick / _TICKS for tick in range(_TICKS + 1) if tree.merges):
        _add(svg, "path", d=f"M{across(height)} {_TOP - 10}V{bottom}", stroke="#e5e5e5")
        _add(svg, "text", f"{height:.3g}", x=across(height), y=_TOP - 15, text_anchor="middle")
    if tree.cut_height is not None:
        line = f"M{across(min(tree.cut_height, tallest))} {_TOP - 10}V{bottom}"
        _add(svg, "path", d=line, stroke=_INK, stroke_dasharray="4 4")
    places = {
        leaf.segment: (across(0), _TOP + _LINE * float(n)) for n, leaf in enumerate(tree.leaves)
    }
    # Colours go by position, so that neighbouring groups never share one.
    order = dict.fromkeys(leaf.group for leaf in tree.leaves)
    colours: dict[int | None, str] = {g: _COLOURS[n % len(_COLOURS)] for n, g in enumerate(order)}
    for merge in tree.merges:
        (x1, y1), (x2, y2), x = places[merge.left], places[merge.right], across(merge.height)
        places[merge.node] = x, (y1 + y2) / 2
        path, colour = f"M{x1} {y1}H{x}V{y2}H{x2}", colours.get(merge.group, _INK)
        _add(svg, "path", d=path, fill="none", stroke=colour, stroke_width=1.5)
    for leaf in tree.leaves:
        x, y = places[leaf.segment]
        name = leaf.name[:_MAX_LABEL_LENGTH] + "…" * (len(leaf.name) > _MAX_LABEL_LENGTH)
        _add(svg, "circle", cx=x, cy=y, r=3.5, fill=colours[leaf.group])
        _add(svg, "text", f"{leaf.segment}: {name} ({leaf.size:,})", x=x + 10, y=y + 4)
    return ElementTree.tostring(svg, encoding="unicode")


def _add(svg: ElementTree.Element, tag: str, text: str = "", /, **attributes: object) -> None:
    ElementTree.SubElement(svg, tag, _attributes(attributes)).text = _NOT_XML.sub("\ufffd", text)


def _attributes(values: Mapping[str, object]) -> dict[str, str]:
    return {name.replace("_", "-"): str(value) for name, value in values.items()}
