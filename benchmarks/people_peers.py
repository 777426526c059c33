"""The linkers that flockwatch is compared with. Each gives a grouping for each threshold."""

import logging

import numpy as np
import polars as pl
import splink.comparison_library as compare
from rapidfuzz.distance import JaroWinkler
from rapidfuzz.process import cdist
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from splink import DuckDBAPI, Linker, SettingsCreator, block_on

_CHUNK = 2000


def _groupings(
    pairs: np.ndarray, scores: np.ndarray, size: int, cuts: list[float]
) -> list[pl.Series]:
    graphs = (
        coo_array((scores[scores >= cut], pairs[:, scores >= cut]), (size, size)) for cut in cuts
    )
    return [pl.Series(connected_components(graph, directed=False)[1]) for graph in graphs]


def paper_rule(table: pl.DataFrame) -> list[pl.Series]:
    """Jaro-Winkler on handle and on name, for all pairs across networks, on all cores."""
    cuts = [0.9, 0.92, 0.94, 0.96, 0.98, 1.0]
    found = []
    for field in ("handle", "name"):
        known = (
            table.select("network", text=pl.col(field).str.to_lowercase())
            .with_row_index()
            .drop_nulls()
        )
        for (network,), own in known.group_by("network"):
            later = known.filter(pl.col("network") > network)
            for chunk in own.iter_slices(_CHUNK):
                texts = chunk["text"].to_list(), later["text"].to_list()
                similar = cdist(
                    *texts, scorer=JaroWinkler.similarity, score_cutoff=cuts[0], workers=-1
                )
                a, b = np.nonzero(similar)
                found.append(
                    [chunk["index"].to_numpy()[a], later["index"].to_numpy()[b], similar[a, b]]
                )
    ends = np.hstack(found)
    return _groupings(ends[:2].astype(int), ends[2], table.height, cuts)


def _repeats(records: pl.DataFrame, key: list[str]) -> bool:
    return records.select(key).drop_nulls().is_duplicated().any()


def splink_rule(table: pl.DataFrame) -> list[pl.Series]:
    """Splink's usual recipe: blocking, u from a million random pairs, m by EM, term frequencies."""
    handle = pl.col("handle").str.to_lowercase().str.replace_all(r"[^a-z]", "")
    words = pl.col("name").str.to_lowercase().str.extract_all(r"\p{L}+")
    records = table.select(
        "network",
        "location",
        "links",
        unique_id=pl.row_index(),
        handle=pl.when(handle != "").then(handle),
        ending=pl.when(handle != "").then(handle.str.tail(5)),
        first=words.list.get(-2, null_on_oob=True),
        last=words.list.last(),
        bio=pl.col("bio").str.to_lowercase().str.extract_all(r"\w{4,}").list.unique(),
    )
    comparisons = {
        **{
            field: compare.JaroWinklerAtThresholds(field, [0.92, 0.8]).configure(
                term_frequency_adjustments=True
            )
            for field in ("handle", "first", "last")
        },
        **{
            field: compare.ExactMatch(field).configure(term_frequency_adjustments=True)
            for field in ("location", "links")
        },
        "bio": compare.ArrayIntersectAtSizes("bio", [4, 2, 1]),
    }
    blocks = [field for field in ("handle", "last", "ending") if records[field].count()]
    settings = SettingsCreator(
        link_type="link_only",
        comparisons=[rule for field, rule in comparisons.items() if records[field].count()],
        blocking_rules_to_generate_predictions=[block_on(field) for field in blocks],
    )
    database = DuckDBAPI()
    networks = [database.register(part.to_arrow()) for part in records.partition_by("network")]
    linker = Linker(networks, settings, log_level=logging.ERROR)
    strict = [block_on(*key) for key in (["handle"], ["first", "last"]) if _repeats(records, key)]
    linker.training.estimate_probability_two_random_records_match(strict, recall=0.7)
    linker.training.estimate_u_using_random_sampling(max_pairs=1e6, seed=0)
    for rule in strict if len(strict) > 1 else [block_on("ending")]:
        linker.training.estimate_parameters_using_expectation_maximisation(rule)
    found = pl.DataFrame(
        linker.inference.predict(threshold_match_probability=0.1).as_pyarrow_table()
    )
    pairs = found.select("unique_id_l", "unique_id_r").to_numpy().T
    cuts = [0.1, 0.3, 0.5, 0.7, 0.9, 0.97, 0.99, 0.999, 0.9999]
    return _groupings(pairs, found["match_probability"].to_numpy(), table.height, cuts)
