"""Twitter/X in the shapes that its APIs, archives and collecting tools write.

An account is its numeric id where the file has one, and a profile event joins that to its handle.
"""
