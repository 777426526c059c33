"""A graph in which there are no communities to find."""

from contextlib import contextmanager
from unittest.mock import patch

import numpy as np

from flockwatch.pipeline.parts.communities.tables import PartitionTables
from tests.support.events import event


def random_retweets(accounts=300, links=2400):
    random = np.random.default_rng(0)
    popularity = 1 / np.arange(5, accounts + 5)
    sources = random.integers(accounts, size=links)
    targets = random.choice(accounts, links, p=popularity / popularity.sum())
    pairs = sorted(set(zip(sources.tolist(), targets.tolist(), strict=True)))
    return [event("retweet", f"u{a}", f"u{b}", text=f"word{b}") for a, b in pairs if a != b]


@contextmanager
def finding_none():
    """Whatever the search finds, no account is in a community."""
    describe = PartitionTables.__init__

    def without_groups(self, job, adjacency, labels, sublabels, *others, **named):
        nowhere = np.full_like(labels, -1)
        describe(self, job, adjacency, nowhere, nowhere, *others, **named)

    with patch.object(PartitionTables, "__init__", without_groups):
        yield
