"""Questions about influence clusters, whether those of a snapshot or the live ones."""
