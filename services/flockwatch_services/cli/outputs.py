"""Keeps a command's results from replacing its inputs."""

from collections.abc import Iterable
from pathlib import Path

import click


def is_input(path: Path, inputs: Iterable[Path]) -> bool:
    """Whether `path` is one of `inputs`, under any name."""
    return path.exists() and any(given.exists() and path.samefile(given) for given in inputs)


def refuse_overwriting(folder: Path, names: Iterable[str], inputs: list[Path]) -> None:
    """Stop if a file that is to be written in `folder` is an input."""
    for name in names:
        if is_input(folder / name, inputs):
            raise click.UsageError(f"{folder / name} is an input, and would be overwritten.")
