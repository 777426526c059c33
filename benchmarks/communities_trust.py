"""Whether communities, their changes and their confidence are in the data.

All but `stream` need FLOCKWATCH_DATASETS.
"""

import argparse
import os
from itertools import permutations
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.communities import (
    HIGGS,
    LABELLED,
    clustered,
    found_in,
    kept,
    leiden,
    peer_graph,
    planted_truth,
)
from benchmarks.graphs import merging_and_splitting, rewired, shuffled
from benchmarks.labelled import agreement
from flockwatch.analyses.communities.block_model import BlockModel
from flockwatch.analyses.communities.ties import ties
from flockwatch.core.arrays import Int32s
from flockwatch.core.continuity import twins
from flockwatch.core.labels import relabelled, renumbered
from flockwatch.model.graph.graph import Graph
from flockwatch.model.snapshot.snapshot import Snapshot
from flockwatch.pipeline.inputs import Inputs

DAY = 86_400
CONFIDENCES = (0.5, 0.6, 0.7, 0.8, 0.9, 0.95)
NEAR = 0.025
_HIGGS_KINDS = {"RT": "retweet", "MT": "mention", "RE": "reply"}


def events_of(folder: Path, name: str) -> pl.DataFrame:
    """source, target and type at least."""
    if name != "higgs":
        return pl.read_csv(folder / name / "events.csv", infer_schema=False)
    columns = ["source", "target", "time", "type"]
    events = pl.read_csv(folder / HIGGS, separator=" ", has_header=False, new_columns=columns)
    return events.with_columns(pl.col("type").replace(_HIGGS_KINDS))


def graph_named(folder: Path, name: str) -> Graph:
    """A labelled graph, Higgs, or the links in the tweets of gop-debate."""
    if name != "gop-debate":
        return Inputs(events_of(folder, name)).graph()
    return Inputs(folder.parent / "posts/gop-debate/tweets.csv").graph()


def labels_of(snapshot: Snapshot, found: Int32s, accounts: pl.DataFrame, absent: int) -> Int32s:
    """What was `found` in a snapshot, for the rows of other accounts."""
    known = snapshot.accounts.select("key", label=found)
    joined = accounts.select("key").join(known, "key", how="left", maintain_order="left")
    return joined["label"].fill_null(absent).to_numpy()


def shuffles(folder: Path) -> None:
    """The number of communities in each graph, and in three shuffles of its targets."""
    alarms = []
    for name in *LABELLED, "higgs", "gop-debate":
        graph = graph_named(folder, name)
        graphs = graph, *(shuffled(graph, seed) for seed in range(3))
        real, *others = (clustered(each).info.summary["communities"] for each in graphs)
        alarms += [count > 0 for count in others]
        print(f"{name:20} {real:4} communities; shuffled: {others}", flush=True)
    print(f"{sum(alarms)} of {len(alarms)} shuffles have communities")


