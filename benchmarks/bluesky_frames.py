"""A day of Jetstream's frames, made from those of a real capture.

Each frame is a copy of a captured one with other accounts, keys and words. So the capture decides
the mix of kinds, the share of replies, and the length of each text and its number of terms. It
lasts a third of a second, which says nothing of what the constants below state.
"""

import json
import re
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from flockwatch.core.keys import mixed_key
from flockwatch.core.text.terms import terms
from flockwatch.model.events.times import DAY
from flockwatch.readers.atproto import COLLECTIONS, POST, PROFILE
from flockwatch.readers.jetstream import frames_table

DAY_EVENTS = 14_000_000
CHUNK_FRAMES = 20_000
# Of a whole day: those who may act, and those whom they may address. A smaller run has fewer.
_ACTORS, _ADDRESSED = 1_550_000, 4_000_000
# An account's rank is a uniform draw to this power, so the top hundredth of the actors make a
# sixth of the frames, and the top hundredth of the addressed get over a fifth of the links.
_ACTOR_SKEW, _ADDRESSED_SKEW = 2.5, 3.0
_GROUPS, _LINKS_IN_GROUP, _WORDS_OF_GROUP = 300, 0.75, 0.2
_WORDS = 3_000_000  # used by Zipf's law, so that new ones come all day
# Shares of the frames that are too rare to be in the capture, and cost memory.
_PROFILES, _DELETED_ACCOUNTS = 1 / 200, 1 / 5000
_DELETES_OF_TODAY = 0.5  # the others name a record from before the day
_BASE_32 = np.frombuffer(b"234567abcdefghijklmnopqrstuvwxyz", np.uint8)
_FIELDS = "did", "other", "rkey", "time", "text"


class Day:
    """About `events` events, spread evenly over the day that ends at `end`."""

    def __init__(self, capture: Path, events: int, end: int) -> None:
        frames = [json.loads(line) for line in capture.read_text().splitlines()]
        taken = [f for f in frames if "commit" not in f or f["commit"]["collection"] in COLLECTIONS]
        rare = _rare_frames(taken)
        shares = np.array([1 / len(taken)] * len(taken) + [_PROFILES, _DELETED_ACCOUNTS])
        self._shares = shares / shares.sum()
        self._models = pl.DataFrame([_model(frame) for frame in taken + rare])
        yields = [frames_table([json.dumps(frame).encode()]).height for frame in taken + rare]
        self.chunks = int(np.ceil(events / (self._shares @ yields) / CHUNK_FRAMES))
        self.start, self._step = end - DAY, DAY // (self.chunks * CHUNK_FRAMES)
        self._scale = events / DAY_EVENTS
        self._words = _vocabulary(self._models["term_bytes"].sum() / self._models["terms"].sum())

    def chunk_at(self, time: int) -> int:
        """The chunk that holds a time."""
        return max(time - self.start, 0) // (self._step * CHUNK_FRAMES)

    @property
    def last_time(self) -> int:
        """The time of the last frame."""
        return self.start + self._step * (self.chunks * CHUNK_FRAMES - 1)

    def frames(self, chunk: int) -> list[bytes]:
        """The frames of one chunk, which are the same at every call."""
        draw = np.random.default_rng(chunk)
        chosen = draw.choice(len(self._shares), CHUNK_FRAMES, p=self._shares)
        models = self._models[chosen]
        skews = np.where(chosen == len(self._shares) - 1, 1, _ACTOR_SKEW)  # anyone may leave
        actors = (_ACTORS * self._scale * draw.random(CHUNK_FRAMES) ** skews).astype(int)
        others = (_ADDRESSED * self._scale * draw.random(CHUNK_FRAMES) ** _ADDRESSED_SKEW).astype(
            int
        )
        inside = draw.random(CHUNK_FRAMES) < _LINKS_IN_GROUP
        others = np.where(inside, others - others % _GROUPS + actors % _GROUPS, others)
        times = self.start + self._step * (chunk * CHUNK_FRAMES + np.arange(CHUNK_FRAMES))
        rows = models.with_columns(
            did=_dids(actors),
            other=_dids(others),
            rkey=_record_keys(times - DAY * models["is_delete"].to_numpy()),
            time=pl.Series(times).cast(pl.String),
            text=self._texts(models["terms"].to_numpy(), actors % _GROUPS, draw),
        )
        last_made = pl.when(~pl.col("is_delete")).then(pl.col("did", "rkey")).forward_fill()
        of_today = models["is_delete"] & pl.Series(draw.random(CHUNK_FRAMES) < _DELETES_OF_TODAY)
        made = rows.select(last_made.over("collection"))
        rows = rows.with_columns(
            column.zip_with(of_today & column.is_not_null(), rows[column.name]) for column in made
        )
        return [
            (line[0] % dict(zip(_FIELDS, line[1:], strict=True))).encode()
            for line in rows.select("pattern", *_FIELDS).iter_rows()
        ]

    def _texts(
        self, counts: NDArray[Any], groups: NDArray[Any], draw: np.random.Generator
    ) -> pl.Series:
        frames = np.repeat(np.arange(len(counts)), counts)
        ranks = (_WORDS ** draw.random(len(frames))).astype(int)
        ranks += (draw.random(len(frames)) < _WORDS_OF_GROUP) * groups[frames] * _GROUPS
        words = pl.DataFrame({"frame": frames, "word": self._words.gather(ranks % _WORDS)})
        texts = words.group_by("frame", maintain_order=True).agg(pl.col("word").str.join(" "))
        return pl.repeat("", len(counts), eager=True).scatter(texts["frame"], texts["word"])


