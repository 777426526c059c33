"""Communities: accounts that follow and interact with each other.

The entry point is `detect.find_communities`. It decides on a bounded core, and touches the whole
graph only to build it, to assign its accounts and to contract it.

- `adjacency`, `ties` and `blocks`: the undirected graph, how links become it, and its row blocks.
- `block_model` and `local_moving`: the planted partition, and the Louvain method.
- `core`: the well-connected accounts, and draws of their edges.
- `significance`: whether the graph is better divided than its shuffles.
- `levels`: the resolution whose groups are reproducible and telling.
- `consensus`: one partition from many draws, by MiniBatchKMeans and linkage.
- `spreading`: a group for every other account.
- `certainty`: each community's stability and each account's confidence.
- `subgroups` and `fixed_count`: subcommunities, and a given number of communities.
- `partition` and `churn`: what a search leaves to the next, and where the evidence has changed.

The others describe a partition:

- `membership`: each account's weight in its own community and in the next.
- `provisional`: a community for an account that arrived after the snapshot.
- `describe`: sizes, cohesion and the dendrogram.
- `leaders` and `bridges`: who leads, who is talked about, and who is most tied to each neighbour.
- `vocabulary`, `filler` and `names`: distinctive terms, and the names that are made of them.
- `lineage` and `history`: lasting ids, merges and splits, and their record.
- `remembered`: the members by which a community that a user has named is known again.

A link is directed, and an edge or tie is undirected; an edge is two entries of the adjacency
matrix. A draw is a random sample of the core's edges. A group is the nodes with one label, at any
stage of the search, and a subgroup lies inside a group. The final ones are communities and
subcommunities.

A constant that is "set by trial" has no derivation: it was chosen with the graphs of
`benchmarks.communities` in view. A "rough" one is a convenient figure of about the right size.
"""
