"""The formats that can be exported. Importing this is cheap."""

from pathlib import Path
from typing import Literal

from flockwatch.core.errors import InputError

Format = Literal["csv", "xlsx", "parquet", "json", "gexf", "graphml"]
MEDIA_TYPES: dict[Format, str] = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "parquet": "application/vnd.apache.parquet",
    "json": "application/json",
    "gexf": "application/gexf+xml",
    "graphml": "application/graphml+xml",
}


def format_of(path: Path) -> Format:
    """The format that a file's name ends in."""
    if (ending := path.suffix.lower().removeprefix(".")) not in MEDIA_TYPES:
        raise InputError(f"{path.name} must end in one of .{', .'.join(MEDIA_TYPES)}")
    return ending
