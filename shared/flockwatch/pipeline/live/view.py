"""The API's copy of dedup's state."""

import numpy as np
import polars as pl

from flockwatch.core.arrays import Int32s, Keys, grown
from flockwatch.model.snapshot.lookup import find_named
from flockwatch.pipeline.live.directory import Directory
from flockwatch.pipeline.live.update import ARRIVAL_SCHEMA, LiveStatus, Update

_ROUNDING = 1e-12  # a rough limit on the share that is left of weights added and taken away


class LiveView:
    """Built from one whole update and those after it. Not safe to read while it is updated."""

    def __init__(self) -> None:
        self.status = LiveStatus()
        self.is_blank = True  # until the first update
        self.directory = Directory()
        self.version = 0  # grows with each update that changes a place
        self._columns: dict[str, Int32s] = {}
        self._arrivals = pl.DataFrame(schema=ARRIVAL_SCHEMA)

    def apply(self, update: Update) -> None:
        """Take in the next update."""
        self.directory.number(update.keys["key"].to_numpy())
        self.directory.rename(update.names["number"].to_numpy(), update.names)
        numbers = update.places["number"].to_numpy()
        for column in update.places.drop("number"):
            values = self._columns.get(column.name, np.empty(0, np.int32))
            self._columns[column.name] = grown(values, len(self.directory), fill=-1)
            self._columns[column.name][numbers] = column.to_numpy()
        if update.arrivals.height:
            self._arrivals = pl.concat([self._arrivals, update.arrivals], rechunk=True)
        self.version += bool(len(numbers))
        self.status, self.is_blank = update.status, False

    def column(self, name: str) -> Int32s:
        """A column of the places, such as `root`, by account number; -1 for none."""
        return self._columns.get(name, np.empty(0, np.int32))[: len(self.directory)]

    def numbers(self, keys: Keys) -> Int32s:
        """The number of each key, or -1 if no standing event names it."""
        numbers = self.directory.index.find(keys)
        if len(self.directory):
            numbers[self.column("present")[numbers] <= 0] = -1
        return numbers

    def find(self, account: str, network: str | None = None) -> int:
        """The number of an account by its id; see `find_account`."""
        return find_named(self.numbers, self.directory.networks, account, network)

    def neighbours(self, number: int) -> pl.DataFrame:
        """key and weight of those linked with an account that no snapshot has yet."""
        links = (
            self._arrivals.filter(pl.col("number") == number)
            .group_by("neighbour", maintain_order=True)
            .agg(pl.col("weight").sum(), moved=pl.col("weight").abs().sum())
            .filter(pl.col("weight") > _ROUNDING * pl.col("moved"))
        )
        keys = self.directory.index.keys[links["neighbour"].to_numpy()]
        return links.select("weight").with_columns(key=keys)
