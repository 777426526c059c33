"""How often Python looks for cycles of objects that nothing refers to."""

import atexit
import gc

_USUAL = gc.get_threshold()
_SELDOM = 250_000  # new objects between two searches: a rough figure, more than a fetch makes


def collect_seldom() -> None:
    """For work that makes many objects and few cycles, such as imports or a fetch from Kafka.

    Searching among them, and once more at exit, makes a small `analyze` a sixth slower.
    """
    gc.set_threshold(_SELDOM)
    atexit.register(gc.freeze)


def collect_as_usual() -> None:
    """For a long run, in which a cycle must not hold a snapshot. What exists now is left alone."""
    gc.freeze()
    gc.set_threshold(*_USUAL)
