"""Dedup keeps the influence clusters current. `stage` does the work, and `app` runs it on Faust."""
