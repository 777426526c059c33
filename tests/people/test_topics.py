from itertools import combinations, permutations

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import adjusted_mutual_info_score

import flockwatch
from benchmarks.people_data import posters
from flockwatch.analyses.people.scores import score
from flockwatch.analyses.people.skills import cleaned, mentions
from flockwatch.analyses.people.vocabulary import Vocabulary
from flockwatch.analyses.people.voting import Alignment, confusion, vote
from flockwatch.core.errors import InputError


def agreement(found, labels):
    lower = pl.col("handle").str.to_lowercase()
    both = labels.with_columns(lower).join(found.profiles.with_columns(lower), "handle")
    return adjusted_mutual_info_score(both["label"], both["topic"].fill_null(-1))


@given(
    st.lists(st.tuples(st.none() | st.integers(0, 3), st.integers(0, 3)), min_size=2, max_size=9)
)
def test_scores_equal_their_definitions(lines):
    kinds = [(a[0] == b[0] and a[0] is not None, a[1] == b[1]) for a, b in combinations(lines, 2)]
    both, neither = kinds.count((True, True)), kinds.count((False, False))
    right = max(
        sum(g is not None and to[g] == label for g, label in lines) for to in permutations(range(4))
    )
    found = score(*(pl.Series(column, dtype=pl.Int64) for column in zip(*lines, strict=True)))
    assert found.error_rate == pytest.approx(1 - right / len(lines))
    assert found.rand == pytest.approx((both + neither) / len(kinds))
    assert found.jaccard == pytest.approx(
        both / (len(kinds) - neither) if neither < len(kinds) else 1
    )


def test_near_spellings_count_together():
    texts = ["javascript node.js conservative"] * 8 + ["javascrpit nodejs", "conservation"] * 2
    vocabulary = Vocabulary.of(pl.Series(texts))
    assert set(vocabulary.terms) == {"javascript", "node.js", "conservative", "conservation"}
    weights = vocabulary.weigh(pl.Series(["javascript", "javascrpit", "unseen"])).toarray()
    assert weights[0] @ weights[1] == pytest.approx(1)
    assert not weights[2].any()


def voted(rule, *partitions):
    partitions = [np.array([int(digit) for digit in text]) for text in partitions]
    reference = partitions[0]
    shapes = [(each.max() + 1, reference.max() + 1) for each in partitions]
    aligned = [
        Alignment.of(confusion(p, reference, s)) for p, s in zip(partitions, shapes, strict=True)
    ]
    topics, shares = vote(partitions, aligned, reference, rule)
    return topics.tolist(), shares.round(2).tolist()


@pytest.mark.parametrize("rule", ["cumulative", "majority", "plurality"])
def test_renumbered_partitions_outvote_the_reference(rule):
    others = ["1" * 9 + "0" * 11, "2" * 9 + "0" * 9 + "11", "0" * 9 + "1" * 11, "1" * 9 + "0" * 11]
    topics, shares = voted(rule, "0" * 10 + "1" * 10, *others)
    assert topics == [0] * 9 + [1] * 11
    assert shares == [1] * 9 + [0.8] + [1] * 10


def test_a_split_vote_has_a_plurality_but_no_majority():
    partitions = "0000111222", "1000111222", "2000111222"
    assert voted("plurality", *partitions)[0][0] == 0
    assert voted("majority", *partitions)[0][0] == -1


@pytest.mark.parametrize(
    ("skill", "count"),
    [
        ("Java", 2),
        ("c++", 1),
        ("c", 0),
        ("node.js", 2),
        ("nodejs", 2),
        ("big data", 2),
        ("database", 1),
        (".net", 1),
        ("maga", 1),
    ],
)
def test_mentions_of_a_skill(skill, count):
    text = pl.lit("java #Java javascript C++ nodejs node.js #BigData big data databases ASP.NET")
    text += " #MAGA maga"
    assert pl.select(skills=cleaned(text)).select(mentions(skill)).item() == count


def test_the_ensemble_finds_k_and_beats_single_k_means_on_noisy_posts():
    made = posters(500, 5)
    found = flockwatch.link_people(made.drop("label"))
    weights = TfidfVectorizer().fit_transform(made["posts"])
    single = KMeans(5, n_init=1, random_state=0).fit_predict(weights)
    assert found.topics.height == 5
    assert agreement(found, made) > adjusted_mutual_info_score(made["label"], single) + 0.05


@pytest.mark.parametrize("subjects", [2, 16])
def test_few_or_many_topics_are_found(subjects):
    made = posters(800, subjects, on_topic=0.4)
    found = flockwatch.link_people(made.drop("label"))
    assert 0.85 * subjects <= found.topics.height <= subjects


