"""The features by which the conditional logit model ranks a shortlist, and their prior weights.

They were chosen by trial on the follow graphs of docs/recommendations.md.
"""

import numpy as np

from flockwatch.analyses.recommend import evidence as column
from flockwatch.analyses.recommend.adjacency import FOLLOWED, FOLLOWERS, AdjacencyLists
from flockwatch.analyses.recommend.evidence import Evidence
from flockwatch.core.arrays import Float32s, Int32s

# The mean of each weight's Gaussian prior, which is all that a graph too small to learn from has.
# Every sign of closeness counts: in full if it runs from 0 to 1, and a quarter if it is a
# logarithm, which spans several units. The rest count only as far as the data show.
_MAIN_EFFECTS = {
    "follows_me": 1.0,
    "i_contacted": 1.0,
    "contacted_me": 1.0,
    "log_out_out": 0.25,
    "log_out_in": 0.25,
    "log_in_out": 0.25,
    "log_in_in": 0.25,
    "log_contact_out": 0.25,
    "log_peers_follow": 0.25,
    "log_follows_peers": 0.25,
    "root_fitted_follow": 1.0,
    "root_fitted_follower": 1.0,
    "log_out_degree": 0.0,
    "log_in_degree": 0.0,
    "mutual_with_peers": 0.0,
    "peers_follow": 0.0,
    "follows_peers": 0.0,
    "fitted_follow": 0.0,
    "fitted_follower": 0.0,
}
_DEGREES = "log_out_degree", "log_in_degree"
_VOTES = "log_peers_follow", "log_follows_peers"
_FITS = "root_fitted_follow", "root_fitted_follower"
_WALKS = "log_out_out", "log_out_in", "log_in_out"
# Products of two values, whose prior mean is 0. A follower means less when it follows everyone,
# and busy accounts choose differently.
_PRODUCTS = [
    *(("follows_me", other) for other in (*_DEGREES, *_VOTES, *_FITS)),
    *(("my_activity", other) for other in ("follows_me", *_WALKS, *_VOTES, *_FITS, *_DEGREES)),
]
PRIOR = np.array([*_MAIN_EFFECTS.values(), *(0.0 for _ in _PRODUCTS)])

# What is added before a logarithm, so that 0 stays finite and smaller values count alike: to a
# walk's probability, to a share of the peers, and to both shares in their product.
_WALK_FLOOR, _VOTE_FLOOR, _MUTUAL_FLOOR = 1e-3, 0.02, 0.1
# An account that follows about this many has an activity of 0, and gets the main effects alone.
_USUAL_FOLLOWS = 20


def feature_matrix(lists: AdjacencyLists, rows: Int32s, found: Evidence) -> Float32s:
    """[feature, line], with the features in the order of PRIOR."""
    named = _named_values(lists, rows, found)
    products = [named[one] * named[other] for one, other in _PRODUCTS]
    return np.array([*(named[name] for name in _MAIN_EFFECTS), *products])


def _named_values(lists: AdjacencyLists, rows: Int32s, found: Evidence) -> dict[str, Float32s]:
    """The evidence for each candidate, on scales where it adds up."""
    values = found.values
    peers_follow, follows_peers = values[column.PEERS_FOLLOW], values[column.FOLLOWS_PEERS]
    activity = np.log((lists.lengths[FOLLOWED, rows] + 1) / _USUAL_FOLLOWS)
    return {
        "follows_me": values[column.FOLLOWS_ME],
        "i_contacted": values[column.I_CONTACTED],
        "contacted_me": values[column.CONTACTED_ME],
        "log_out_out": np.log(values[column.OUT_OUT] + _WALK_FLOOR),
        "log_out_in": np.log(values[column.OUT_IN] + _WALK_FLOOR),
        "log_in_out": np.log(values[column.IN_OUT] + _WALK_FLOOR),
        "log_in_in": np.log(values[column.IN_IN] + _WALK_FLOOR),
        "log_contact_out": np.log(values[column.CONTACT_OUT] + _WALK_FLOOR),
        "log_peers_follow": np.log(peers_follow + _VOTE_FLOOR),
        "log_follows_peers": np.log(follows_peers + _VOTE_FLOOR),
        "root_fitted_follow": np.sqrt(values[column.FITTED_FOLLOW].clip(0)),
        "root_fitted_follower": np.sqrt(values[column.FITTED_FOLLOWER].clip(0)),
        "log_out_degree": np.log(lists.lengths[FOLLOWED].take(found.candidates) + 1),
        "log_in_degree": np.log(lists.lengths[FOLLOWERS].take(found.candidates) + 1),
        "mutual_with_peers": (
            np.log(peers_follow + _MUTUAL_FLOOR) * np.log(follows_peers + _MUTUAL_FLOOR)
        ),
        "peers_follow": peers_follow,
        "follows_peers": follows_peers,
        "fitted_follow": values[column.FITTED_FOLLOW],
        "fitted_follower": values[column.FITTED_FOLLOWER],
        "my_activity": activity.repeat(np.diff(found.starts)),
    }
