"""Turns what a reader yields into batches, and keeps the report that users see."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import polars as pl

from flockwatch.core.capacity import memory_limit
from flockwatch.core.threads import ahead
from flockwatch.model.events import extras
from flockwatch.model.events.accounts import Namer
from flockwatch.model.events.batch import Batch
from flockwatch.model.events.fields import BASIC, EXTRAS, present
from flockwatch.model.events.identity import OccurrenceCounter, to_batch
from flockwatch.model.events.kinds import Kind
from flockwatch.model.events.rejections import to_rejections
from flockwatch.model.events.validate import Checked, validate
from flockwatch.pipeline.wording import FLAGS, Wording, errors_in, reworded
from flockwatch.readers.opened import OpenedInput, UnreadableError

_LIMIT_BYTES_A_ROW = 10_000  # a row takes some 500 on its way, so a batch takes a twentieth
_EXAMPLES = 10  # rejections that a report shows: a round number that fits on a screen


@dataclass
class ImportReport:
    """What one file held. It is complete once the file has been read to its end."""

    name: str
    format: str
    notes: list[str]
    read: Counter[str] = field(default_factory=Counter)  # by type
    rejected: int = 0
    examples: list[str] = field(default_factory=list)  # the first rejections, with their lines

    def lines(self) -> list[str]:
        """The report as text."""
        types = ", ".join(f"{count:,} {word}" for word, count in self.read.most_common())
        more = self.rejected - len(self.examples)
        return [
            f"{self.name}: {self.format}: {types or 'no events'}; {self.rejected:,} rejected",
            *(f"  {line}" for line in self.notes + self.examples),
            *([f"  and {more:,} more"] if more else []),
        ]


class Import:
    """One pass over one file or table."""

    def __init__(
        self, source: OpenedInput, in_order: bool = False, wording: Wording = FLAGS
    ) -> None:
        """If its batches are read `in_order`, only the first to use a name carries it."""
        self._namer = Namer() if in_order else None
        self._source, self._wording = source, wording
        self.columns = source.columns
        self.report = ImportReport(source.name, source.format, [])

    def checked(self) -> Iterator[Checked]:
        """The validated rows. A file that has rows but no usable one is an error."""
        with errors_in(self._wording):
            yield from self._checked()

    def _checked(self) -> Iterator[Checked]:
        report = self.report
        most = memory_limit() // _LIMIT_BYTES_A_ROW + 1
        for raw in (part for table in self._source.tables for part in table.iter_slices(most)):
            rows = validate(raw)
            kinds = rows.events["kind"].value_counts().sort("kind")
            report.read.update({Kind(kind).word: count for kind, count in kinds.iter_rows()})
            report.rejected += rows.rejected.height
            first = rows.rejected.head(_EXAMPLES - len(report.examples)).select("line", "error")
            report.examples += [f"{report.name}, line {n}: {why}" for n, why in first.iter_rows()]
            yield rows
        report.notes, report.examples = (
            [reworded(line, self._wording) for line in lines]
            for lines in (self._source.notes, report.examples)
        )
        if report.rejected and not report.read:
            lines = [f"{report.name} has no usable event", *report.lines()[1:]]
            raise UnreadableError("\n".join(lines), self.columns)

    def batches(self) -> Iterator[Batch]:
        """The stored form of the rows."""
        return map(OccurrenceCounter().number, self.unnumbered_batches())

    def unnumbered_batches(self) -> Iterator[Batch]:
        """`batches` in which equal rows cannot be told apart yet."""
        rejected: list[pl.DataFrame] = []
        usable = False
        for rows in ahead(self.checked()):
            batch = self._batch(rows.events)
            rejected += [rows.rejected] if rows.rejected.height else []
            usable = usable or rows.events.height > 0
            if rejected and usable:  # of a file that is all wrong, nothing is kept
                batch = replace(batch, rejections=pl.concat(map(self._rejections, rejected)))
                rejected = []
            yield batch

    def numbered_events(self) -> Iterator[Batch]:
        """The validated events with their `occurrence`, to be sent to a deployment."""
        counter = OccurrenceCounter()
        for events, _ in self.checked():
            stored = counter.number(self._batch(events)).events
            numbers = stored.select(pl.when(~pl.col("named")).then("occurrence").fill_null(0))
            yield Batch(events.with_columns(numbers))

    def _batch(self, events: pl.DataFrame) -> Batch:
        zero = pl.lit(0, pl.UInt64)
        events = events.with_columns(imported=True, occurrence=zero, entry=zero)
        return to_batch(events, self._namer)

    def _rejections(self, rejected: pl.DataFrame) -> pl.DataFrame:
        """A row's extras are kept in its content, but are no part of its identity."""
        basic = pl.struct(field.name for field in BASIC).struct.json_encode()
        origin = pl.lit(self.report.name)
        rows = to_rejections(rejected.select("line", origin=origin, reason="error", content=basic))
        members = [extras.unbraced(basic), *map(extras.to_json, present(EXTRAS, rejected))]
        return rows.with_columns(content=rejected.select(extras.braced(members)).to_series())
