"""How a question's source is named."""

import json
import time
from contextlib import closing

import polars as pl
import pytest

import flockwatch
from flockwatch import InputError
from flockwatch.store.snapshots import SnapshotStore
from flockwatch.store.sqlite import SqliteStore
from tests.support.api import embedded
from tests.support.commands import run
from tests.support.events import event
from tests.support.processes import Process

FUNCTIONS = {
    "analyze": lambda *source, **options: flockwatch.analyze(*source, **options).accounts,
    "influence": lambda *source, **options: flockwatch.influence_clusters(*source, **options).roots,
    "segments": lambda *source, **options: flockwatch.audience_segments(*source, **options).members,
    "ego": lambda *source, **options: flockwatch.ego_network(*source, **options).links,
    "recommend": flockwatch.recommendations,
    "people": lambda *source, **options: flockwatch.link_people(*source, **options).profiles,
}
COMMANDS = [*FUNCTIONS, "export"]
LINKS = pl.DataFrame(
    [(f"u{a}", f"u{b}", f"word{b}") for a in range(12) for b in range(a % 3, a, 3)],
    ["source", "target", "text"],
    orient="row",
)


def test_a_community_is_that_of_the_state_and_not_of_a_fresh_analysis(state, tmp_path):
    own, fresh = flockwatch.analyze(data=state.stopped), flockwatch.analyze(state.file)
    community, name = own.communities["community", "name"].row(0)
    members = set(own.table(community=community)["account"])
    assert name == "Named by hand"
    assert members != set(fresh.table(community=community)["account"])
    asked = "--data", state.stopped, "--community", community
    run("segments", *asked, "--relation", "follows", "--write-audience", "--out", tmp_path)
    assert set(pl.read_csv(tmp_path / "audience.csv")["account"]) <= members
    run("recommend", *asked, "--top", 5, "--out", tmp_path / "r.csv")
    assert set(pl.read_csv(tmp_path / "r.csv")["candidate"]) <= members


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_function_takes_the_reading_options(name):
    turned = LINKS.select(whom="source", noise=pl.lit("x"), who="target", text="text")
    options = {"source_column": "who", "target_column": "whom", "reverse": True, "day_first": True}
    expected = FUNCTIONS[name](LINKS, type="reply")
    assert expected.height
    assert FUNCTIONS[name](turned, type="reply", **options).equals(expected)
    with pytest.raises(InputError, match="no such setting: source_colum"):
        FUNCTIONS[name](LINKS, source_colum="who")


def test_the_owner_of_a_follow_list_is_not_the_account_that_is_asked_about(tmp_path):
    (file := tmp_path / "follows.txt").write_text("ann\nbob\ncyd\n")
    assert flockwatch.ego_network(file, "me", owner="me").accounts.height == 3
    advised = flockwatch.recommendations(file, "ann", owner="me")
    assert advised["candidate"].to_list() == ["me", "bob", "cyd"]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_function_warns_of_rejected_rows_at_the_callers_line(name):
    with pytest.warns(UserWarning, match="no target") as caught:
        FUNCTIONS[name](pl.concat([LINKS, pl.DataFrame({"source": ["x"]})], how="diagonal"))
    assert caught[0].filename == __file__


