"""Handles belong to accounts for a time, and an erasure reaches one account."""

from contextlib import closing
from itertools import permutations

import pytest

from flockwatch.core.settings import Settings
from flockwatch.model.events.times import NO_TIME, now
from flockwatch.model.graph.build import build_graph
from flockwatch.model.graph.state import state_of
from flockwatch.pipeline.live.deduplicator import Deduplicator
from flockwatch.store.matrix import MatrixStore
from flockwatch.store.sqlite import SqliteStore
from tests.support.events import event, graph_of_events, imported, links_of, streamed
from tests.support.reference import START


def graph(*batches):
    return build_graph(state_of(batches, NO_TIME))


def in_turn(*events):
    return [item | {"time": START + turn} for turn, item in enumerate(events)]


def pairs(*events):
    """The links of some events, which must be the same with times, and without in one message."""
    timed, untimed = (links_of(graph(streamed(some))) for some in (in_turn(*events), events))
    assert timed == untimed
    return {(source, target) for _, source, target in timed}


def retweet(source, target):
    return event("retweet", source, target)


def claim(id, handle):
    return event("profile", id, handle=handle)


def erase(name):
    return event("erase", name)


def test_a_handle_joins_its_id_and_their_post_counts_once():
    post = [event("retweet", name, "bob", id="t") for name in ("1", "@Alice")]
    found = graph_of_events([*post, event("profile", "1", handle="alice", name="Alice")])
    assert links_of(found) == {("retweet", "1", "bob"): 1}
    assert found.accounts.select("account", "handle", "name").row(0) == ("1", "alice", "Alice")


def test_a_handle_that_two_ids_claim_at_once_joins_neither():
    found = graph_of_events([retweet("bee", "x"), claim(1, "bee"), claim(2, "bee")])
    assert links_of(found) == {("retweet", "bee", "x"): 1}


def test_an_event_without_a_time_goes_to_neither_of_two_holders():
    claims = in_turn(claim(1, "bee"), claim(2, "bee"))
    assert links_of(graph_of_events([retweet("bee", "x"), *claims])) == {("retweet", "bee", "x"): 1}
    assert links_of(graph_of_events([retweet("bee", "x"), *claims, erase(1)])) == {}


def test_each_event_goes_to_the_holder_of_its_time():
    story = retweet("bee", "x"), claim(1, "bee"), retweet("y", "bee"), claim(2, "bee")
    assert pairs(*story, retweet("bee", "z")) == {("1", "x"), ("y", "1"), ("2", "z")}


def test_a_handle_that_was_let_go_is_nobodys_until_it_is_claimed():
    story = claim(1, "old"), retweet("old", "x"), claim(1, "new"), retweet("old", "y")
    assert pairs(*story) == {("1", "x"), ("old", "y")}
    assert pairs(*story, erase(1)) == {("old", "y")}
    assert pairs(*story, claim(2, "old")) == {("1", "x"), ("2", "y")}


def test_a_repeated_profile_does_not_move_the_start_of_its_hold():
    story = claim(1, "bee"), claim(2, "bee"), retweet("bee", "x"), claim(2, "bee"), erase(1)
    assert pairs(*story) == {("2", "x")}


def test_only_the_latest_holder_shows_a_handle():
    accounts = graph(streamed(in_turn(claim(1, "bee"), claim(2, "Bee")))).accounts
    assert accounts.select("account", "handle").rows() == [("1", None), ("2", "Bee")]


@pytest.mark.parametrize("name", ["1", "alice"])
@pytest.mark.parametrize("read", [imported, streamed])
def test_erasing_either_name_erases_both(name, read):
    events = [retweet("1", "bob"), retweet("Alice", "bob"), claim(1, "alice"), erase(name)]
    state = state_of([read([*events, retweet("bob", "alice")])], NO_TIME)
    assert (state.events.height, state.names["account"].to_list()) == (0, ["bob"])


def test_an_erased_handle_does_not_erase_the_id_that_takes_it_later():
    story = retweet("eve", "x"), erase("eve"), retweet("eve", "y"), claim(5002, "eve")
    assert pairs(*story, retweet("eve", "z"), retweet(5002, "w")) == {("5002", "z"), ("5002", "w")}
    assert pairs(claim(5001, "eve"), *story, retweet(5001, "v"), retweet("eve", "z")) == {
        ("5002", "z")
    }


def test_an_erasure_in_a_file_that_is_read_again_keeps_its_first_time():
    first = imported([erase("eve")])
    taken = streamed([claim(5002, "eve") | {"time": now()}, retweet(5002, "x")])
    assert links_of(graph(first, taken, imported([erase("eve")]))) == {("retweet", "5002", "x"): 1}


@pytest.mark.parametrize(("arrival", "left"), [(1, {"x"}), (-1, {"1", "x"})])
def test_a_dated_erasure_reaches_a_profile_without_a_time_that_came_before_it(arrival, left):
    profile = streamed([claim(1, "eve"), event("post", "x")], entered=(entered := now()))
    erasure = streamed([erase("eve") | {"time": START}], entered=entered + arrival)
    assert set(graph(profile, erasure).accounts["account"]) == left


@pytest.mark.parametrize("other", ["3001", "did:plc:abc"])
def test_a_handle_with_the_form_of_an_id_is_not_that_account(other):
    story = retweet("x", other), claim(3002, other), retweet("y", 3002)
    assert pairs(*story) == {("x", other), ("y", "3002")}
    assert pairs(*story, erase(3002)) == {("x", other)}
    assert pairs(*story, erase(other)) == {("y", "3002")}


@pytest.mark.parametrize("read", [imported, streamed])
def test_erasing_both_ids_that_claim_a_handle_erases_the_handle(read):
    events = [retweet("x", "bee"), claim(1, "bee"), claim(2, "bee"), retweet("y", "bee")]
    state = state_of([read([*events, erase(1), erase(2)])], NO_TIME)
    assert (state.events.height, sorted(state.names["account"])) == (0, ["x", "y"])


def test_an_erasure_between_two_holders_is_the_same_in_any_order():
    story = claim(1, "ann"), retweet("ann", "x"), erase(1), claim(2, "ann"), retweet("ann", "y")
    assert pairs(*story) == {("2", "y")}
    batches = [streamed([item]) for item in in_turn(*story)]
    assert all(
        links_of(graph(*some)) == {("retweet", "2", "y"): 1} for some in permutations(batches)
    )


def test_an_inactive_account_is_hidden_until_it_returns():
    story = retweet("a", "b"), retweet("c", "a"), retweet("c", "b"), event("deactivate", "a")
    assert pairs(*story) == {("c", "b")}
    assert pairs(*story, event("activate", "a")) == {("a", "b"), ("c", "a"), ("c", "b")}


def test_a_purge_takes_what_the_account_made_before_it():
    story = retweet("a", "b"), retweet("c", "a"), event("purge", "a"), retweet("a", "d")
    assert pairs(*story) == {("c", "a"), ("a", "d")}


@pytest.mark.parametrize(("renamed_at", "reloads"), [(START + 9, False), (START + 1, True)])
def test_dedup_loads_the_store_again_only_if_a_rename_moves_events(tmp_path, renamed_at, reloads):
    with closing(SqliteStore(tmp_path)) as store:
        live = Deduplicator(MatrixStore(store).read(), Settings())
    story = in_turn(claim(1, "old"), retweet("x", "y"), retweet("x", "old"))
    for events in story, [claim(1, "new") | {"time": renamed_at}]:
        live.apply(streamed(events), {})
        live.elect()
    assert live.needs_reload == reloads
