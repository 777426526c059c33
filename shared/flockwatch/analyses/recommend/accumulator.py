"""A sparse accumulator: it sums evidence for the accounts near one account, and clears as fast."""

from typing import NamedTuple

import numpy as np

from flockwatch.analyses.recommend.adjacency import AdjacencyLists, Indices
from flockwatch.core.arrays import Float32s, Float64s, kernel


class Accumulator(NamedTuple):
    """Each account gets the next slot, from 1, when it is first met."""

    slots: Indices  # by row; 0 if not met
    rows: Indices  # by slot; rows[0] counts the slots in use
    values: Float32s  # [slot, column]


def empty_accumulator(size: int, columns: int) -> Accumulator:
    """Room for all of `size` accounts, of which only the part in use is ever touched."""
    rows = np.empty(size + 1, np.uint32)
    rows[0] = 0
    return Accumulator(np.zeros(size, np.uint32), rows, np.empty((size + 1, columns), np.float32))


@kernel
def scatter(
    accumulator: Accumulator,
    lists: AdjacencyLists,
    edge_type: int,
    owners: Indices,
    amounts: Float64s,
    column: int,
) -> None:
    """Add each owner's amount to one column, for everybody in the owner's list of one type."""
    slots, met, values = accumulator
    starts, items, used = lists.starts[edge_type * lists.size :], lists.items, met[0]
    most = 0
    for owner in owners:
        most += starts[owner + 1] - starts[owner]
    cells, width = values.reshape(-1), values.shape[1]
    cells[(used + 1) * width : (used + 1 + most) * width] = 0
    for number, owner in enumerate(owners):
        amount = np.float32(amounts[number])
        for at in range(np.uint64(starts[owner]), np.uint64(starts[owner + 1])):
            row = items[at]
            # New and known accounts come in no order, so a branch would cost a seventh more time.
            is_new = slots[row] == 0
            used = np.uint32(used + is_new)
            slot = np.uint32(slots[row] + used * is_new)
            slots[row], met[slot] = slot, row
            values[slot, column] += amount
    met[0] = used


@kernel
def clear(accumulator: Accumulator) -> None:
    """Forget everybody who was met."""
    for row in accumulator.rows[1 : accumulator.rows[0] + 1]:
        accumulator.slots[row] = 0
    accumulator.rows[0] = 0