@pytest.mark.parametrize("command", COMMANDS)
def test_a_source_that_is_unclear_is_refused(state, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for arguments, cause in [
        ([], "Give FILE, --data or --url"),
        (["--data", state.stopped, "--url", state.url], "only one of"),
        ([state.file, "--url", state.url], "only one of"),
        ([state.file, "--snapshot", 1], "retains snapshots"),
        (["--data", state.stopped, "--account", "t0_1"], "account says whose follow list"),
        (["--url", f"{state.url}/?snapshot=1"], "address alone"),
        (["--url", state.url.removeprefix("http://")], "address alone"),
        (["--url", f"{state.url}/v1"], "must end before /v1"),
        ([state.stopped], "with --data"),
        (["--data", tmp_path / "none"], "holds no flockwatch data"),
    ]:
        failed = run(command, *arguments, "--out", "out.csv", status=1 if arguments else 2)
        assert cause in failed.stderr
    assert not (tmp_path / "none").exists()


def test_a_question_never_changes_the_state(state, tmp_path):
    before = flockwatch.analyze(data=state.stopped).info
    asked = "--data", state.stopped, "--out", tmp_path / "out.csv"
    assert "only one of" in run("recommend", state.file, *asked, status=1).stderr
    assert "does not change them" in run("export", *asked, "--clusters", 7, status=1).stderr
    with pytest.raises(InputError, match="does not change them"):
        flockwatch.link_people(url=state.url, clusters=7)
    database = state.stopped / "flockwatch.sqlite"
    assert "is an input" in run("recommend", *asked[:3], database, status=2).stderr
    other = {"level": 1, "rule": "none", "top": 20}
    found = flockwatch.influence_clusters(data=state.stopped, **other)
    assert found.members.equals(flockwatch.influence_clusters(state.file, **other).members)
    assert flockwatch.analyze(data=state.stopped).info == before


def test_analyze_changes_one_setting_of_a_folder_and_keeps_the_others(tmp_path):
    flockwatch.analyze(LINKS, data=tmp_path, level=2)
    changed = flockwatch.analyze(data=tmp_path, clusters=4)
    assert (changed.communities.height, changed.info.summary["influence"]["level"]) == (4, 2)


def test_a_variable_changes_a_setting_as_its_flag_does(tmp_path, monkeypatch):
    flockwatch.analyze(LINKS, data=tmp_path)
    monkeypatch.setenv("FLOCKWATCH_LEVEL", "1")
    assert flockwatch.influence_clusters(data=tmp_path).report.level == 1
    assert flockwatch.analyze(data=tmp_path).info.settings["level"] == 1


async def test_adding_a_file_keeps_the_folders_window(tmp_path):
    month_ago = time.time() - 30 * 86_400
    async with embedded(tmp_path, window=60) as api:
        await api.load([event("retweet", "old", "a", time=month_ago), event("retweet", "b", "a")])
    assert "old" in flockwatch.analyze(LINKS, data=tmp_path).accounts["account"]
    assert "old" not in flockwatch.analyze(LINKS, data=tmp_path, window=7).accounts["account"]


@pytest.mark.parametrize("clusters", [None, 4])
def test_settings_that_format_1_did_not_record_are_never_reset_in_silence(tmp_path, clusters):
    flockwatch.analyze(LINKS, data=tmp_path, clusters=clusters)
    with closing(SqliteStore(tmp_path)) as store:
        catalogue = SnapshotStore(store).catalogue()
        catalogue.latest.info.settings.clear()
        assert SnapshotStore(store).publish(catalogue, "")
    if clusters:
        with pytest.raises(InputError, match="did not record"):
            flockwatch.analyze(data=tmp_path, level=3)
    else:
        assert flockwatch.analyze(data=tmp_path, level=3).info.id == 2


def test_a_result_takes_no_option_for_reading():
    with pytest.raises(InputError, match="type= says how to read"):
        flockwatch.recommendations(flockwatch.analyze(LINKS), type="follow")


def test_without_a_file_the_usual_folder_answers_and_says_so(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    flockwatch.analyze(LINKS, data="flockwatch-data")
    assert "data folder flockwatch-data" in run("recommend", "--out", "r.csv").stderr
    with pytest.raises(InputError, match="give one of"):
        flockwatch.recommendations()


def test_rejections_are_the_same_from_a_running_and_a_stopped_folder(tmp_path):
    with pytest.warns(UserWarning, match="1 rejected"):
        flockwatch.analyze([event("retweet", "a", "b"), event("retweet", "c")], data=tmp_path)
    stopped = run("rejected", "--data", tmp_path).stdout
    assert json.loads(stopped)["reason"] == "no target"
    with Process(tmp_path / "log", "run", "--data", tmp_path, "--port", 0) as running:
        assert run("rejected", "--url", running.url).stdout == stopped
        both = run("rejected", "--url", running.url, "--data", tmp_path, status=1)
        assert "only one of" in both.stderr
    assert (
        run("rejected", "--data", tmp_path, env={"FLOCKWATCH_URL": running.url}).stdout == stopped
    )


def test_the_rejected_lines_of_a_file_are_listed_in_order(tmp_path):
    (tmp_path / "edges.csv").write_text("who,whom\na,b\nc,\nb,a\n,d\na,c\n")
    columns = "--source-column", "who", "--target-column", "whom"
    lines = run("rejected", tmp_path / "edges.csv", *columns).stdout.splitlines()
    found = [(line["line"], line["reason"]) for line in map(json.loads, lines)]
    assert found == [(3, "no target"), (5, "no source")]


async def test_a_url_takes_a_read_token_and_works_inside_an_event_loop(tmp_path):
    flockwatch.analyze(LINKS, data=tmp_path)
    tokens = {"FLOCKWATCH_TOKEN": "w" * 16, "FLOCKWATCH_READ_TOKEN": "r" * 16}
    with Process(tmp_path / "log", "run", "--data", tmp_path, "--port", 0, **tokens) as running:
        with pytest.raises(InputError, match="401"):
            flockwatch.analyze(url=running.url)
        fetched = flockwatch.analyze(url=running.url, token="r" * 16)
        assert fetched.accounts.equals(flockwatch.analyze(data=tmp_path).accounts)
        assert "topic_sample" not in fetched.snapshot.tables
