"""What report.html holds, and the parts of it that need no browser."""

import msgspec
import numpy as np
import polars as pl
import pytest

from benchmarks.graphs import planted
from flockwatch.core.settings import Settings
from flockwatch.pipeline.build import build_snapshot
from flockwatch.pipeline.inputs import Inputs
from flockwatch.queries.flows import _moments
from flockwatch.queries.results import Results
from flockwatch_services.explorer import answers, contents
from flockwatch_services.explorer.report import write_report
from tests.support.events import event, graph_of_events


@pytest.mark.parametrize(
    "events",
    [[event("follow", "a", "a")], [event("retweet", "a", "b")], [event("profile", "a", bio="x")]],
    ids=["one account", "one edge", "one profile"],
)
@pytest.mark.parametrize("rule", ["nearest", "first", "none"])
def test_a_trivial_snapshot_has_a_report(tmp_path, events, rule):
    write_report(
        Results(build_snapshot(graph_of_events(events), Settings(rule=rule))), tmp_path / "r"
    )
    assert (tmp_path / "r").read_text().startswith("<!doctype html>")


@pytest.mark.parametrize("rule", ["nearest", "first", "none"])
def test_a_large_graph_is_cut_and_nothing_points_past_the_cut(monkeypatch, rule):
    for name, most in {"TOP_ACCOUNTS": 50, "MAX_LINKS": 200, "SEARCHED_CHAINS": 20}.items():
        monkeypatch.setattr(contents, name, most)
    monkeypatch.setattr(answers, "TREES", 3)
    model = planted(3000, 20_000, 5)
    edges = pl.DataFrame({"source": model.sources, "target": model.targets, "type": "retweet"})
    snapshot = build_snapshot(Inputs(edges).graph(), Settings(rule=rule))
    data = msgspec.json.decode(msgspec.json.encode(contents.report_contents(Results(snapshot))))
    accounts, links = data["map"]["accounts"] | data["details"], data["map"]["links"]
    held = set(accounts["row"])
    assert 50 <= len(held) < snapshot.info.accounts / 2
    assert len(links["source"]) == 200
    assert max(links["source"] + links["target"]) < len(held)
    follows = edges.filter(pl.col("source") != pl.col("target")).unique()["source"].value_counts()
    counts = dict(follows.cast({"source": str}).rows())
    assert data["ego"]["follows"] == [counts.get(account, 0) for account in accounts["account"]]
    chains = [chain for chain in accounts["chain"] if chain]
    named = {*contents.rows_in([data["answers"], data["suggestions"]]), *np.concatenate(chains)}
    assert named <= held
    assert len(chains) == 20 if rule == "first" else None not in accounts["chain"]


def test_a_long_history_keeps_its_ends_and_the_moments_around_a_turn():
    history = pl.DataFrame({"snapshot": np.arange(1, 101), "created": np.arange(100)})
    moments = _moments(history, pl.DataFrame({"snapshot": [42], "accounts": [9]}))["snapshot"]
    assert len(moments) == 12
    assert {1, 41, 42, 100} <= set(moments)
