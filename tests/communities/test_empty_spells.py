"""A name that a user gave waits for its community to come back, and goes to no other."""

import asyncio
import gzip
from contextlib import closing
from itertools import combinations

import numpy as np
import polars as pl
import pytest

from flockwatch.analyses.communities.names import NAMES
from flockwatch.analyses.communities.remembered import (
    SAMPLE_KEYS,
    NamedCommunities,
    remembered_members,
)
from flockwatch.core.settings import Settings
from flockwatch.pipeline.build import build_snapshot
from flockwatch.pipeline.published import as_declared
from flockwatch.queries.communities import readable_changes, readable_communities
from flockwatch.store.notes import read_notes
from flockwatch.store.snapshots import SnapshotStore
from flockwatch.store.sqlite import FILE_NAME, SqliteStore
from tests.store.test_released_formats import FORMATS
from tests.support.api import embedded
from tests.support.commands import run
from tests.support.events import event, graph_of_events

CYCLISTS, OTHERS, STRANGERS = ([f"{p}{n}" for n in range(24)] for p in ("c", "o", "s"))
OTHERS = OTHERS[:20]


class Story:
    """Snapshots of cliques, after a user has named the cyclists."""

    def __init__(self):
        self.snapshot, self.notes = None, {}
        self.step(CYCLISTS, OTHERS)
        self.notes = {NAMES: {"0": "Cyclists"}}

    def step(self, *cliques):
        """The accounts that have the name afterwards."""
        pairs = [pair for clique in cliques for pair in combinations(clique, 2)]
        graph = graph_of_events([event("post", "alone"), *(event("retweet", *p) for p in pairs)])
        self.snapshot = build_snapshot(
            graph, Settings(), previous=self.snapshot, notes=self.notes, only=["communities"]
        )
        named = readable_communities(self.snapshot, self.notes).filter(name="Cyclists")
        assert named["community"].to_list() in ([], [0])
        return set(self.snapshot.accounts.filter(community=0)["account"])


@pytest.mark.parametrize("remaining", [[], [OTHERS]], ids=["all leave", "others stay"])
def test_a_name_returns_after_many_snapshots(remaining):
    story = Story()
    for _ in range(5):
        assert not story.step(*remaining)
    assert not story.step(STRANGERS, *remaining)
    assert story.step(CYCLISTS, STRANGERS, OTHERS) == set(CYCLISTS)
    assert readable_changes(story.snapshot, community=0)["kind"].to_list() == ["birth", "death"]


def test_a_community_that_leaves_and_returns_bit_by_bit():
    story = Story()
    for size in 18, 12, 8, 5, 3:
        assert story.step(CYCLISTS[:size], OTHERS) == set(CYCLISTS[:size])
    assert not story.step(OTHERS)
    assert not story.step(CYCLISTS[-4:], OTHERS)
    assert story.step(CYCLISTS[-13:], OTHERS) == set(CYCLISTS[-13:])
    assert story.step(CYCLISTS, OTHERS) == set(CYCLISTS)


def test_a_remnant_does_not_carry_the_name_to_strangers():
    story = Story()
    assert story.step(CYCLISTS[:4], OTHERS)
    assert not story.step(CYCLISTS[:4] + STRANGERS, OTHERS)
    assert story.step(CYCLISTS[4:], CYCLISTS[:4] + STRANGERS, OTHERS) == set(CYCLISTS[4:])


def test_a_remnant_gives_the_name_up_to_the_returning_majority():
    story = Story()
    assert story.step(CYCLISTS[:4], OTHERS)
    assert story.step(CYCLISTS[:4], CYCLISTS[4:], OTHERS) == set(CYCLISTS[4:])


def test_the_name_waits_while_its_members_are_a_minority_of_a_larger_group():
    story = Story()
    story.step(OTHERS)
    assert not story.step(CYCLISTS + OTHERS + STRANGERS)
    assert story.step(CYCLISTS, OTHERS + STRANGERS) == set(CYCLISTS)


def test_a_group_that_split_off_does_not_inherit_the_name():
    story = Story()
    assert story.step(CYCLISTS[:14], CYCLISTS[14:], OTHERS) == set(CYCLISTS[:14])
    assert not story.step(CYCLISTS[14:], OTHERS)
    assert story.step(CYCLISTS[:14], CYCLISTS[14:], OTHERS) == set(CYCLISTS[:14])


def test_a_community_keeps_its_name_while_its_members_are_replaced():
    story, people = Story(), CYCLISTS + STRANGERS
    for start in range(8, 25, 8):
        assert story.step(members := people[start : start + 24], OTHERS) == set(members)
    assert story.step(CYCLISTS, STRANGERS, OTHERS) == set(STRANGERS)


