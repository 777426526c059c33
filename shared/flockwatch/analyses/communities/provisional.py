"""A community for an account that arrived after the snapshot."""

from collections.abc import Iterable
from typing import NamedTuple


class Vote(NamedTuple):
    """A community, and its share of an account's link weight."""

    community: int
    confidence: float


def provisional_community(
    communities: Iterable[int | None], weights: Iterable[float]
) -> Vote | None:
    """The community that holds most of the weight to the neighbours; ties go to the older one.

    Takes each neighbour's community and the weight of the links with it. Neighbours in no
    community do not vote, and without a voter there is no answer.
    """
    votes: dict[int, float] = {}
    for community, weight in zip(communities, weights, strict=True):
        if community is not None and weight > 0:
            votes[community] = votes.get(community, 0.0) + weight
    if not votes:
        return None
    winner = max(sorted(votes), key=votes.__getitem__)
    return Vote(winner, votes[winner] / sum(votes.values()))
