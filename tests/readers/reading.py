"""A source, read to its end and validated."""

import json
from collections import Counter
from datetime import UTC, datetime

from flockwatch.model.events.kinds import Kind
from flockwatch.model.events.validate import validate


class Reading:
    def __init__(self, source):
        checked = [validate(raw) for raw in source.tables]
        self.format = source.format
        self.notes = " | ".join(source.notes)
        self.events = [
            {**event, "type": Kind(event["kind"]).word}
            for part in checked
            for event in part.events.iter_rows(named=True)
        ]
        self.rejected = {
            line: error
            for part in checked
            for line, error in part.rejected.select("line", "error").rows()
        }
        self.counts = Counter(self.column("type"))
        self.links = [row for row in self.rows("type", "source", "target") if row[2]]

    def column(self, name):
        return [event[name] for event in self.events]

    def rows(self, *names):
        return [tuple(event[name] for name in names) for event in self.events]

    def profile(self, account):
        texts = (
            text
            for *key, text in self.rows("type", "source", "text")
            if key == ["profile", account]
        )
        return {field: value for text in texts for field, value in json.loads(text).items()}


def micros(*parts):
    return int(datetime(*parts, tzinfo=UTC).timestamp()) * 10**6
