"""Live influence clusters on a large graph, from event batches to encoded updates."""

import argparse
import time
from collections.abc import Iterator

import numpy as np
import polars as pl

from benchmarks.graphs import Planted, matrix_of, planted
from flockwatch.analyses.influence.live import LiveInfluence
from flockwatch.analyses.influence.nearest import NearestRootSearch
from flockwatch.analyses.influence.network import Network
from flockwatch.analyses.influence.roots import elect_roots
from flockwatch.core.arrays import Int32s, Int64s
from flockwatch.core.keys import mixed_key
from flockwatch.core.settings import Settings
from flockwatch.model.events.batch import Batch
from flockwatch.model.events.identity import to_batch
from flockwatch.model.events.times import now
from flockwatch.model.events.validate import validate
from flockwatch.model.events.window import Window
from flockwatch.pipeline.live.deduplicator import Deduplicator
from flockwatch.store.matrix import Stored

BATCH_SIZES = (1000, 5000)
EVENTS_A_RUN = 500_000
DELETED_SHARE = 0.1


def events_of(sources: Int32s, targets: Int32s, ids: Int64s) -> pl.DataFrame:
    """Retweets, without self-links."""
    table = pl.DataFrame({"source": sources, "target": targets, "id": ids, "change": 1})
    return table.filter(sources != targets)


def streams(model: Planted, loaded: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """For each batch size, new retweets shuffled among deletions of loaded ones."""
    random, deletions = np.random.default_rng(1), int(EVENTS_A_RUN * DELETED_SHARE)
    doomed = loaded.sample(deletions * len(BATCH_SIZES), seed=1).with_columns(change=-1)
    for run, deleted in enumerate(doomed.iter_slices(deletions)):
        ids = len(model.sources) + run * EVENTS_A_RUN + np.arange(EVENTS_A_RUN - deletions)
        added = events_of(*model.draw(len(ids), random), ids)
        yield pl.concat([added, deleted]).sample(fraction=1, shuffle=True, seed=run)


def batch_of(events: pl.DataFrame) -> Batch:
    """As the gateway would pack them."""
    raw = events.select(
        pl.col("source", "target", "id").cast(pl.String),
        line=pl.int_range(pl.len()),
        type=pl.when(pl.col("change") > 0).then(pl.lit("retweet")).otherwise(pl.lit("delete")),
        time=now(),
    )
    stamps = {"entry": pl.lit(0, pl.UInt64), "occurrence": pl.lit(0, pl.UInt64), "imported": False}
    return to_batch(validate(raw).events.with_columns(**stamps))


def measure_repair(model: Planted, loaded: pl.DataFrame, settings: Settings) -> float:
    """The clusters alone, checked at the end. Returns the seconds of a fresh computation."""
    everyone = np.arange(len(model.groups), dtype=np.int32)
    keys, live, history = mixed_key(pl.Series(everyone)), LiveInfluence(settings), [loaded]
    live.apply(keys, *(loaded[name].to_numpy() for name in ("source", "target", "change")))
    live.elect(np.argsort)

    links, started = model.matrix(), time.perf_counter()
    network = Network.of(links, keys)
    roots = elect_roots(network.audience_sizes, settings.top, np.argsort)
    NearestRootSearch(network, roots, settings.level).placements(everyone)
    fresh = time.perf_counter() - started
    print(f"{links.nnz:,} edges; a fresh computation from the matrix takes {fresh:.2f} s")

    for size, stream in zip(BATCH_SIZES, streams(model, loaded), strict=True):
        seconds = []
        for part in stream.iter_slices(size):
            columns = [part[name].to_numpy() for name in ("source", "target", "change")]
            started = time.perf_counter()
            live.apply(keys, *columns)
            seconds.append(time.perf_counter() - started)
        print_run("repair alone", size, stream.height, seconds, fresh)
        history.append(stream)

    sources, targets, _, changes = (column.to_numpy() for column in pl.concat(history))
    final = Network.of(matrix_of(sources, targets, len(keys), changes), keys)
    expected = NearestRootSearch(final, live.roots, settings.level).placements(everyone)
    assert np.array_equal(live.placements(everyone).to_numpy().T, expected)
    return fresh


def measure_dedup(model: Planted, loaded: pl.DataFrame, settings: Settings, fresh: float) -> None:
    """The whole stage but its I/O: ledger, names, repair, and the update for the API."""
    stored = Batch.merged([batch_of(part) for part in loaded.iter_slices(2_000_000)])
    started = time.perf_counter()
    dedup = Deduplicator(Stored(stored, {}, Window()), settings)
    dedup.cover(stored.names["key"].to_numpy())
    dedup.take_update(whole=True)
    restart = time.perf_counter() - started
    del stored
    for size, stream in zip(BATCH_SIZES, streams(model, loaded), strict=True):
        seconds = []
        for batch in [batch_of(part) for part in stream.iter_slices(size)]:
            started = time.perf_counter()
            dedup.apply(batch, {})
            dedup.take_update(whole=False).encode()
            seconds.append(time.perf_counter() - started)
        print_run("through the ledger", size, stream.height, seconds, fresh)
    started = time.perf_counter()
    dedup.elect()
    print(f"an election takes {time.perf_counter() - started:.2f} s, a restart {restart:.1f} s")


def print_run(path: str, size: int, events: int, seconds: list[float], fresh: float) -> None:
    """One line of results."""
    mean = float(np.mean(seconds))
    print(
        f"{path:<19} batches of {size:>6,}: {events / sum(seconds):>9,.0f} events a second; "
        f"mean {mean * 1000:.1f} ms (1/{fresh / mean:.0f} of fresh), "
        f"median {np.median(seconds) * 1000:.1f} ms, longest {max(seconds) * 1000:.0f} ms",
        flush=True,
    )


def main() -> None:
    """One in ten events is a deletion."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edges", type=int, default=10_000_000)
    edges = parser.parse_args().edges
    model, settings = planted(edges // 10, edges), Settings()
    loaded = events_of(model.sources, model.targets, np.arange(edges))
    measure_dedup(model, loaded, settings, measure_repair(model, loaded, settings))


if __name__ == "__main__":
    main()
