"""Segments: well-followed accounts that share an audience.

The entry point is `find.find_segments`.
- `audience` selects the audience and the accounts that it follows most.
- `normalised` is the default recipe, regularised spectral clustering; `paper` is the published one.
- `assignment` turns distances to the centres into first and second segments.
- `distances` compares the segments' audiences, and `hierarchy` clusters the segments by them.
- `dendrogram` holds that hierarchy as plain data.
"""
