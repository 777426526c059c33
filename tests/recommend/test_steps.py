"""Each step of a recommendation against its literal, dense form."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import log_softmax
from sklearn.linear_model import Ridge

from benchmarks.graphs import graph_of, planted
from benchmarks.recommend import hide_a_tenth, our_recall, recall_of_scores
from flockwatch.analyses.ranking.pagerank import pagerank
from flockwatch.analyses.recommend import adjacency, evidence, features, leaders, logit, top_slots
from flockwatch.analyses.recommend.best_candidates import choose
from flockwatch.analyses.recommend.recommender import Recommender
from flockwatch.model.events.kinds import Kind
from flockwatch.pipeline.inputs import Inputs

seeds = st.integers(0, 10_000)


def random_links(seed, size=30, densities=(0.12, 0.04)):
    """Follows and interactions."""
    random = np.random.default_rng(seed)
    return [(random.random((size, size)) < share) * (1 - np.eye(size)) for share in densities]


def walks(follows, contacts):
    back = follows.T
    return [(follows, follows), (follows, back), (back, follows), (back, back), (contacts, follows)]


def shares(values):
    return values / (values.sum() or 1)


def literal_evidence(follows, contacts, row):
    """[account, column]"""
    columns = [follows[:, row], contacts[row], contacts[:, row]]
    for first, second in walks(follows, contacts):
        columns.append(shares(first[row] / np.sqrt(second.sum(axis=1) + 1) @ second))
    lines = np.hstack([follows, follows.T])
    shared = follows[row].sum() * columns[4] + follows[:, row].sum() * columns[5]
    similarity = (shared / np.sqrt(lines.sum(axis=1).clip(1))) ** 3
    similarity[row] = 0
    columns += [shares(similarity) @ follows, shares(similarity) @ follows.T]
    fitted, peers = np.zeros(lines.shape[1]), lines[similarity > 0]
    if len(peers):
        ridge = Ridge(1 + peers.sum(axis=1).mean(), fit_intercept=False)
        fitted = ridge.fit(peers.T, lines[row]).predict(peers.T) - lines[row]
    return np.column_stack([*columns, *fitted.reshape(2, -1)])


@settings(max_examples=15)
@given(seeds)
def test_evidence_equals_matrix_products_and_ridge_regression(seed):
    follows, contacts = random_links(seed)
    matrices = adjacency.adjacency_matrices(csr_array(follows), csr_array(contacts))
    rows = np.arange(30, dtype=np.int32)
    found = evidence.gather_evidence(
        adjacency.sampled_lists(matrices), matrices[adjacency.FOLLOWED], rows
    )
    for row in rows:
        own = slice(*found.starts[row : row + 2])
        listed, values = found.candidates[own], found.values[:, own].T
        expected = literal_evidence(follows, contacts, row)
        allowed = expected[:, :9].any(axis=1) & (follows[row] == 0) & (np.arange(30) != row)
        assert sorted(listed) == np.flatnonzero(allowed).tolist()
        np.testing.assert_allclose(values[:, :10], expected[listed, :10], atol=1e-5)
        np.testing.assert_allclose(values[:, 10:], expected[listed, 10:], atol=2e-3)


def test_the_fit_is_the_minimum_of_its_loss():
    random = np.random.default_rng(0)
    design = random.normal(size=(40, 9, len(features.PRIOR))).astype(np.float32)
    listed = np.arange(9) < random.integers(3, 10, (40, 1))
    chosen = listed & (design[..., 0] + random.normal(size=(40, 9)) > 1)

    def loss(weights):
        total = ((weights - features.PRIOR) ** 2).sum() / 2
        for lines, shown, taken in zip(design, listed, chosen, strict=True):
            logs = log_softmax(lines[shown] @ weights)[taken[shown]]
            total -= logs.sum() / np.sqrt(max(1, len(logs)))
        return total

    expected = minimize(loss, features.PRIOR).x
    kept = listed & chosen.any(axis=1, keepdims=True)
    sizes = kept.sum(axis=1)
    examples = logit.Examples(sizes[sizes > 0], design[kept].T.copy(), chosen[kept])
    np.testing.assert_allclose(logit.fit_conditional_logit(examples), expected, atol=1e-3)


@given(seeds, st.integers(1, 40), st.sampled_from([0, 3, 10_000]))
def test_the_best_slots_are_the_head_of_a_stable_sort(seed, count, values):
    scores = (np.random.default_rng(seed).integers(values + 1, size=30) / 7).astype(np.float32)
    expected = np.argsort(-scores, kind="stable")[: min(count, np.count_nonzero(scores))]
    assert top_slots.top_slots(scores, count).tolist() == expected.tolist()


@given(seeds, st.integers(1, 12))
def test_the_choice_is_the_likeliest_and_then_the_fallback(seed, top):
    random = np.random.default_rng(seed)
    follows, _ = random_links(seed, 20)
    allowed = [np.flatnonzero(line == 0) for line in follows + np.eye(20)]
    shortlists = [random.permutation(some)[: random.integers(15)] for some in allowed]
    starts = np.cumsum([0, *map(len, shortlists)])
    found = evidence.Evidence(starts, np.concatenate(shortlists, dtype=np.int32), None)
    logs = -random.integers(4, size=starts[-1]).astype(float)
    rows, fallback = np.arange(20, dtype=np.int32), random.permutation(20).astype(np.int32)[:8]
    chosen = choose(rows, found, logs, csr_array(follows), fallback, top)
    for row, listed in enumerate(shortlists):
        ranked = listed[np.argsort(-logs[starts[row] : starts[row + 1]], kind="stable")]
        rest = [other for other in fallback if other in allowed[row] and other not in listed]
        assert chosen.candidates[chosen.rows == row].tolist() == [*ranked, *rest][:top]


@given(seeds, st.booleans())
def test_the_papers_rule_adds_up_the_rank_of_the_leaders_who_follow(seed, whole):
    follows, _ = random_links(seed, 120, (0.03, 0))
    ranks = pagerank(csr_array(follows)).scores
    among = np.arange(0, 120, 1 if whole else 2, dtype=np.int32)
    top = sorted((row for row in among if follows[row].any()), key=lambda row: -ranks[row])[:50]
    found = leaders.endorsed_by_leaders(csr_array(follows), ranks, None if whole else among)
    expected = shares(ranks[top]) @ follows[top]
    assert sorted(found.rows) == np.flatnonzero(expected).tolist()
    np.testing.assert_allclose(found.scores, expected[found.rows])
    assert (np.diff(found.scores) <= 0).all()
    assert found.counts.tolist() == follows[top].sum(axis=0)[found.rows].tolist()
    assert follows[found.via, found.rows].all()


@given(seeds, st.sampled_from([0, 0.1, 0.6, 1]), st.integers(1, 40))
def test_each_list_from_the_leaders_skips_what_its_account_knows(seed, density, top):
    follows, known = random_links(seed, 30, (0.1, density))
    endorsed = leaders.endorsed_by_leaders(csr_array(follows), pagerank(csr_array(follows)).scores)
    table = leaders.leaders_table(endorsed, top, csr_array(known))
    assert table["line", "rank", "candidate_row"].rows() == [
        (line, rank, row)
        for line in range(30)
        for rank, row in enumerate([r for r in endorsed.rows if not known[line, r]][:top], 1)
    ]


@settings(max_examples=40)
@given(seeds, st.integers(0, 25), st.sampled_from([0, 0.03, 0.2, 1]), st.integers(1, 12))
def test_lists_are_full_allowed_and_truthful(seed, size, density, top):
    follows, contacts = random_links(seed, size, (density, density / 2))
    graph = graph_of({Kind.FOLLOW: csr_array(follows), Kind.RETWEET: csr_array(contacts)})
    if not follows.any():
        follows, contacts = contacts, follows
    ranks = pagerank(graph.all_links).scores
    table = Recommender(graph, ranks).recommend(np.arange(size, dtype=np.int32), top, True)
    direct = {"follows_you": follows.T, "you_contacted": contacts, "contacted_you": contacts.T}
    names = "your_follows", "same_follows", "same_followers", "your_followers", "your_contacts"
    two_step = dict(zip(names, walks(follows, contacts), strict=True))
    for row in range(size):
        own = table.filter(row=row)
        allowed = (follows[row] == 0) & (np.arange(size) != row)
        assert allowed[own["candidate_row"]].all()
        assert own["candidate_row"].is_unique().all()
        assert min(top, (allowed & follows.any(axis=0)).sum()) <= own.height <= top
        assert own["rank"].to_list() == list(range(1, own.height + 1))
        assert own["score"].is_sorted(descending=True)
    for row, _, candidate, _, why, via, count in table.rows():
        if why in direct:
            assert direct[why][row, candidate]
        elif why in two_step:
            middles = two_step[why][0][row] * two_step[why][1][:, candidate]
            assert (middles[via], middles.sum()) == (1, count)
        elif why == "leaders":
            assert (follows[via, candidate], follows[:, candidate].sum()) == (1, count)
        else:
            assert literal_evidence(follows, contacts, row)[candidate, evidence.PEERS_FOLLOW] > 0


def test_thinned_lists_still_exclude_everyone_followed(monkeypatch):
    monkeypatch.setattr(adjacency, "MAX_LIST_LENGTH", 8)
    follows, contacts = map(csr_array, random_links(0, 100, (0.5, 0)))
    sampled = adjacency.sampled_lists(adjacency.adjacency_matrices(follows, contacts))
    assert np.diff(sampled.starts).max() < 25
    recommender = Recommender(graph_of({Kind.FOLLOW: follows}), np.full(100, 0.01))
    table = recommender.recommend(np.arange(100, dtype=np.int32), 10)
    assert table.height == 1000
    assert not (follows.toarray() + np.eye(100))[table["row"], table["candidate_row"]].any()
    assert recommender.recommend(np.array([57], np.int32), 10).equals(table.filter(row=57))


@pytest.mark.parametrize("name", ["planted", "olympics", "congress"])
def test_recall_is_twice_top_pageranks(request, name):
    if name == "planted":
        graph = planted(600, 15_000, 30, 0.1, 0).graph(Kind.FOLLOW)
    else:
        graph = Inputs(request.getfixturevalue("datasets") / "graphs" / name / "events.csv").graph()
    shown, hidden = hide_a_tenth(graph.links[Kind.FOLLOW], 0)
    ranked = recall_of_scores(pagerank(shown).scores, shown, hidden)
    assert our_recall(graph_of({Kind.FOLLOW: shown}), hidden) > 2 * ranked
