"""Runs GIL-free work, such as kernels and Polars calls, on all cores."""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import numba

from flockwatch.core.capacity import is_tight
from flockwatch.core.resident import release_pages

_FEW = 4  # a round number, so that more cores do not take more memory


def thread_count() -> int:
    """The cores that this process may use, or `NUMBA_NUM_THREADS`."""
    return int(numba.config.NUMBA_NUM_THREADS)  # type: ignore[attr-defined]


def in_threads[Item, Result](work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """`work` of each item, in order. Unlike numba's own pool, safe to call from any thread."""
    with ThreadPoolExecutor(thread_count()) as pool:
        return list(pool.map(work, items))


def few_at_a_time[Item, Result](
    work: Callable[[Item], Result], items: Sequence[Item]
) -> Iterator[Result]:
    """`in_threads` for large results, which are made only as they are taken."""
    step = min(thread_count(), _FEW)
    for start in range(0, len(items), step):
        yield from in_threads(work, items[start : start + step])


def side_by_side[Result](*tasks: Callable[[], Result]) -> list[Result]:
    """The result of each task. While memory is tight they take turns, so no peaks add up."""
    if not is_tight():
        return in_threads(operator.call, tasks)
    results = []
    for task in tasks:
        release_pages()
        results.append(task())
    return results


def ahead[Item](items: Iterator[Item]) -> Iterator[Item]:
    """Make each item in a thread while the one before it is being used. No item may be None."""
    pool = ThreadPoolExecutor(1)
    try:
        coming = pool.submit(next, items, None)
        while (item := coming.result()) is not None:
            coming = pool.submit(next, items, None)
            yield item
    finally:
        pool.shutdown(wait=False)  # an event loop may be the one that drops this generator
