"""What users set by hand, such as a community's name."""

import hashlib
from collections.abc import Mapping

import msgspec

from flockwatch.model.notes import Notes
from flockwatch.store.store import Store

_TABLE = "notes"


def read_notes(store: Store) -> Notes:
    """notes[subject][field]."""
    notes: dict[str, dict[str, str]] = {}
    for name, text in sorted(store.fields(_TABLE).items()):
        subject, field = name.split("/", 1)
        notes.setdefault(subject, {})[field] = text
    return notes


def write_note(store: Store, subject: str, field: str, text: str | None) -> None:
    """Set one note durably, or remove it."""
    store.set_fields(_TABLE, {f"{subject}/{field}": text})
    store.flush()


def digest(values: Mapping[str, object]) -> str:
    """The same for equal notes, or equal settings."""
    return hashlib.sha256(msgspec.json.encode(values, order="sorted")).hexdigest()
