"""Who matters: PageRank and what is built on it."""
