"""Decides what a table holds, from its header and its values, and reads posts and attributes."""
