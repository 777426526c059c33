"""Segments: well-followed accounts that share an audience."""
