from itertools import combinations, product

import numpy as np
import polars as pl
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import flockwatch
from benchmarks.people_data import profiles
from flockwatch.analyses.people.matching import matching_marginals
from flockwatch.analyses.people.splitting import split_runs
from flockwatch.core.errors import InputError, NotFoundError

COLUMNS = ["network", "handle", "name", "location", "bio", "links"]


def table(*lines):
    padded = [(*line, *[None] * (len(COLUMNS) - len(line))) for line in lines]
    return pl.DataFrame(padded, dict.fromkeys(COLUMNS, pl.String), orient="row")


def linked(*lines, **options):
    """The handles of each person with several profiles."""
    found = flockwatch.link_people(table(*lines), **options).profiles
    groups = found.group_by("person").agg(pl.col("handle").sort())["handle"].to_list()
    return sorted(group for group in groups if len(group) > 1)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (("jane_okafor",), ("JaneOkafor",)),
        (("jane.okafor.bsky.social",), ("janeokafor@mastodon.social",)),
        (("jm84", "José Muñoz", "Madrid"), ("pepe", "MUNOZ, Jose", "Madrid")),
        (("one", "Иван Петров", "Москва"), ("two", "Ivan Petrov", "Moscow")),
        (("one", "Marta Kowalczyk", "Warsaw"), ("two", "Marta Kowalczik", "Warsaw")),
        (("w1", "王伟", "北京"), ("w9", "王伟", "Beijing")),
        (("w1", "王伟", "北京"), ("w9", "Wei Wang", "Beijing")),
        (("okafor", "Jane Okafor"), ("jane_okafor", "Jane Okafor")),
        (("night_owl", "Jane Okafor", "Lagos"), ("nightowl", "Jane Okafor", "Paris")),
        (("night_owl", "Owl", None, None, "https://www.GitHub.com/jdoe/"), ("jdoe", "Jane Doe")),
    ],
)
def test_one_person(one, other):
    assert linked(("twitter", *one), ("github", *other)) == [sorted([one[0], other[0]])]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (("alpha", ""), ("omega", "")),
        (("alpha", "🌸"), ("omega", "🌸")),
        (("alpha", "Unknown"), ("omega", "unknown")),
        (("alpha", "Deleted User", "Oslo"), ("omega", "Deleted User", "Oslo")),
        (("alpha", "[account suspended]", "Oslo"), ("omega", "Account Suspended", "Oslo")),
        (("w1", "王伟", "北京", "java"), ("w9", "王薇", "上海", "rust")),
        (("w1", "王伟", "北京", "java"), ("w9", "王薇", "北京", "java")),
        (("cookie", "John Smith", "Paris, Texas", "cook"), ("zz77", "John Smith", "Tokyo", "c++")),
        (("johnsmith", "John Smith", "Paris, Texas"), ("john_smith", "John Smith", "Tokyo")),
        (("cookie", "John Smith", "USA"), ("zz77", "John Smith", "USA")),
        (("cookie", "John Smith"), ("zz77", "John Smith")),
        (("1234567",), ("1234567",)),
        (("JaneOkafor", "Jane Okafor"), ("MarkOkafor", "Mark Okafor")),
        (("jsmith", "Julia Smith", "Sydney", "Vet"), ("jsmith", "Jerome Sandoval", "Lima", "Chef")),
    ],
)
def test_two_people(one, other):
    assert linked(("twitter", *one), ("github", *other)) == []


def test_namesakes_are_told_apart_by_place_and_bio_or_else_left_alone():
    ana = ("a", "first", "Ana Silva", "Lisbon", "Marine biologist, octopus research")
    chef = ("b", "second", "Ana Silva", "São Paulo", "Pastry chef")
    biologist = ("b", "third", "Ana Silva", "Lisboa", "Octopus biologist")
    assert linked(ana, chef, biologist) == [["first", "third"]]
    assert linked(ana[:3], chef[:3], biologist[:3]) == []


@pytest.mark.parametrize("places", [("北京", "上海"), ("Dallas", "Houston")])
def test_different_cities_count_against_a_pair_in_a_small_table(places):
    pair = [(n, "night_owl", "Jane Okafor", place) for n, place in zip("ab", places, strict=True)]
    others = [("ab"[number % 2], f"{number}", None, "Oslo") for number in range(12)]
    assert flockwatch.link_people(table(*pair, *others)).links["place"].item() < 0


@pytest.mark.parametrize(("others", "links"), [(12, False), (60, False), (1000, True)])
def test_a_name_alone_links_only_among_enough_profiles_to_show_it_rare(others, links):
    crowd = [("ab"[number % 2], f"{number}") for number in range(others)]
    pair = [("a", "one", "Ivo Zwick"), ("b", "two", "Ivo Zwick")]
    homophones = [("a", "three", "王伟"), ("b", "four", "王薇")]
    assert linked(*crowd, *pair, *homophones) == [["one", "two"]] * links


