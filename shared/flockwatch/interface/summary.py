"""A snapshot in a few lines, for a terminal or a notebook."""

from collections.abc import Sequence
from html import escape

import polars as pl

from flockwatch.model.snapshot.structure import communities_note
from flockwatch.queries.attributes import attribute_notes
from flockwatch.queries.communities import membership_phrase
from flockwatch.queries.results import Results
from flockwatch.queries.tables import exported_tables

_SHOWN = 10  # lines that fit a terminal or a notebook's cell
_HEADER = ("community", "name", "size", "stability", "leaders")


def as_text(results: Results, communities: pl.DataFrame) -> str:
    """The counts, the largest communities and what was read."""
    rows = [
        f"{number:>5}  {name} ({size}{stability and f'; stability {stability}'})"
        for number, name, size, stability, _ in _rows(communities)
    ]
    lines = [_headline(results), *_caveats(results), *rows, *_footnotes(results, communities)]
    return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)


def as_html(results: Results, communities: pl.DataFrame) -> str:
    """The same as a table. The classes keep Jupyter from reading `$` in a name as mathematics."""
    rows = [_cells("th", _HEADER), *(_cells("td", row) for row in _rows(communities))]
    table = f"<table>{''.join(rows)}</table>" if communities.height else ""
    caveats = "".join(f"<p>{escape(line)}</p>" for line in _caveats(results))
    notes = "<br>".join(map(escape, _footnotes(results, communities)))
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{_headline(results)}</b></p>'
        f"{caveats}{table}<p><small>{notes}</small></p></div>"
    )


def _headline(results: Results) -> str:
    info = results.snapshot.info
    return (
        f"Snapshot {info.id}: {membership_phrase(results.snapshot)}, "
        f"{info.links:,} links from {info.events.accepted:,} events"
    )


def _caveats(results: Results) -> list[str]:
    info = results.snapshot.info
    if (note := communities_note(info)) is None:
        return []
    return [note, "They are in .rankings and .influence."] if info.links else [note]


def _rows(communities: pl.DataFrame) -> list[tuple[str, ...]]:
    return [
        (
            str(number),
            name or "",
            f"{size:,}",
            "" if stability is None else f"{stability:.2f}",
            ", ".join((leaders or [])[:5]),
        )
        for number, name, size, stability, leaders in communities[_HEADER].head(_SHOWN).rows()
    ]


def _footnotes(results: Results, communities: pl.DataFrame) -> list[str]:
    more = communities.height - _SHOWN
    read = [line for report in results.reports[:_SHOWN] for line in report.lines()]
    read += attribute_notes(results.snapshot)
    tables = f"Tables: {', '.join(exported_tables(results.snapshot))}, rankings."
    return [*([f"and {more:,} smaller communities"] if more > 0 else []), *read, tables]


def _cells(tag: str, cells: Sequence[str]) -> str:
    joined = "".join(f'<{tag} style="text-align:left">{escape(cell)}</{tag}>' for cell in cells)
    return f"<tr>{joined}</tr>"
