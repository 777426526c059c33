"""How results leave flockwatch."""
