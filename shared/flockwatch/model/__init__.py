"""What flockwatch knows: events and their rules, the graph, snapshots, and the stored format."""
