"""Work for a request that can take about as much memory as a recluster."""

from collections.abc import Callable, Hashable
from contextlib import nullcontext
from functools import partial

from flockwatch.core.capacity import check_room, heavy_job
from flockwatch_services.api.work import Work
from flockwatch_services.runtime.room import ROOM

_AT_ONCE = 4  # two exports and two analyses


class HeavyWork(Work):
    """If it does not fit beside a recluster, it waits for its turn. If not alone, it is refused."""

    def __init__(self, needed_bytes: Callable[[], int]) -> None:
        super().__init__()
        self._needed_bytes = needed_bytes

    async def result[Result](self, key: Hashable, compute: Callable[[], Result]) -> Result:
        return await super().result(key, partial(self._in_turn, compute))

    async def once[Result](self, compute: Callable[[], Result]) -> Result:
        return await super().once(partial(self._in_turn, compute))

    def _in_turn[Result](self, compute: Callable[[], Result]) -> Result:
        needed = self._needed_bytes()
        with nullcontext() if ROOM.fits(_AT_ONCE * needed) else heavy_job():
            check_room(needed, "this request")
            return compute()
