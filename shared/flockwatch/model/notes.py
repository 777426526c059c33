"""What users set by hand, such as a community's name: notes[subject][field] is a text."""

from collections.abc import Mapping
from typing import TypeAlias

Notes: TypeAlias = Mapping[str, Mapping[str, str]]
