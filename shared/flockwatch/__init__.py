"""Live communities, influence clusters and rankings from a social network's events."""
