"""Leaders, names and bridges of given groups, whatever the search would find."""

from itertools import permutations

import numpy as np
import polars as pl
import pytest
from hypothesis import given

from flockwatch.analyses.communities.bridges import bridges
from flockwatch.analyses.communities.leaders import LISTED, Prominence, _Candidates
from flockwatch.analyses.communities.names import with_name_terms
from flockwatch.analyses.communities.vocabulary import distinctive_terms, term_uses
from flockwatch.core.labels import renumbered
from flockwatch.core.settings import Settings
from flockwatch.pipeline.build import build_snapshot
from tests.communities.graphs import adjacency_of, labelled_matrices
from tests.support.events import event, graph_of_events


def accounts(prefix, count):
    return [f"{prefix}{number:03}" for number in range(count)]


def prominent(events):
    """The leaders and those who are talked about, if all accounts are one group."""
    graph = graph_of_events(events)
    ranks = build_snapshot(graph, Settings(), only=["pagerank"]).accounts["pagerank"].to_numpy()
    prominence, labels = Prominence.of(graph, ranks), np.zeros(graph.size, np.int32)
    leaders = prominence.leaders(labels)
    tables = leaders, prominence.talked_about(labels, leaders)
    return [graph.accounts["account"].gather(table["row"]).to_list() for table in tables]


