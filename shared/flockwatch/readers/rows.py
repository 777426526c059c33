"""Collects the events that posts and users stand for, by rules that every network shares."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

import polars as pl

from flockwatch.model.events.kinds import Kind
from flockwatch.model.events.profile import Profile, incidental_id
from flockwatch.model.events.validate import RAW_SCHEMA
from flockwatch.readers.records import UNREADABLE, Records

type _Text = str | None
_COLUMNS = ("line", "type", "source", "target", "time", "id", "text", "error")
_WORDS = {kind: kind.word for kind in Kind}


class Rows:
    """A raw table in the making. Each row gets the current `line`."""

    def __init__(self, network: str | None = None) -> None:
        self.line = 0
        # What was passed over, as a plural noun, and how often.
        self.skipped: Counter[str] = Counter()
        # What an earlier record announced about those that follow it, for the reader's own use.
        self.announced = ""
        self._network = network
        self._cells: list[int | _Text] = []
        self._profiles: set[tuple[_Text, ...]] = set()

    def add(
        self,
        kind: Kind,
        source: _Text,
        target: _Text = None,
        time: _Text = None,
        id_: _Text = None,
        text: _Text = None,
    ) -> None:
        """One event."""
        self._cells += (self.line, _WORDS[kind], source, target, time, id_, text, None)

    def reject(self, reason: str) -> None:
        """A record that cannot be used."""
        self._cells += (self.line, None, None, None, None, None, None, reason)

    def retweet(self, author: _Text, target: _Text, time: _Text, id_: _Text, text: _Text) -> None:
        """A retweet is one event: the accounts in its text were mentioned by somebody else."""
        if not author:
            self.reject("a retweet with no author")
        elif not target:
            self.reject("a retweet that does not say whose post it repeats")
        else:
            self.add(Kind.RETWEET, author, target, time, id_, text)

    def post(
        self,
        author: _Text,
        time: _Text,
        id_: _Text,
        text: _Text,
        replied_to: _Text = None,
        quoted: _Text = None,
        mentions: Iterable[_Text] = (),
    ) -> None:
        """A `post` with the text, and its links. A reply is not also a mention of its target."""
        if not author:
            self.reject("a post with no author")
            return
        self.add(Kind.POST, author, None, time, id_, text)
        if replied_to:
            self.add(Kind.REPLY, author, replied_to, time, id_)
        if quoted:
            self.add(Kind.QUOTE, author, quoted, time, id_)
        for target in dict.fromkeys(mentions):
            if target and target != replied_to:
                self.add(Kind.MENTION, author, target, time, id_)

    def profile(
        self,
        account: _Text,
        handle: _Text,
        name: _Text = None,
        location: _Text = None,
        bio: _Text = None,
        link: _Text = None,
    ) -> None:
        """A profile seen beside a post."""
        seen = (account, handle, name, location, bio, link)
        if account and handle and seen not in self._profiles:
            self._profiles.add(seen)
            text = Profile(
                handle=handle,
                name=name or None,
                location=location or None,
                bio=bio or None,
                links=link or None,
            ).as_text()
            self.add(Kind.PROFILE, account, id_=incidental_id(text), text=text)

    def add_records(self, records: Records, add: AddRecord) -> None:
        """Call `add` with each JSON text; one that it cannot decode is rejected."""
        for self.line, text in zip(records.lines, records.texts, strict=True):
            try:
                add(self, text)
            except UNREADABLE as error:
                if text.strip():
                    self.reject(f"not a readable record: {error}")

    def take(self) -> pl.DataFrame:
        """The rows added since the last call."""
        cells, self._cells, self._profiles = self._cells, [], set()
        return pl.DataFrame(
            [
                pl.Series(name, cells[at :: len(_COLUMNS)], RAW_SCHEMA[name])
                for at, name in enumerate(_COLUMNS)
            ]
        ).with_columns(network=pl.lit(self._network, pl.String))

    def notes(self) -> list[str]:
        """What was passed over, for the user."""
        return [f"passed over {what}: {count:,}" for what, count in self.skipped.items()]


type AddRecord = Callable[[Rows, bytes], None]


def record_tables(
    batches: Iterable[Records], add: AddRecord, notes: list[str], network: str | None = None
) -> Iterator[pl.DataFrame]:
    """A raw table for each batch of JSON records."""
    rows = Rows(network)
    for records in batches:
        rows.add_records(records, add)
        yield rows.take()
    notes += rows.notes()
