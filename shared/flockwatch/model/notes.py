"""What users set by hand, such as a community's name: notes[subject][field] is a text."""

from collections.abc import Mapping

type Notes = Mapping[str, Mapping[str, str]]
