"""Influence clusters: a root, and the accounts that its posts reach by retweet and reply.

The entry point is `clusters.Clusters` for a fixed graph, and `live.LiveInfluence` for a stream.
- `network` holds the edges of a fixed graph, and `dynamic_adjacency` those that come and go.
- `roots` elects the roots. `reach` sizes every account's cluster, with the kernels of `bitsets`.
- `nearest` is the multi-source search of the default rule.
- `overlap` is the breadth-first search from each root, for the rules `first` and `none`.
- `forest` answers questions about finished clusters, and `report` counts their duplicates.
"""
