"""The time in an AT Protocol timestamp identifier (TID), which is what most record keys are."""

import re

from flockwatch.model.events.times import SECOND

_TID = re.compile("[2-7a-j][2-7a-z]{12}")
_DIGITS = bytes.maketrans(b"234567abcdefghijklmnopqrstuvwxyz", b"0123456789abcdefghijklmnopqrstuv")
_CLOCK_BITS = 10  # they follow the microseconds, and tell one generator from another
# The start of 2006: people import their tweets under keys of the time, and no tweet is older.
_EARLIEST = 1_136_073_600 * SECOND


def time_in(key: str, latest: int) -> int | None:
    """When a record was made, or None if its key is no TID or holds an impossible time."""
    if not _TID.fullmatch(key):
        return None
    time = int(key.encode().translate(_DIGITS), 32) >> _CLOCK_BITS
    return time if _EARLIEST <= time <= latest else None