@pytest.mark.parametrize(("size", "longest"), [(60, 30), (300, 3000), (1000, 4)])
def test_text_without_structure_has_no_topics_whatever_its_lengths(size, longest):
    chance, words = np.random.default_rng(size), [f"word{n}" for n in range(3000)]
    zipf = 1 / np.arange(1, len(words) + 1)
    lengths = np.geomspace(2, longest, size).astype(int)
    bios = [" ".join(chance.choice(words, length, p=zipf / zipf.sum())) for length in lengths]
    places = chance.choice(["Lima", "Oslo", "Pune"], size)
    made = pl.DataFrame({"handle": words[:size], "bio": bios, "location": places})
    found = flockwatch.link_people(made)
    assert found.topics.height == found.people["topic"].count() == 0
    assert flockwatch.link_people(made, clusters=4).topics.height == 4
    assert flockwatch.link_people(made, place_weight=0.9).topics.height == 3


def test_topics_whose_templates_differ_in_length_are_found():
    chance = np.random.default_rng(0)
    labels = np.arange(300) % 3
    bios = [" ".join(f"s{n}w{w}" for w in chance.choice(12, 4 + n, replace=False)) for n in labels]
    made = pl.DataFrame({"handle": [f"u{n}" for n in range(300)], "bio": bios, "label": labels})
    assert agreement(flockwatch.link_people(made.drop("label")), made) == 1


@pytest.mark.parametrize("text", ["giveaway", "giveaway " * 300, "{word}", "{word} giveaway"])
def test_a_dozen_profiles_of_a_word_or_two_leave_the_others_topics_alone(text):
    made = posters(300, 5).drop("label")
    word = made["posts"].str.extract_all(r" [a-z]{6,} ").explode().mode().min()
    dozen = made.head(12).with_columns(pl.col("handle") + "x", posts=pl.lit(text.format(word=word)))
    alone = flockwatch.link_people(made).profiles.select("handle", label="topic")
    together = flockwatch.link_people(pl.concat([made, dozen]))
    assert agreement(together, alone) > (0.9 if text == "{word} giveaway" else 0.999)


def test_a_dozen_profiles_of_one_word_leave_the_topics_of_short_bios_alone():
    made = posters(300, 4, on_topic=0.5).select("handle", bio=pl.col("posts").str.head(80))
    word = made["bio"].str.extract_all(r" [a-z]{6,} ").explode().drop_nulls().mode().min()
    dozen = made.head(12).with_columns(pl.col("handle") + "x", bio=pl.lit(word))
    alone = flockwatch.link_people(made).profiles.select("handle", "topic")
    together = flockwatch.link_people(pl.concat([made, dozen])).profiles
    assert alone["topic"].n_unique() > 1
    assert alone.join(together, ["handle", "topic"], "anti", nulls_equal=True).is_empty()


def test_where_most_give_one_word_a_few_long_texts_do_not_leave_them_out():
    words = ["nurse", "pilot", "chef"] * 20
    bios = words + posters(4, 2)["posts"].to_list()
    made = pl.DataFrame({"handle": [f"u{n}" for n in range(len(bios))], "bio": bios})
    found = flockwatch.link_people(made).profiles.join(made.head(len(words)), "handle")
    assert found["topic"].count() == len(words)


@pytest.mark.parametrize("clusters", [1, 2, 15])
def test_clusters_fixes_the_number(clusters):
    found = flockwatch.link_people(posters(150, 4).drop("label"), clusters=clusters)
    assert sorted(found.topics["topic"]) == list(range(clusters))


@pytest.mark.parametrize(("weight", "by"), [(0.1, "bio"), (0.9, "location")])
def test_place_weight_decides_between_skill_and_place(weight, by):
    lines = [(f"u{n}", ("rust", "jazz")[n % 2], ("Lima", "Oslo")[n // 10]) for n in range(20)]
    made = pl.DataFrame(lines, ["handle", "bio", "location"], orient="row")
    found = flockwatch.link_people(made, clusters=2, place_weight=weight)
    assert found.score(made.rename({by: "label"})).error_rate == 0


@pytest.mark.parametrize(
    "bios", [["a"], ["rust"], ["rust", "jazz"], ["rust", "rust"], [None, "the"]]
)
def test_too_little_text_is_no_error(bios):
    made = pl.DataFrame({"handle": ["x", "y"][: len(bios)], "bio": bios})
    found = flockwatch.link_people(made, clusters=3)
    assert found.topics["people"].sum() == (2 if bios == ["rust", "rust"] else 0)
    assert found.subtopics("rust").height == found.topics.height


def test_a_backward_range_of_k_is_refused():
    with pytest.raises(InputError, match="topic_min_k"):
        flockwatch.link_people(posters(20, 2), topic_min_k=9, topic_max_k=4)


@pytest.mark.parametrize(
    ("file", "least"),
    [
        ("topics/politics-uk/profiles.csv", 0.88),
        ("topics/football-tweets/profiles.csv.gz", 0.3),
        ("posts/trolls/tweets.csv.gz", 0.64),
    ],
)
def test_public_sets(datasets, file, least):
    labels = pl.read_csv((datasets / file).with_name("labels.csv"), infer_schema=False)
    found = flockwatch.link_people(datasets / file)
    assert found.people.height == labels.height
    assert agreement(found, labels.rename({"account": "handle"}, strict=False)) >= least


def test_scores_of_very_many_small_groups():
    numbers = pl.int_range(60_000, eager=True)
    assert score(numbers // 2, numbers // 3).error_rate == pytest.approx(1 / 3)