def test_a_rare_name_weighs_more_than_a_common_one():
    smiths = [
        ("a", f"{number}", f"{name} Smith") for number, name in enumerate("BCDEFGHJKLMN" * 45)
    ]
    pairs = [(n, f"{n}{last}", f"Ivo {last}") for n in "ab" for last in ("Smith", "Zwick")]
    found = flockwatch.link_people(table(*smiths, *pairs), link_threshold=0.05).links
    evidence = dict(found.select("handle", "names").iter_rows())
    assert evidence["aZwick"] > evidence["aSmith"] + 2


def test_a_vague_profile_does_not_bridge_two_people():
    lines = [
        ("a", "MarkOkafor", "Mark Okafor"),
        ("b", "Okafor"),
        ("c", "JaneOkafor", "Jane Okafor"),
    ]
    assert [len(group) for group in linked(*lines, link_threshold=0.05)] == [2]


def test_several_profiles_on_one_network_only_on_request():
    lines = [("a", "jane_okafor", "Jane Okafor"), ("a", "janeokafor2", "Jane Okafor")]
    assert linked(*lines) == []
    assert linked(*lines, link_within_networks=True) == [["jane_okafor", "janeokafor2"]]


def test_forced_and_forbidden_links():
    lines = [(network, network + "x", "Jane Okafor", "Lagos") for network in "abc"] + [("a", "owl")]
    a, b, _, owl = (line[:2] for line in lines)
    assert not any({"ax", "bx"} <= set(group) for group in linked(*lines, forbid=[(a, b)]))
    assert linked(*lines, force=[(b, owl)]) == [["bx", "cx", "owl"]]
    assert linked(lines[0], lines[3], force=[(a, owl)]) == [["ax", "owl"]]
    with pytest.raises(NotFoundError):
        linked(*lines, force=[(a, ("b", "nobody"))])
    with pytest.raises(InputError):
        linked(*lines, force=[(a, a)])


def test_links_add_up_and_do_not_depend_on_order():
    made = profiles(1500)
    found = flockwatch.link_people(made.drop("label"))
    again = flockwatch.link_people(made.drop("label").reverse())
    assert found.profiles.equals(again.profiles)
    assert found.links.equals(again.links)
    assert not found.profiles.select("person", "network").is_duplicated().any()
    assert found.links["score"].is_between(0.8, 1).all()
    scores = found.score(made, of="person")
    assert scores.precision > 0.95
    assert scores.recall > 0.8


@settings(phases=[Phase.generate], max_examples=15)
@given(st.lists(st.tuples(*[st.none() | st.text(max_size=12)] * 4), min_size=1, max_size=4))
def test_any_text_leaves_every_profile_with_a_person(fields):
    lines = [("ab"[number % 2], f"{number}", *line) for number, line in enumerate(fields)]
    found = flockwatch.link_people(table(*lines)).profiles
    assert found["person"].count() == len(lines)


@given(st.lists(st.floats(-4, 4), min_size=1, max_size=5))
def test_chances_on_a_path_equal_the_sum_over_all_matchings(log_odds):
    slots = np.array([range(len(log_odds)), range(1, len(log_odds) + 1)])
    picks = np.array(list(product([0, 1], repeat=len(log_odds))))
    matchings = picks[~(picks[:, 1:] & picks[:, :-1]).any(axis=1)]
    weights = np.exp(matchings @ log_odds)
    expected = weights @ matchings / weights.sum()
    assert matching_marginals(slots, np.array(log_odds)) == pytest.approx(expected, abs=1e-6)


@settings(max_examples=20)
@given(st.lists(st.text("abc", min_size=1, max_size=12), min_size=1, max_size=8, unique=True))
def test_splitting_keeps_every_letter(runs):
    words = pl.Series([a + b + "a" for a, b in combinations("abc", 2)])
    assert split_runs(pl.Series(runs), words).list.join("").to_list() == runs


def test_known_words_split_a_run():
    words = pl.Series(["judy", "chu", "the"])
    assert split_runs(pl.Series(["thejudychu"]), words).to_list() == [["the", "judy", "chu"]]


@pytest.mark.parametrize(("name", "f1"), [("congress-handles", 0.92), ("congress-profiles", 0.97)])
def test_public_sets(datasets, name, f1):
    given, labels = (
        pl.read_csv(datasets / "people" / name / file, infer_schema=False)
        for file in ("profiles.csv", "labels.csv")
    )
    whole = flockwatch.link_people(given).score(labels, of="person")
    assert whole.f1 >= f1
    assert whole.precision >= 0.97
    for seed in range(3):
        half = given.filter((pl.int_range(pl.len()).shuffle(seed) % 2 == 0).over("network"))
        assert flockwatch.link_people(half).score(labels, of="person").precision >= 0.93
