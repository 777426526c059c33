"""Handles, statuses and labels, from the stream to what an instance shows."""

import asyncio

import pytest

from flockwatch.model.events.times import now
from flockwatch_services.bluesky import names
from flockwatch_services.bluesky.feed import events_of
from tests.bluesky import records as r
from tests.bluesky.client import brief, instance

FILTERS = pytest.mark.parametrize("filters", [{}, {"bluesky_keywords": "art"}], ids=["all", "art"])


@pytest.fixture(autouse=True)
def quick_names(monkeypatch):
    monkeypatch.setattr("flockwatch_services.bluesky.feed._NAMES_SECONDS", 0.05)


def events(*told):
    return events_of([r.frame(event, 2, 1, now()).encode() for event in told]).events


def test_of_a_post_only_its_terms_addresses_and_id_are_kept():
    card = {"external": {"uri": "https://news.example/1", "title": "Secret title"}}
    kept = events(
        r.post("ann", "1", "Rivers rising", embed=card),
        r.post("ann", "2", "Rivers rising", embed=card, labels=r.PRIVATE),
        r.repost("cy", "3", "ann", "1"),
    )
    assert kept["text", "urls", "ref"].rows() == [
        ("rising rivers", "https://news.example/1", None),
        (None, None, None),
        (None, None, f"{r.POST}/1"),
    ]


def talk():
    """Ann answers Bob, and Cy reposts that."""
    key = r.tid(now())
    return r.reply("ann", key, "art", ("bob", "p")), r.repost("cy", key, "ann", key)


@pytest.mark.parametrize(
    ("status", "active", "expected"),
    [
        *((status, False, ["deactivate"]) for status in ["takendown", "suspended", "deactivated"]),
        ("deleted", False, ["deactivate", "purge"]),
        ("a future status", False, ["deactivate"]),
        (None, False, ["deactivate"]),
        ("throttled", True, ["activate"]),
        (None, True, ["activate"]),
    ],
)
def test_the_active_flag_decides_what_is_shown(status, active, expected):
    assert [word for word, _, _ in brief(events(r.account("a", status, active)))] == expected


@pytest.mark.parametrize("handle", [None, "handle.invalid"])
def test_an_identity_without_a_handle_clears_the_old_one(handle):
    assert events(r.identity("a", handle))["text"].to_list() == ['{"handle":""}']


def test_what_is_labelled_private_does_not_leave_the_client():
    told = [
        r.profile("a", "Secret", description="secret", labels=r.PRIVATE),
        r.post("a", "1", "secret", labels=r.PRIVATE),
        r.post("a", "2", "wren", labels=["malformed"]),
    ]
    private = '{"name":"","bio":"","visibility":"private"}'
    assert events(*told)["text"].to_list() == [private, None, "wren"]


async def test_a_changed_handle_is_looked_up_again(bluesky, tmp_path):
    bluesky.know("ann", "bob", "cy")
    async with instance(bluesky, tmp_path, bluesky_names=10) as running:
        await running.tell(*talk())
        await running.until_shown("ann", handle="ann.test")
        for handle in "anna.test", "ann.test", "ann.test":  # renamed, back again, and a new key
            bluesky.views[r.did("ann")] = {"handle": handle}
            await running.tell(r.identity("ann"))
            await running.until_shown("ann", handle=handle)
        bluesky.views[r.did("ann")] = {"handle": "handle.invalid", "displayName": "Lost"}
        await running.tell(r.identity("ann"))
        await running.until_shown("ann", handle=None, name="Lost")


async def test_a_changed_handle_outlasts_a_failing_api_and_a_restart(bluesky, tmp_path):
    bluesky.know("ann", "bob", "cy")
    async with instance(bluesky, tmp_path, bluesky_names=10) as running:
        await running.tell(*talk())
        await running.until_shown("ann", handle="ann.test")
        bluesky.refusals = dict.fromkeys(range(10_000), (500, {}))
        await running.tell(r.identity("ann"), r.repost("bob", "r", "cy"))
        await running.until_shown("ann", handle=None)
    bluesky.refusals, bluesky.views[r.did("ann")] = {}, {"handle": "anna.test"}
    async with instance(bluesky, tmp_path, bluesky_names=10) as running:
        await running.until_shown("ann", handle="anna.test")


async def test_an_api_that_lags_behind_the_stream_is_asked_twice(bluesky, tmp_path, monkeypatch):
    bluesky.know("ann", "bob", "cy")
    async with instance(bluesky, tmp_path, bluesky_names=10) as running:
        await running.tell(*talk(), r.identity("ann"))
        await running.until_shown("ann", handle="ann.test")
        await running.until_shown("bob", handle="bob.test")
        bluesky.views[r.did("ann")] = {"handle": "anna.test"}
        asked = len(bluesky.requests)
        monkeypatch.setattr(names, "_SETTLE_SECONDS", 0)
        await running.until_shown("ann", handle="anna.test")
        await asyncio.sleep(0.2)
    assert [query["actors"] for _, query in bluesky.requests[asked:]] == [[r.did("ann")]]


async def test_a_label_hides_what_was_shown_until_it_is_lifted(bluesky, tmp_path):
    bluesky.know("bob")
    bluesky.make_private("bob")
    async with instance(bluesky, tmp_path, bluesky_names=10, bluesky_keywords="art") as running:
        await running.tell(*talk(), r.profile("ann", "Annie", description="Birds"))
        await running.until_shown("bob", handle="bob.test", name=None)
        assert "Birds" in await running.everything()
        await running.tell(r.profile("ann", "Annie", description="Birds", labels=r.PRIVATE))
        bluesky.know("ann")  # an API that has not heard of the label yet
        await running.tell(r.identity("ann"))
        await running.until_shown("ann", handle="ann.test", name=None)
        shown = (await running.everything()).lower()
        assert not [word for word in ("annie", "birds", "'bob'", "secret") if word in shown]
        await running.tell(r.profile("ann", "Annie"))
        await running.until_shown("ann", name="Annie")


@FILTERS
async def test_an_account_is_hidden_while_it_is_inactive(bluesky, tmp_path, filters):
    reply, repost = ("ann", "bob", 1), ("cy", "ann", 1)
    async with instance(bluesky, tmp_path, **filters) as running:
        await running.tell(r.account("bob", "suspended"))  # before anyone has spoken of him
    async with instance(bluesky, tmp_path, **filters) as running:
        await running.tell(*talk())
        assert await running.links() == {repost}
        await running.tell(r.account("bob"), r.account("cy", "takendown"))
        assert await running.links() == {reply}
        await running.tell(r.account("cy"))
        assert await running.links() == {reply, repost}


@FILTERS
async def test_a_deleted_account_returns_without_what_it_had_made(bluesky, tmp_path, filters):
    async with instance(bluesky, tmp_path, **filters) as running:
        await running.tell(*talk(), r.profile("ann", "Annie"), r.account("ann", "deleted"))
        assert await running.links() == set()
        await running.tell(r.account("ann"), r.reply("ann", r.tid(now()), "art", ("dee", "p")))
        assert await running.links() == {("cy", "ann", 1), ("ann", "dee", 1)}
        await running.until_shown("ann", name=None)
