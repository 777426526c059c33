"""The explorer: its files, the data behind its map and search, and report.html."""
