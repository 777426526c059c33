import json

import polars as pl
import pytest
from click.testing import CliRunner

import flockwatch
from flockwatch.core.errors import InputError
from flockwatch_services.cli import main
from tests.influence.graphs import PAPER


def run(folder, rows, *arguments):
    edges = folder / "edges.csv"
    edges.write_text("source,target,type\n" + "".join(f"{','.join(map(str, r))}\n" for r in rows))
    out = folder / "results" / "members.csv"
    result = CliRunner().invoke(main, ["influence", *map(str, (edges, "--out", out, *arguments))])
    return result, out


def test_the_example_of_the_paper(tmp_path):
    roots, report = tmp_path / "roots.csv", tmp_path / "report.json"
    options = "--level", 2, "--top", 100, "--rule", "none", "--roots", roots, "--report", report
    result, out = run(tmp_path, [(*pair, "retweet") for pair in PAPER], *options)
    assert "7 influence clusters hold 10 accounts" in result.output
    members = pl.read_csv(out)
    assert members.columns == ["root", "account", "level"]
    found = {root: sorted(members.filter(root=root)["account"]) for root in (1, 2, 10)}
    assert found == {1: [1, 2, 3, 6, 8, 11, 12], 2: [2, 6, 8, 9, 10, 12], 10: [2, 5, 10]}
    assert pl.read_csv(roots)["size"].sum() == members.height
    counts = json.loads(report.read_text())
    assert (counts["duplicates_before"], counts["prominent"][0]["root"]) == (
        members.height - 10,
        "1",
    )


def test_only_retweets_and_replies_between_two_accounts_count(tmp_path):
    others = [("a", "b", "follow"), ("a", "b", "mention"), ("a", "b", "quote"), ("a", "a", "reply")]
    result, out = run(tmp_path, others)
    assert (result.exit_code, out.read_text()) == (0, "root,account,level\n")
    assert "No influence clusters" in result.output
    run(tmp_path, [*others, ("c", "=1+1", "reply")])
    assert out.read_text() == "root,account,level\n'=1+1,'=1+1,0\n'=1+1,c,1\n"


@pytest.mark.parametrize("option", ["--level=0", "--top=101", "--top=nan", "--rule=last"])
def test_a_bad_option_is_named(tmp_path, option):
    result, out = run(tmp_path, [("a", "b", "retweet")], option)
    assert (result.exit_code > 0, out.exists()) == (True, False)
    assert option[2:].split("=")[0] in result.output


def test_python_gives_the_clusters_of_analyze():
    table = pl.DataFrame(PAPER, ["source", "target"], orient="row")
    clusters = flockwatch.influence_clusters(table, type="retweet", top=25)
    assert clusters.roots.select("root", "parent").rows() == [("1", None), ("11", "1")]
    accounts = flockwatch.analyze(table, type="retweet", top=25).accounts
    placed = accounts.select("influence_root", "account", "influence_level")
    assert set(clusters.members.rows()) == set(placed.rows())
    with pytest.raises(InputError, match="rule"):
        flockwatch.influence_clusters(table, rule="last")


def test_equal_ids_on_two_networks_stay_apart():
    table = pl.DataFrame({"source": "a", "target": "b", "type": "retweet", "network": ["x", "y"]})
    members = flockwatch.influence_clusters(table).members
    assert members.rows() == [("b", a, int(a == "a"), n) for n in "xy" for a in "ba"]


def test_political_retweets_have_the_overlap_that_igraph_counts(datasets):
    events = datasets / "graphs" / "political-retweets" / "events.csv"
    report = flockwatch.influence_clusters(events, level=9, top=100).report
    assert (report.clusters, report.accounts, report.duplicates_before) == (6286, 18470, 25_177_154)
