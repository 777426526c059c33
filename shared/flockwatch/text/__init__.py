"""Turns what people write into terms."""