def test_a_name_that_was_given_while_its_community_ended():
    story = Story()
    notes, story.notes = story.notes, {}
    story.step(OTHERS)
    story.notes = notes
    story.step(OTHERS)
    story.step(OTHERS)
    assert story.step(CYCLISTS, OTHERS) == set(CYCLISTS)


def test_a_name_from_format_1_outlives_the_first_snapshot_after_the_upgrade(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(gzip.decompress((FORMATS / "1.sqlite.gz").read_bytes()))
    story = Story()
    with closing(SqliteStore(tmp_path)) as store:
        snapshots, story.notes = SnapshotStore(store), read_notes(store)
        story.snapshot = as_declared(snapshots.load(snapshots.catalogue().latest))
    reds = story.snapshot.accounts.filter(community=0)["account"].to_list()
    assert not story.step(OTHERS)
    assert not story.step(OTHERS)
    assert story.step(reds, OTHERS) == set(reds)


def test_a_large_community_is_known_by_a_bounded_sample():
    keys = pl.Series(np.random.default_rng(0).integers(0, 2**64, 200_000, np.uint64))
    table = Story().snapshot.tables["community_members"].clear()
    for size in 100_000, 30_000, 500, 0:
        members = pl.DataFrame({"key": keys[:size]}).with_columns(community=pl.lit(7, pl.Int32))
        table = remembered_members(members, table)
    assert 0.9 * SAMPLE_KEYS < table["keys"].list.len().item() <= SAMPLE_KEYS

    def heirs(*sizes):
        labels = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        return NamedCommunities.among(labels, keys, table, [7]).heirs({})

    assert heirs(30_000, 90_000, 80_000) == {1: 7}
    assert heirs(20_000, 180_000) == {}


async def test_names_and_decisions_outlive_an_empty_spell_a_restart_and_a_restore(tmp_path):
    def ties(kind, day):
        pairs = [*combinations(CYCLISTS[:8], 2), *combinations(OTHERS[:6], 2)]
        return [event(kind, *pair, time=f"2024-01-0{day}T00:00:00Z") for pair in pairs]

    def profiles(kind):
        return [event(kind, account, id=account, bio="rides") for account in ("c0", "c1")]

    async with embedded(tmp_path / "data") as api:
        await api.load(ties("follow", 1) + profiles("profile"))
        (await api.client.patch("/v1/communities/0", json={"name": "Cyclists"})).raise_for_status()
        ruling = {"accounts": [{"account": "c0"}, {"account": "c1"}], "decision": "force"}
        (await api.client.put("/v1/people/decisions", json=ruling)).raise_for_status()
        assert (await api.load(ties("unfollow", 2) + profiles("delete")))["accounts"] == 0
    async with embedded(tmp_path / "data") as api:
        pairs = [*combinations(STRANGERS[:9], 2), *combinations(STRANGERS[9:15], 2)]
        await api.load([event("follow", *pair) for pair in pairs])
        assert [c["renamed"] for c in await api.all("/v1/communities")] == [False, False]
    await asyncio.to_thread(run, "backup", tmp_path / "backup", "--data", tmp_path / "data")
    await asyncio.to_thread(run, "restore", tmp_path / "backup", "--data", tmp_path / "copy")
    async with embedded(tmp_path / "copy") as api:
        await api.load(ties("follow", 3) + [event("profile", a, bio="back") for a in ("c0", "c1")])
        community = await api.get("/v1/communities/0")
        assert (community["name"], community["size"]) == ("Cyclists", 8)
        assert [d["decision"] for d in await api.all("/v1/people/decisions")] == ["force"]


async def test_a_name_outlives_the_window_and_its_members_being_hidden(api):
    def retweets(accounts, month):
        time = f"2024-0{month}-01T00:00:00Z"
        pairs = [*combinations(accounts[:8], 2), *combinations(accounts[8:14], 2)]
        return [event("retweet", *pair, time=time) for pair in pairs]

    async def named_after(events):
        await api.load(events)
        communities = await api.all("/v1/communities")
        return [(c["community"], c["size"]) for c in communities if c["name"] == "Cyclists"]

    await api.load(retweets(CYCLISTS, 1))
    (await api.client.patch("/v1/communities/0", json={"name": "Cyclists"})).raise_for_status()
    assert await named_after(retweets(STRANGERS, 3)) == []
    assert await named_after(retweets(CYCLISTS, 5)) == [(0, 8)]
    for day, (kind, named) in enumerate([("deactivate", []), ("activate", [(0, 8)])], 2):
        time = f"2024-05-0{day}T00:00:00Z"
        assert await named_after([event(kind, a, time=time) for a in CYCLISTS[:8]]) == named
