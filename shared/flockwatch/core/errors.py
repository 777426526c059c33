"""The errors that flockwatch raises on purpose. Their messages are written for users."""


class FlockwatchError(Exception):
    """A problem that the user can act on; shown without a traceback."""


class InputError(FlockwatchError):
    """A file, table, request or setting that cannot be used."""


class NotFoundError(FlockwatchError):
    """No such account, community, snapshot or other named thing."""


class LimitError(FlockwatchError):
    """Input past a stated limit."""


class StoreError(FlockwatchError):
    """Stored data that cannot be opened, read or written."""


class LeaseLostError(StoreError):
    """Another instance has taken over the work that this one was doing."""


class NewerFormatError(StoreError):
    """Data that a later release wrote."""


class UnavailableError(FlockwatchError):
    """The store or the transport cannot be reached, or is full. Worth trying again."""