def days(folder: Path) -> None:
    """Higgs a day at a time: the share of the accounts without an event that change community.

    Ours are judged by their ids. Leiden starts from its last groups, which are matched by overlap.
    """
    events, last, peer = (
        events_of(folder, "higgs").with_columns(day=pl.col("time") // DAY),
        None,
        None,
    )
    for day in events["day"].unique().sort():
        graph = Inputs(events.filter(pl.col("day") <= day).drop("day")).graph()
        snapshot, plain = clustered(graph, last), peer_graph(graph)
        if last is None:
            last, peer = snapshot, leiden(plain)
            continue
        ours, theirs = (labels_of(last, old, graph.accounts, -1) for old in (found_in(last), peer))
        alone = theirs.max() + np.cumsum(theirs < 0)
        peer = leiden(plain, renumbered(np.where(theirs < 0, alone, theirs)).tolist())
        active = pl.concat(events.filter(day=day)["source", "target"]).cast(pl.String)
        idle = (ours >= 0) & ~graph.accounts["account"].is_in(active.implode()).to_numpy()
        moved = (found_in(snapshot) != ours)[idle].mean()
        by_peer = (relabelled(peer, twins(theirs, peer)) != theirs)[idle].mean()
        changes = snapshot.tables["community_changes"].filter(snapshot=snapshot.info.id)
        print(
            f"day {snapshot.info.id}: {snapshot.info.summary['communities']} communities; "
            f"moved {moved:.4f}, Leiden {by_peer:.4f};",
            dict(changes["kind"].value_counts(sort=True).rows()),
            flush=True,
        )
        last = snapshot
    for name, result in ("last", last), ("cold", clustered(graph)):
        model = BlockModel.fit(ties([graph.all_links], [1]), renumbered(found_in(result)))
        print(f"{name}: modularity {model.modularity:.3f}, {model.information:.3f} nats an edge")


def confidence(folder: Path, samples: int = 20) -> None:
    """How often the accounts with a confidence near p agree across two 90% samples of the events.

    A community is the same in both if the two share more with each other than with any third.
    """
    for name in "higgs", "political-retweets", "lastfm":
        events, counts = events_of(folder, name), []
        chosen = (
            np.random.default_rng(seed).random(events.height) < 0.9
            for seed in range(100, 100 + samples)
        )
        snapshots = [clustered(Inputs(events.filter(sample)).graph()) for sample in chosen]
        for one, other in permutations(snapshots, 2):
            ours, theirs = found_in(one), labels_of(other, found_in(other), one.accounts, -2)
            in_both, theirs = (ours >= 0) & (theirs > -2), np.maximum(theirs, -1)
            agrees = relabelled(theirs, twins(ours, theirs)) == ours
            given = one.accounts["confidence"].to_numpy()
            near = [in_both & (np.abs(given - p) <= NEAR) for p in CONFIDENCES]
            counts.append([[agrees[some].sum(), some.sum()] for some in near])
        agreeing, accounts = np.array(counts).T
        print(f"{name}: p, accounts, agreement in all pairs, in the first, and its spread")
        for p, hits, sizes in zip(CONFIDENCES, agreeing, accounts, strict=True):
            shares = hits[sizes > 0] / sizes[sizes > 0]
            print(
                f"  {p:4} {sizes.mean():8.0f} {hits.sum() / sizes.sum():6.2f}"
                f" {shares[0]:6.2f} ±{shares.std():.2f}",
                flush=True,
            )


def noise(folder: Path, seeds: int = 5) -> None:
    """Who keeps their id after 1.5% of the links get a random target."""
    for name in *LABELLED, "higgs":
        before = clustered(graph := graph_named(folder, name))
        afters = [clustered(rewired(graph, 0.015, seed), before) for seed in range(seeds)]
        shares = [kept(before, after) for after in afters]
        changes = sum(after.tables["community_changes"].height for after in afters)
        print(f"{name:20} keep their community: at least {min(shares):.1%}; changes: {changes}")


def stream(seeds: int = 3) -> None:
    """What is reported on streams with one merge and one split."""
    for seed in range(seeds):
        snapshot = None
        for window in merging_and_splitting(20_000, 200_000, 20, steps=12, seed=seed):
            snapshot = clustered(graph := window.graph(), snapshot)
        ends = (agreement(planted_truth(window), found_in(s)) for s in (snapshot, clustered(graph)))
        changes = snapshot.tables["community_changes"]["snapshot", "kind"].rows()
        print(f"stream {seed}: {changes}; AMI warm {next(ends):.4f}, cold {next(ends):.4f}")


def main() -> None:
    """Runs the measures that are named, or all."""
    folder, measures = Path(os.environ.get("FLOCKWATCH_DATASETS", ""), "graphs"), {"stream": stream}
    if "FLOCKWATCH_DATASETS" in os.environ:
        real = shuffles, days, confidence, noise
        measures |= {each.__name__: lambda each=each: each(folder) for each in real}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=measures, default=measures)
    for name in parser.parse_args().only:
        measures[name]()


if __name__ == "__main__":
    main()
