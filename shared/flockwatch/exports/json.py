"""JSON for people to read."""

from pathlib import Path

import msgspec


def write_json(value: object, path: Path) -> None:
    """Indented."""
    path.write_bytes(msgspec.json.format(msgspec.json.encode(value)) + b"\n")
