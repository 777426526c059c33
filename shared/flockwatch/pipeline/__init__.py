"""From inputs to results: importing, live state, the parts of a snapshot, and reclustering."""
