import csv
import json
import socket
import subprocess
import sys
from contextlib import closing

import pytest

import flockwatch
from flockwatch.core.errors import LimitError
from flockwatch.pipeline.offline import add_while_stopped
from flockwatch.store.sqlite import SqliteStore
from tests.support.commands import run
from tests.support.events import event, imported

EDGES = "source,target\n" + "".join(f"u{n},u{n % 3}\n" for n in range(3, 30))


def analyze(tmp_path, text, *arguments):
    (tmp_path / "in.csv").write_text(text)
    result = run("analyze", tmp_path / "in.csv", "--out", tmp_path / "out", *arguments)
    with (tmp_path / "out/accounts.csv").open(newline="") as file:
        accounts = list(csv.DictReader(file))
    return json.loads((tmp_path / "out/summary.json").read_text()), accounts, result.stderr


def test_analyze_writes_results_and_names_the_bad_line(tmp_path):
    summary, accounts, report = analyze(tmp_path, EDGES + "alone,\n=1+1,-100123\n")
    assert (summary["events"]["accepted"], summary["events"]["rejected"]) == (28, 1)
    assert summary["accounts"] == len(accounts) == 32
    assert "in.csv, line 29: no target" in report
    columns = "account,community,subcommunity,pagerank,influence_root,influence_level"
    assert list(accounts[0])[:6] == columns.split(",")
    roots = {row["account"]: row["influence_root"] for row in accounts}
    assert (roots["u4"], roots["'=1+1"]) == ("u1", "-100123")


def test_analyze_adds_to_a_data_folder(tmp_path):
    data = ["--data", tmp_path / "data"]
    summaries = [
        analyze(tmp_path, text, *data)[0] for text in (EDGES, EDGES, "source,target\nx,y\n")
    ]
    assert [(s["events"]["accepted"], s["snapshot"]) for s in summaries] == [
        (27, 1),
        (27, 1),
        (28, 2),
    ]


@pytest.mark.parametrize(
    ("text", "accounts"),
    [("source,target\n", 0), ("source,target\na,a\n", 1), ("source,target,weight\na,b,0\n", 2)],
)
def test_a_graph_without_links_gives_a_trivial_snapshot(tmp_path, text, accounts):
    _, rows, _ = analyze(tmp_path, text)
    assert [float(row["pagerank"]) for row in rows] == [1 / max(accounts, 1)] * accounts


def test_printed_events_give_the_same_analysis(tmp_path):
    _, from_table, _ = analyze(tmp_path, EDGES + "u3,u0\n", "--type", "reply")
    printed = run("events", tmp_path / "in.csv", "--type", "reply").stdout
    assert json.loads(printed.splitlines()[0]) == {"type": "reply", "source": "u3", "target": "u0"}
    assert analyze(tmp_path, printed)[1] == from_table


def test_errors_name_their_cause(tmp_path):
    bad = tmp_path / "bad.jsonl"
    bad.write_text('{"type": "like", "source": "a", "target": "b"}\n')
    assert "bad.jsonl, line 1: type 'like'" in run("events", bad, status=1).stderr
    assert "does not exist" in run("events", tmp_path / "none.csv", status=2).stderr
    assert "window must be at least 0" in run("run", "--window", "-1", status=1).stderr
    assert (
        "FLOCKWATCH_PORT cannot be 'web'"
        in run("demo", env={"FLOCKWATCH_PORT": "web"}, status=1).stderr
    )
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "cannot listen" in run("demo", "--port", port, status=1).stderr
    (tmp_path / "in.csv").write_text(EDGES)
    assert (
        "no flockwatch answers" in run("send", tmp_path / "in.csv", "--port", port, status=1).stderr
    )


def test_an_input_is_never_overwritten_and_a_stopped_folder_is_no_address(tmp_path):
    (file := tmp_path / "in.csv").write_text(EDGES)
    assert "is an input" in run("influence", file, "--out", file, status=2).stderr
    assert file.read_text() == EDGES
    assert "holds no flockwatch data" in run("rejected", "--data", tmp_path, status=1).stderr
    for command in ["send", file], ["token"]:
        assert "no flockwatch is running on" in run(*command, "--data", tmp_path, status=1).stderr


def test_an_export_shows_events_that_came_after_the_last_snapshot(tmp_path):
    analyze(tmp_path, EDGES, "--data", tmp_path / "data")
    with closing(SqliteStore(tmp_path / "data")) as store:
        add_while_stopped(store, [imported([event("follow", "last", "u1")])])
    run("export", "--data", tmp_path / "data", "--out", tmp_path / "now.csv")
    assert "\nlast," in (tmp_path / "now.csv").read_text()


def test_the_memory_keyword_is_a_limit(tmp_path):
    (tmp_path / "in.csv").write_text(EDGES)
    with pytest.raises(LimitError, match="over the memory limit"):
        flockwatch.analyze(tmp_path / "in.csv", memory=1e-7)


def test_help_imports_nothing_heavy():
    script = (
        "import sys; from flockwatch_services.cli import main;"
        "main(['--help'], standalone_mode=False);"
        "sys.exit(sorted({'numpy', 'polars', 'fastapi'} & sys.modules.keys()) or None)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "analyze" in done.stdout


@pytest.mark.parametrize(
    ("command", "name", "out"),
    [
        ("analyze", "accounts.csv", "."),
        ("analyze", "report.html", "."),
        ("segments", "segments.csv", "."),
        ("influence", "in.csv", "in.csv"),
        ("export", "in.csv", "link.csv"),
    ],
)
def test_no_result_replaces_an_input(tmp_path, command, name, out):
    (given := tmp_path / name).write_text(EDGES)
    (tmp_path / "link.csv").symlink_to(given)
    assert "would be overwritten" in run(command, given, "--out", tmp_path / out, status=2).output
    assert given.read_text() == EDGES
