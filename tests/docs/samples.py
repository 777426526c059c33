"""The files that the manual's examples name: six clubs of twelve, and alice, whom all follow."""

import gzip
import random
from itertools import permutations, product
from pathlib import Path

from tests.readers import samples as formats

CLUBS = {
    club: [f"{club}{number}" for number in range(12)]
    for club in ("chess", "jazz", "baking", "rowing", "poetry", "birds")
}
CLUBS["chess"][0] = "alice"
ACCOUNTS = [account for members in CLUBS.values() for account in members]
SKILLS = ["python sql pandas", "c++ cuda compilers", "javascript react css"]
PLACES = ["London", "New York"]
PROFILE_COLUMNS = ["network", "handle", "name", "location", "bio", "links"]


def _links():
    """Most pairs inside a club, and one from each club to the next, so that all are connected."""
    chance = random.Random(0)
    inside = [pair for members in CLUBS.values() for pair in permutations(members, 2)]
    between = list(zip(ACCOUNTS[1::12], ACCOUNTS[14::12], strict=False))
    return [pair for pair in inside if chance.random() < 0.7] + between


LINKS = _links()
FOLLOWS = sorted({*LINKS, *((account, "alice") for account in ACCOUNTS[1:])})


def _tweet(number, source, target):
    def tweet(id_, name, text):
        user = {"id_str": str(100 + ACCOUNTS.index(name)), "screen_name": name}
        return {"id_str": str(id_), "created_at": formats.OLD_TIME, "text": text, "user": user}

    original = tweet(2 * number, target, "news")
    return tweet(2 * number + 1, source, f"RT @{target}: news") | {"retweeted_status": original}


def _profiles():
    """Six people for each skill and place, and ada on two networks."""
    rows = []
    for number, (skill, place, _) in enumerate(product(SKILLS, PLACES, range(6))):
        extra = ["node", "vue", "svelte"][number % 3]
        rows.append(["github", ACCOUNTS[number], "", place, f"{skill} {extra}", ""])
    for network in "github", "twitter":
        rows.append([network, "ada", "Ada Lovelace", "London", SKILLS[0], "https://ada.example"])
    return rows


def write_samples():
    """Into the current folder."""
    edges = formats.table(["source", "target"], *LINKS)
    tweets = formats.lines(*(_tweet(number, *link) for number, link in enumerate(LINKS)))
    profiles = _profiles()
    files = {
        **dict.fromkeys(["edges.csv", "events.csv", "monday.csv"], edges),
        "follows.csv": formats.table(["follower", "followee"], *FOLLOWS),
        "tweets.jsonl": tweets,
        "tweets.jsonl.gz": gzip.compress(tweets.encode()),
        "profiles.csv": formats.table(PROFILE_COLUMNS, *profiles),
        "labels.csv": formats.table(["handle", "label"], *((p[1], p[4][:3]) for p in profiles)),
        "members.csv": formats.table(["account", "party"], *((a, a[0]) for a in ACCOUNTS)),
        "ages.csv": formats.table(["account", "age"], *((a, 20 + len(a)) for a in ACCOUNTS)),
        "archive.zip": formats.zipped(formats.ARCHIVE),
        "nodexl.xlsx": formats.workbook(Edges=formats.NODEXL_ROWS),
        "following_accounts.csv": "Account address,Show boosts\nbob@far.example,true\n",
    }
    for name, content in files.items():
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
