"""Communities: accounts that follow and interact with each other.

The entry point is `incremental.find_communities`. Each module of the search uses only those that
are listed before it:

- `adjacency`: the undirected, weighted graph and its aggregation.
- `local_moving`: moves single nodes to raise modularity or likelihood; the Louvain method.
- `description_length`: the block model, and what a partition saves under it.
- `spectral`: initial partitions from a spectral embedding and MiniBatchKMeans.
- `subgroups`: divides each group, to find subcommunities and possible splits.
- `agglomeration`: merges pairs of groups that the evidence does not keep apart.
- `cliques`: splits a sparse group into its near-cliques.
- `split_merge`: alternates those steps until the partition is steady.
- `fixed_count`: reaches a given number of communities.
- `detect`: the whole search, from a cold or a warm start.
- `incremental`: decides how much of the last partition to search again.

The others describe a partition:

- `membership`: each account's confidence and second community.
- `provisional`: a community for an account that arrived after the snapshot.
- `describe`: sizes, cohesion and the dendrogram.
- `leaders` and `bridges`: who leads, who is talked about, and who is most tied to each neighbour.
- `vocabulary`, `filler` and `names`: distinctive terms, and the names that are made of them.
- `lineage` and `history`: lasting ids, merges and splits, and their record.
- `remembered`: the members by which a community that a user has named is known again.

A link is directed, and an edge is undirected; an edge is two entries of the adjacency matrix. A
group is the nodes with one label, at any stage of the search, and a subgroup lies inside a group.
The final ones are communities and subcommunities. Lengths and gains are in nats.

A constant that is "set by trial" has no derivation: it was chosen with the six labelled graphs of
`benchmarks.communities` in view. A "rough" one is a convenient figure of about the right size.
"""
