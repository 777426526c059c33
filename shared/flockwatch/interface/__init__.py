"""The functions that `flockwatch` exports, one a file."""
