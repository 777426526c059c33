"""How a setting is declared."""

from dataclasses import field


def option[Value](
    default: Value, meaning: str, *, least: float | None = None, most: float | None = None
) -> Value:
    """A setting `some_name`, which is also `--some-name` and `FLOCKWATCH_SOME_NAME`."""
    return field(default=default, metadata={"meaning": meaning, "least": least, "most": most})


def secret[Value](default: Value, meaning: str) -> Value:
    """A setting that is left out when settings are printed."""
    metadata = {"meaning": meaning, "least": None, "most": None}
    return field(default=default, repr=False, metadata=metadata)
