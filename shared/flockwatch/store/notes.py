"""What users set by hand, such as a community's name."""

import hashlib
from collections.abc import Mapping

import msgspec
import xxhash

from flockwatch.core.errors import StoreError
from flockwatch.model.notes import Notes
from flockwatch.store.store import Store

_TABLE = "notes"
# Each note's checksum is a field of its own under this subject. Notes of format 1 have none.
_CHECKSUMS = "checksum"


def read_notes(store: Store) -> Notes:
    """notes[subject][field]."""
    notes: dict[str, dict[str, str]] = {}
    stored = store.fields(_TABLE)
    for name, text in sorted(stored.items()):
        subject, _, field = name.partition("/")
        if subject != _CHECKSUMS:
            notes.setdefault(subject, {})[field] = text
        elif text != _checksum(stored.get(field)):
            raise StoreError(f"the note {field} is damaged: it does not match its checksum")
    return notes


def write_note(store: Store, subject: str, field: str, text: str | None) -> None:
    """Set one note durably, or remove it."""
    name = f"{subject}/{field}"
    store.set_fields(_TABLE, {name: text, f"{_CHECKSUMS}/{name}": _checksum(text)})
    store.flush()


def digest(values: Mapping[str, object]) -> str:
    """The same for equal notes, or equal settings."""
    return hashlib.sha256(msgspec.json.encode(values, order="sorted")).hexdigest()


def _checksum(text: str | None) -> str | None:
    return None if text is None else xxhash.xxh3_64_hexdigest(text.encode())
