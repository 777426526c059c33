"""How long work tells its caller how far it is."""

from collections.abc import Callable

# Called with what is being done, the amount done and the whole amount.
type Progress = Callable[[str, float, float], None]


def silent(task: str, done: float, total: float) -> None:
    """Report to nobody."""
