"""A graph in which there are no communities to find."""

import numpy as np

from tests.support.events import event


def random_retweets(accounts=300, links=2400):
    random = np.random.default_rng(0)
    popularity = 1 / np.arange(5, accounts + 5)
    sources = random.integers(accounts, size=links)
    targets = random.choice(accounts, links, p=popularity / popularity.sum())
    pairs = sorted(set(zip(sources.tolist(), targets.tolist(), strict=True)))
    return [event("retweet", f"u{a}", f"u{b}", text=f"word{b}") for a, b in pairs if a != b]