def _rare_frames(taken: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A new profile with a bio as long as the median post, and a deleted account."""
    posts = [f for f in taken if f.get("commit", {}).get("record", {}).get("$type") == POST]
    post = sorted(posts, key=lambda f: len(f["commit"]["record"]["text"]))[len(posts) // 2]
    record = {"$type": PROFILE, "displayName": post["did"][-12:]}
    record["description"] = post["commit"]["record"]["text"]
    commit = {"operation": "update", "collection": PROFILE, "rkey": "self", "record": record}
    deleted = {"kind": "account", "account": {"active": False, "status": "deleted"}}
    return [post | {"commit": commit}, {"did": post["did"], "time_us": 0} | deleted]


def _model(frame: dict[str, Any]) -> dict[str, Any]:
    """A frame as a pattern for `_FIELDS`. Stop words keep a text as long as it was."""
    commit = frame.get("commit", {})
    record = commit.get("record", {})
    text = record.get("text") or record.get("description") or ""
    found = pl.select(terms(pl.lit(text))).item().to_list()
    term_bytes = sum(len(term.encode()) for term in found)
    filler = " the" * (max(len(text.encode()) - term_bytes - len(found), 0) // 4)
    pattern = json.dumps(frame, ensure_ascii=False).replace("%", "%%")
    if text:
        written = json.dumps(text, ensure_ascii=False).replace("%", "%%")
        pattern = pattern.replace(written, f'"%(text)s{filler}"', 1)
    pattern = re.sub(r"did:plc:\w+", "%(other)s", pattern.replace(frame["did"], "%(did)s"))
    pattern = re.sub(r'"time_us": \d+', '"time_us": %(time)s', pattern)
    pattern = re.sub(r'"(rkey|rev)": "\w{13}"', r'"\1": "%(rkey)s"', pattern)
    return {
        "pattern": pattern,
        "collection": commit.get("collection", ""),
        "is_delete": commit.get("operation") == "delete",
        "terms": len(found),
        "term_bytes": term_bytes,
    }


def _vocabulary(mean_bytes: float) -> pl.Series:
    """Words by rank. Rare ones are longer, and the mean word in use has `mean_bytes`."""
    rarity = np.log(np.arange(1, _WORDS + 1)) / np.log(_WORDS)  # uniform among the words in use
    letters = np.random.default_rng(0).integers(ord("a"), ord("z") + 1, (_WORDS, 16), np.uint8)
    lengths = np.round(mean_bytes + 6 * (rarity - 0.5)).astype(int)
    return pl.select(pl.lit(_as_texts(letters)).str.head(pl.Series(lengths))).to_series()


def _dids(accounts: NDArray[Any]) -> pl.Series:
    halves = [mixed_key(pl.Series(2 * accounts + half)) for half in (0, 1)]
    return "did:plc:" + _as_texts(np.hstack([_digits(half, 12) for half in halves]))


def _record_keys(times: NDArray[Any]) -> pl.Series:
    """atproto's TID: microseconds, and ten bits for the clock's id."""
    return _as_texts(_digits(times.astype(np.uint64) << np.uint64(10), 13))


def _digits(numbers: NDArray[Any], count: int) -> NDArray[np.uint8]:
    shifts = np.arange(5 * (count - 1), -1, -5, dtype=np.uint64)
    return _BASE_32[(numbers[:, None] >> shifts) & np.uint64(31)]


def _as_texts(letters: NDArray[np.uint8]) -> pl.Series:
    return pl.Series(letters.view(f"S{letters.shape[1]}").ravel()).cast(pl.String)
