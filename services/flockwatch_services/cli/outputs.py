"""Keeps a command's results from replacing its inputs."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import click


def is_input(path: Path, inputs: Iterable[Path]) -> bool:
    """Whether `path` is one of `inputs`, under any name."""
    return path.exists() and any(given.exists() and path.samefile(given) for given in inputs)


def refuse_overwriting(outputs: Iterable[Path], inputs: Sequence[Path]) -> None:
    """Stop if a file that is to be written is an input."""
    for output in outputs:
        if is_input(output, inputs):
            raise click.UsageError(f"{output} is an input, and would be overwritten.")
