"""How long work tells its caller how far it is."""

from collections.abc import Callable
from typing import TypeAlias

# Called with what is being done, the amount done and the whole amount.
Progress: TypeAlias = Callable[[str, float, float], None]


def silent(task: str, done: float, total: float) -> None:
    """Report to nobody."""
