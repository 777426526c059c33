import itertools

import polars as pl
import pytest

from flockwatch.core.keys import mixed_key
from flockwatch.model.events.accounts import account_key, key_of
from flockwatch.model.events.times import NO_TIME, now
from flockwatch.model.graph.build import build_graph
from flockwatch.model.graph.state import state_of
from tests.support.events import event, graph_of_events, imported, links_of, streamed


def state(*batches):
    return state_of(batches, NO_TIME)


def links(*batches):
    return links_of(build_graph(state(*batches)))


def test_stored_keys_never_change():
    assert key_of("alice") == 0x3B0C40BEDDB6E2B8
    assert mixed_key(pl.Series([0]))[0] == 0xE220A8397B1DCDAF  # SplitMix64's first output


@pytest.mark.parametrize(
    "account", ["alice", "@ALICE", "İSTANBUL", "ΟΔΟΣ", "did:plc:X", "\u200eE\u0301", "🐦"]
)
def test_one_key_equals_a_column_of_keys(account):
    assert key_of(account, "net") == pl.select(account_key(pl.lit(account), pl.lit("net"))).item()


def test_long_numeric_ids_stay_apart():
    graph = graph_of_events([event("follow", 732822797798539264, 732822797798539265)])
    assert links_of(graph) == {("follow", "732822797798539264", "732822797798539265"): 1}


def test_case_and_at_sign_do_not_tell_accounts_apart_but_networks_do():
    spellings = [event("retweet", name, "bob") for name in ("@alice", "alice", "Alice")]
    for order in itertools.permutations(spellings):
        graph = graph_of_events([*order, event("post", "alice", network="Mastodon")])
        accounts = graph.accounts.select("account", "network").rows()
        assert accounts == [("Alice", ""), ("alice", "mastodon"), ("bob", "")]
        assert links_of(graph) == {("retweet", "Alice", "bob"): 3}


def test_repeated_rows_count_but_a_repeated_or_grown_file_does_not():
    row = event("retweet", "a", "b")
    assert links(imported([row] * 2), imported([row] * 2)) == {("retweet", "a", "b"): 2}
    assert links(imported([row] * 2), imported([row] * 3)) == {("retweet", "a", "b"): 3}


def test_an_untimed_streamed_event_is_known_by_where_it_entered():
    row, entered = event("retweet", "a", "b"), now()
    first, replayed, next_one = (streamed([row], offset, entered) for offset in (1, 1, 2))
    assert links(first, replayed) == {("retweet", "a", "b"): 1}
    assert links(first, next_one) == {("retweet", "a", "b"): 2}


@pytest.mark.parametrize(
    ("types", "in_file", "in_stream"),
    [
        (["follow", "unfollow"], False, False),
        (["unfollow", "follow"], False, True),
        (["follow", "unfollow", "follow"], True, True),
    ],
)
def test_untimed_follows_and_unfollows(types, in_file, in_stream):
    events = [event(type, "a", "b") for type in types]
    assert bool(links(imported(events))) == in_file
    assert bool(links(streamed(events))) == in_stream


def test_a_follow_stands_while_any_record_names_it():
    follows = [event("follow", "a", "b", id=record) for record in "12"]
    deletes = [event("delete", "a", id=record) for record in "12"]
    assert links(imported(follows + deletes[:1])) == {("follow", "a", "b"): 1}
    assert links(imported(follows + deletes)) == {}


def test_a_delete_takes_the_text_and_every_event_of_the_post():
    post = [event(type, "a", "b", id="1", text="secret") for type in ("reply", "mention")]
    assert graph_of_events(post).texts["text"].to_list() == ["secret"]
    settled = state(imported([event("delete", "a", id="1")]), imported(post))
    assert settled.events["text"].null_count() == settled.events.height == 3
    assert build_graph(settled).size == 0


def test_one_name_is_one_account_however_it_was_copied():
    names = "Jos\u00e9", "Jose\u0301", "\u200e@jos\u00e9\u202c"
    assert links(imported([event("reply", n, "b") for n in names])) == {("reply", "José", "b"): 3}


def test_fractional_weights_add_up_the_same_in_any_order():
    rows = [event("reply", "a", "b", weight=weight) for weight in (0.1, 0.2, 0.3, 1e8)]
    sums = {links(imported(order))["reply", "a", "b"] for order in itertools.permutations(rows)}
    assert len(sums) == 1


def test_each_profile_field_keeps_its_latest_value():
    graph = graph_of_events(
        [
            event("profile", "a", name="New", time=2 * 10**9),
            event("profile", "a", name="Old", bio="Birds", time=10**9),
        ]
    )
    assert graph.profiles.select("name", "bio").rows() == [("New", "Birds")]