FANS = accounts("fan", 30)
CAMP = [
    *(event("retweet", fan, "blogger") for fan in FANS[:12]),
    *(event("retweet", fan, FANS[place // 3]) for place, fan in enumerate(FANS)),
    *(event("mention", fan, "senator") for fan in FANS),
    *(event("mention", fan, "channel") for fan in FANS[:8]),
]


@pytest.mark.parametrize(
    "more",
    [[], [event("post", "senator", text="vote")], [event("retweet", FANS[20], "senator")]],
    ids=["silent", "posts once", "is retweeted once"],
)
def test_an_account_that_is_mostly_mentioned_is_talked_about_and_no_leader(more):
    leaders, talked_about = prominent(CAMP + more)
    assert "blogger" in leaders[:2]
    assert not {"senator", "channel"} & set(leaders)
    assert talked_about == ["senator", "channel"]


def test_a_mention_beside_a_retweet_takes_nothing_from_a_leader():
    events = [event(kind, fan, "lab") for fan in FANS for kind in ("retweet", "mention")]
    leaders, talked_about = prominent(events)
    assert (leaders[0], talked_about) == ("lab", [])


def test_among_mentions_those_who_take_part_lead():
    events = [event("mention", fan, target) for fan in FANS for target in ("host", "celebrity")]
    events += [event("mention", "host", fan) for fan in FANS[:15]]
    events += [event("retweet", fan, "passer") for fan in FANS[:2]]
    leaders, talked_about = prominent(events)
    assert (leaders[0], talked_about) == ("host", ["celebrity"])
    assert set(leaders[1:]) < set(FANS)


@pytest.mark.parametrize("size", [0, 12, 300])
def test_the_leaders_are_the_first_of_a_full_sort(size):
    random = np.random.default_rng(size)
    labels, chosen = random.integers(-1, 4, size, np.int32), random.random(size) < 0.8
    score, tiebreak = random.integers(5, size=(2, size)).astype(np.float64)
    order = sorted(np.flatnonzero(chosen), key=lambda row: (-score[row], -tiebreak[row]))
    lists = [[(label, row) for row in order if labels[row] == label] for label in range(4)]
    candidates = _Candidates(chosen, score, tiebreak)
    found = Prominence(candidates, candidates).leaders(labels)
    assert found.rows() == [line for lines in lists for line in lines[:LISTED]]


def described(posts):
    """The terms of the accounts that begin with `a`, beside 200 others."""
    others = [(name, f"chess opening{name}") for name in accounts("b", 200)]
    graph = graph_of_events([event("post", name, text=text) for name, text in posts + others])
    labels = (~graph.accounts["account"].str.starts_with("a")).cast(pl.Int32).to_numpy()
    table = distinctive_terms(term_uses(graph, labels), labels, np.zeros_like(labels))
    return table.filter(label=0)


def own_words(names, text):
    return [(name, f"{text} word{name}") for name in names]


def test_much_copied_texts_do_not_name_a_group_that_talks_about_something_else():
    members = accounts("a", 100)
    copied = ["twitterland bodies", "bodies rapture", "twitterland rapture", "rapture bodies"]
    posts = [(n, f"RT @x: {t} https://t.co/{n}") for n in members[40:] for t in copied[:2]]
    posts += [(name, text) for name in members[50:] for text in copied[2:]]
    assert described(posts + own_words(members[:45], "healthcare"))["best"][0][0] == "healthcare"


@pytest.mark.parametrize("ellipsis", ["…", "\ufffd\ufffd_"])
def test_a_group_that_only_shares_one_text_is_named_by_it(ellipsis):
    posts = [(name, f"eclipse photos #astro{ellipsis}") for name in accounts("a", 50)]
    assert described(posts)["best"][0].to_list() == ["eclipse", "photos"]


def test_a_hashtag_that_more_members_use_comes_first_although_others_use_it_too():
    members = accounts("a", 100)
    posts = own_words(members[:90], "#justice") + own_words(members[:60], "#radio")
    line = described(posts + own_words(accounts("b", 60), "#justice")).row(0, named=True)
    assert line["hashtags"] == line["best"] == ["#justice", "#radio"]


def test_what_all_groups_use_names_none_although_the_accounts_in_no_group_do_not_use_it():
    texts = {"a": "#debate taxes", "b": "#debate schools", "c": "weather"}
    posts = [post for p, text in texts.items() for post in own_words(accounts(p, 60), text)]
    graph = graph_of_events([event("post", name, text=text) for name, text in posts])
    labels = np.array(["cab".index(name[0]) - 1 for name in graph.accounts["account"]], np.int32)
    table = distinctive_terms(term_uses(graph, labels), labels, np.zeros_like(labels))
    assert table.sort("label")["best"].to_list() == [["taxes"], ["schools"]]


def test_filler_and_the_words_of_a_few_name_nothing():
    members = accounts("a", 200)
    posts = own_words(members, "great last night") + own_words(members[:15], "#knitting")
    line = described(posts).row(0, named=True)
    assert (line["best"], line["terms"], line["hashtags"]) == ([], [], ["#knitting"])


@pytest.mark.parametrize(("users", "lasts"), [(70, True), (20, False)])
def test_a_name_lasts_until_far_more_members_talk_about_other_things(users, lasts):
    members = accounts("a", 100)
    posts = own_words(members, "alder beech cedar") + own_words(members[:users], "willow yew")
    earlier = pl.DataFrame({"label": [0], "name_terms": [["willow", "yew"]]})
    name = with_name_terms(described(posts), earlier, "label")["name_terms"][0].to_list()
    assert name == (["willow", "yew"] if lasts else ["alder", "beech", "cedar"])


def test_terms_do_not_depend_on_the_order_of_the_texts():
    members = accounts("a", 40)
    posts = [(name, f"tea{n % 3} cup{n}") for n in range(9) for name in members[: 13 + 3 * n]]
    assert described(posts).equals(described(posts[::-1]))


@given(labelled_matrices())
def test_each_bridge_is_the_member_with_the_most_weight_to_that_neighbour(drawn):
    adjacency, labels = adjacency_of(drawn[0]), renumbered(drawn[1])
    ranks, dense = np.arange(len(labels), dtype=np.float64), adjacency.matrix.toarray()
    expected = {}
    for label, other in permutations(range(labels.max() + 1), 2):
        weights = dense[:, labels == other].sum(axis=1, dtype=np.float64) * (labels == label)
        if weights.any():
            expected[label, other] = np.flatnonzero(weights == weights.max())[-1]
    found = bridges(adjacency, adjacency.aggregated(labels), labels, ranks)
    assert {(a, b): row for a, b, _, row in found.rows()} == expected
