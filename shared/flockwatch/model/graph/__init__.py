"""Sparse graphs made from the events that stand."""
