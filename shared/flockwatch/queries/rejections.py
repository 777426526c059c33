"""The lines that could not be used."""

from contextlib import closing
from pathlib import Path

import polars as pl

from flockwatch.core.keys import KeyIndex
from flockwatch.model.events.batch import REJECTION_SCHEMA
from flockwatch.model.events.rejections import blank_erased
from flockwatch.pipeline.inputs import Inputs
from flockwatch.store.erased import ErasedSet
from flockwatch.store.rejections import RejectionLog
from flockwatch.store.sqlite import SqliteStore


def readable_rejections(stored: pl.DataFrame, erased: KeyIndex) -> pl.DataFrame:
    """line, reason, time, origin and content. No content names an erased account."""
    time = pl.col("time").cast(pl.Datetime("us", "UTC"))
    return blank_erased(stored, erased).select("line", "reason", time, "origin", "content")


def rejections_in_folder(data: Path) -> pl.DataFrame:
    """The latest of a data folder, newest first."""
    with closing(SqliteStore.existing(data)) as store:
        latest = RejectionLog(store).current().latest
        return readable_rejections(latest.reverse(), ErasedSet(store).current().erased)


def rejections_in_files(inputs: Inputs) -> pl.DataFrame:
    """All of some inputs, the last first."""
    found = [REJECTION_SCHEMA.to_frame(), *(batch.rejections for batch in inputs.batches())]
    return readable_rejections(pl.concat(found).reverse(), KeyIndex())
