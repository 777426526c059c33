"""Ego networks: those whom an account follows, and the follows among them."""
