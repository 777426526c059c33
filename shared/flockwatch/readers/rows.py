"""Collects the events that posts and users stand for, by rules that every network shares."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

import polars as pl

from flockwatch.model.events.kinds import Kind
from flockwatch.model.events.profile import PRIVATE, Profile, incidental_id
from flockwatch.model.events.validate import RAW_SCHEMA
from flockwatch.readers.records import UNREADABLE, Records

type _Text = str | None
_COLUMNS = ("line", "type", "source", "target", "time", "id", "text", "error", "ref", "urls")
_TIME = _COLUMNS.index("time")
_is_web_address = re.compile(r"https?://\S+", re.IGNORECASE).fullmatch
_WORDS = {kind: kind.word for kind in Kind}


class Rows:
    """A raw table in the making. Each row gets the current `line`."""

    def __init__(self, network: str | None = None) -> None:
        self.line = 0
        # When the current record was collected, if it says: the time of the profiles in it.
        self.collected: _Text = None
        # What was passed over, as a plural noun, and how often.
        self.skipped: Counter[str] = Counter()
        # Likewise what was read on an assumption.
        self.assumed: Counter[str] = Counter()
        # What an earlier record announced about those that follow it, for the reader's own use.
        self.announced = ""
        self._network = network
        self._cells: list[int | _Text] = []
        # Where each profile's time stands among the cells.
        self._profiles: dict[tuple[object, ...], int] = {}

    def add(
        self,
        kind: Kind,
        source: _Text,
        target: _Text = None,
        time: _Text = None,
        id_: _Text = None,
        text: _Text = None,
        ref: _Text = None,
        urls: _Text = None,
    ) -> None:
        """One event. `ref` is the id of the post that it acts on; `urls` has an address a line."""
        self._cells += (self.line, _WORDS[kind], source, target, time, id_, text, None, ref, urls)

    def reject(self, reason: str) -> None:
        """A record that cannot be used."""
        self._cells += (self.line, None, None, None, None, None, None, reason, None, None)

    def retweet(
        self,
        author: _Text,
        target: _Text,
        time: _Text,
        id_: _Text,
        text: _Text,
        ref: _Text = None,
        urls: Sequence[_Text] = (),
    ) -> None:
        """A retweet is one event: the accounts in its text were mentioned by somebody else."""
        if not author:
            self.reject("a retweet with no author")
        elif not target:
            self.reject("a retweet that does not say whose post it repeats")
        else:
            self.add(Kind.RETWEET, author, target, time, id_, text, ref, _lines(urls))

    def post(
        self,
        author: _Text,
        time: _Text,
        id_: _Text,
        text: _Text,
        replied_to: _Text = None,
        quoted: _Text = None,
        mentions: Iterable[_Text] = (),
        reply_ref: _Text = None,
        quote_ref: _Text = None,
        urls: Sequence[_Text] = (),
    ) -> None:
        """A `post` with the text and addresses, and its links.

        A reply is not also a mention of its target.
        """
        if not author:
            self.reject("a post with no author")
            return
        self.add(Kind.POST, author, None, time, id_, text, None, _lines(urls))
        if replied_to:
            self.add(Kind.REPLY, author, replied_to, time, id_, None, reply_ref)
        if quoted:
            self.add(Kind.QUOTE, author, quoted, time, id_, None, quote_ref)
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
        private: bool = False,
    ) -> None:
        """A profile seen beside a post. One that is seen again counts once, at its latest time."""
        seen = (account, handle, name, location, bio, link, private)
        if (place := self._profiles.get(seen)) is not None:
            if self.collected:
                self._cells[place] = max(self.collected, str(self._cells[place] or ""))
        elif account and (handle or name or bio or private):
            self._profiles[seen] = len(self._cells) + _TIME
            text = Profile(
                handle=handle or None,
                name=name or None,
                location=location or None,
                bio=bio or None,
                links=link or None,
                visibility=PRIVATE if private else None,
            ).as_text()
            self.add(Kind.PROFILE, account, None, self.collected, incidental_id(text), text)

    def add_records(self, records: Records, add: AddRecord) -> None:
        """Call `add` with each JSON text; one that it cannot decode is rejected."""
        for self.line, text in zip(records.lines, records.texts, strict=True):
            self.collected = None
            try:
                add(self, text)
            except UNREADABLE as error:
                if text.strip():
                    self.reject(f"not a readable record: {error}")

    def take(self) -> pl.DataFrame:
        """The rows added since the last call."""
        cells, self._cells, self._profiles = self._cells, [], {}
        return pl.DataFrame(
            [
                pl.Series(name, cells[at :: len(_COLUMNS)], RAW_SCHEMA.get(name, pl.String))
                for at, name in enumerate(_COLUMNS)
            ]
        ).with_columns(network=pl.lit(self._network, pl.String))

    def notes(self) -> list[str]:
        """What was passed over or assumed, for the user."""
        skipped = [(f"passed over {what}", count) for what, count in self.skipped.items()]
        return [f"{what}: {count:,}" for what, count in (*skipped, *self.assumed.items())]


def _lines(urls: Sequence[_Text]) -> _Text:
    """The distinct web addresses, one a line."""
    if not urls:
        return None
    return "\n".join(dict.fromkeys(url for url in urls if url and _is_web_address(url))) or None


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
