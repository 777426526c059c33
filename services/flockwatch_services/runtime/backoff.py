"""Exponential back-off with jitter, for every call that is tried again."""

from collections.abc import Awaitable, Callable
from typing import Any

import tenacity


async def with_backoff[Result](
    attempt: Callable[[], Awaitable[Result]],
    errors: type[Exception] | tuple[type[Exception], ...],
    first_wait: float,
    longest_wait: float,
    report: Callable[[BaseException, float], None] = lambda error, wait: None,
    **options: Any,
) -> Result:
    """Repeat `attempt` while it raises one of `errors`. `report` gets each error and its wait.

    The wait doubles from `first_wait` up to `longest_wait` seconds, less a random part of up to
    half, so that clients that failed together do not return together. `options` go to tenacity.
    """

    async def call() -> Result:  # tenacity awaits only what is declared with `async def`
        return await attempt()

    def before_sleep(state: tenacity.RetryCallState) -> None:
        if state.outcome and (error := state.outcome.exception()):
            report(error, state.upcoming_sleep)

    half = tenacity.wait_exponential(first_wait / 2, max=longest_wait / 2)
    jitter = tenacity.wait_random_exponential(first_wait / 2, max=longest_wait / 2)
    retry = tenacity.AsyncRetrying(
        retry=tenacity.retry_if_exception_type(errors),
        wait=half + jitter,
        before_sleep=before_sleep,
        reraise=True,
        **options,
    )
    return await retry(call)
