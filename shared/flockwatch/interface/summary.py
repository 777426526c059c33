"""A snapshot in a few lines, for a terminal or a notebook."""

from collections.abc import Sequence
from html import escape
from typing import get_args

import polars as pl

from flockwatch.exports.formats import TableName
from flockwatch.model.snapshot.snapshot import SnapshotInfo
from flockwatch.pipeline.importing import ImportReport

_SHOWN = 10
_HEADER = ("community", "name", "size", "leaders")
_PARTS = f"Tables: {', '.join(get_args(TableName))}, rankings."


def as_text(info: SnapshotInfo, communities: pl.DataFrame, reports: Sequence[ImportReport]) -> str:
    """The counts, the largest communities and what was read."""
    rows = [f"{number:>5}  {name} ({size})" for number, name, size, _ in _rows(communities)]
    lines = [_headline(info, communities), *rows, *_footnotes(communities, reports)]
    return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)


def as_html(info: SnapshotInfo, communities: pl.DataFrame, reports: Sequence[ImportReport]) -> str:
    """The same as a table. The classes keep Jupyter from reading `$` in a name as mathematics."""
    rows = [_cells("th", _HEADER), *(_cells("td", row) for row in _rows(communities))]
    notes = "<br>".join(map(escape, _footnotes(communities, reports)))
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{_headline(info, communities)}</b></p>'
        f"<table>{''.join(rows)}</table><p><small>{notes}</small></p></div>"
    )


def _headline(info: SnapshotInfo, communities: pl.DataFrame) -> str:
    return (
        f"Snapshot {info.id}: {info.accounts:,} accounts in {communities.height:,} communities, "
        f"{info.links:,} links from {info.events.accepted:,} events"
    )


def _rows(communities: pl.DataFrame) -> list[tuple[str, str, str, str]]:
    return [
        (str(number), name or "", f"{size:,}", ", ".join((leaders or [])[:5]))
        for number, name, size, leaders in communities.head(_SHOWN).select(_HEADER).iter_rows()
    ]


def _footnotes(communities: pl.DataFrame, reports: Sequence[ImportReport]) -> list[str]:
    more = communities.height - _SHOWN
    read = [line for report in reports[:_SHOWN] for line in report.lines()]
    return [*([f"and {more:,} smaller communities"] if more > 0 else []), *read, _PARTS]


def _cells(tag: str, cells: Sequence[str]) -> str:
    joined = "".join(f'<{tag} style="text-align:left">{escape(cell)}</{tag}>' for cell in cells)
    return f"<tr>{joined}</tr>"
