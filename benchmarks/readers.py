"""How fast files are read: twarc2 beside twarc-network, a large edge list, and Jetstream frames.

    python -m benchmarks.readers [--twarc FILE ...] [--rows N]

Without `--twarc`, tweets are generated with the fields that twarc2 asks for.
"""

import argparse
import json
import random
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from twarc import ensure_flattened
from twarc_network import get_graph

from flockwatch.model.events.validate import validate
from flockwatch.readers import ReadOptions, read_file
from flockwatch.readers.atproto import FOLLOW, POST, REPOST
from flockwatch.readers.jetstream import frames_table

TWARC_BYTES = 100_000_000
_TIME = "2024-05-01T12:00:00.000Z"
_WORDS = "a few words of the sort that people post about the news of the day "


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--twarc", type=Path, nargs="+", help="twarc2 files, repeated to 100 MB")
    parser.add_argument("--rows", type=int, default=10_000_000, help="rows of the edge list")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input")
        given = {file.name: file.read_text("utf-8") for file in arguments.twarc or ()}
        for name, text in (given or generated_tweets()).items():
            path.write_text((text.strip() + "\n") * (TWARC_BYTES // len(text) + 1), "utf-8")
            ours = best_seconds(partial(read, path))
            theirs = best_seconds(partial(read_peer, path, mentions=not given))
            print(f"{name}: {ours:.2f} s, twarc-network {theirs:.2f} s, {theirs / ours:.1f} times")
        write_edges(path, arguments.rows)
        print(f"CSV of {arguments.rows:,} rows: {best_seconds(partial(parse, path)):.2f} s")
    frames = generated_frames(200_000)
    batches = [frames[at : at + 2000] for at in range(0, len(frames), 2000)]
    seconds = best_seconds(lambda: [frames_table(batch) for batch in batches])
    print(f"Jetstream: {len(frames) / seconds:,.0f} frames a second")


def best_seconds(work: Callable[[], object], runs: int = 3) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def parse(path: Path) -> int:
    return sum(raw.height for raw in read_file(path, ReadOptions()).tables)


def read(path: Path) -> int:
    """From the file to validated events, texts and profiles included."""
    return sum(validate(raw).events.height for raw in read_file(path, ReadOptions()).tables)


def read_peer(path: Path, mentions: bool) -> object:
    """twarc-network fails on mentions without ids, as in files from before mid-2021."""
    types = ("retweet", "reply", "quote", "mention")
    with path.open(encoding="utf-8") as lines:
        return get_graph(lines, "users", types if mentions else types[:-1], False)


def write_edges(path: Path, rows: int) -> None:
    source, target = np.random.default_rng(0).integers(0, rows // 10 + 1, (2, rows))
    times = 1_700_000_000 + np.arange(rows)
    pl.DataFrame({"source": source, "target": target, "time": times}).write_csv(path)


def generated_tweets() -> dict[str, str]:
    """Distinct tweets among 100,000 accounts, in pages and flattened."""
    draw = random.Random(0)
    pages = [json.dumps(_page(draw)) for _ in range(120)]
    flat = [json.dumps(tweet) for page in pages for tweet in ensure_flattened(json.loads(page))]
    return {"twarc2, paged": "\n".join(pages), "twarc2, flat": "\n".join(flat)}


def _page(draw: random.Random) -> dict[str, Any]:
    users = [_user(draw.randrange(100_000)) for _ in range(180)]
    others = [_tweet(draw, users) for _ in range(70)]
    tweets = [_tweet(draw, users) for _ in range(100)]
    for tweet in tweets[:85]:
        type_ = draw.choices(["retweeted", "replied_to", "quoted"], [6, 3, 1])[0]
        tweet["referenced_tweets"] = [{"type": type_, "id": draw.choice(others)["id"]}]
    return {"data": tweets, "includes": {"users": users, "tweets": others}, "meta": {}}


def _user(number: int) -> dict[str, Any]:
    counts = ("followers", "following", "tweet", "listed")
    return {
        "id": str(10**9 + number),
        "username": f"user{number}",
        "name": f"User {number}",
        "description": _WORDS * 2,
        "location": "Lisbon, Portugal",
        "created_at": _TIME,
        "profile_image_url": f"https://pbs.example/profile_images/{10**18 + number}/normal.jpg",
        "protected": False,
        "verified": False,
        "url": "",
        "public_metrics": {f"{name}_count": number for name in counts},
    }


def _tweet(draw: random.Random, users: list[dict[str, Any]]) -> dict[str, Any]:
    id_ = str(draw.randrange(10**18, 2 * 10**18))
    topic = {"id": "10", "name": "Person", "description": _WORDS}
    mentions = [
        {"start": 0, "end": 9, "username": user["username"], "id": user["id"]}
        for user in draw.sample(users, draw.randrange(3))
    ]
    return {
        "id": id_,
        "conversation_id": id_,
        "author_id": draw.choice(users)["id"],
        "created_at": _TIME,
        "text": _WORDS * 2,
        "lang": "en",
        "source": "Twitter Web App",
        "possibly_sensitive": False,
        "reply_settings": "everyone",
        "entities": {"mentions": mentions} if mentions else {},
        "context_annotations": [{"domain": topic, "entity": topic}] * draw.randrange(6),
        "public_metrics": {f"{name}_count": 1 for name in ("retweet", "reply", "like", "quote")},
    }


def generated_frames(count: int) -> list[bytes]:
    """Replies, reposts and follows in equal parts: every frame is an event."""
    post = {"uri": f"at://did:plc:{'b' * 24}/{POST}/3kabcdefghijk", "cid": "b" * 59}
    records: list[tuple[str, dict[str, object]]] = [
        (POST, {"text": _WORDS * 2, "langs": ["en"], "reply": {"parent": post, "root": post}}),
        (REPOST, {"subject": post}),
        (FOLLOW, {"subject": f"did:plc:{'b' * 24}"}),
    ]
    frames = []
    for at in range(count):
        collection, record = records[at % 3]
        commit = {"operation": "create", "collection": collection, "rkey": f"{at:013}"}
        frame = {"did": f"did:plc:{at:024}", "time_us": 1_700_000_000_000_000 + at}
        whole = {**commit, "record": {**record, "createdAt": _TIME}, "cid": post["cid"]}
        frames.append(json.dumps({**frame, "kind": "commit", "commit": whole}).encode())
    return frames


if __name__ == "__main__":
    main()
