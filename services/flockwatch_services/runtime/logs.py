"""Logs on standard error: text for people, JSON lines for collectors."""

import logging
import sys

from pythonjsonlogger.json import JsonFormatter

from flockwatch.core.errors import FlockwatchError
from flockwatch.core.settings import Settings

_QUIET_SECONDS = 10  # a rough limit: an outage stays visible and does not fill the log


class _ToStandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # Looked up each time, because a progress bar takes the stream over while it shows.
        print(self.format(record), file=sys.stderr, flush=True)


class _NoFlood(logging.Filter):
    """A line of code may complain once in a while: Kafka's client does so in a tight loop."""

    def __init__(self) -> None:
        super().__init__()
        self._last: dict[tuple[str, int], float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        place = record.pathname, record.lineno
        if not record.name.startswith("flockwatch"):
            if record.created < self._last.get(place, 0) + _QUIET_SECONDS:
                return False
            self._last[place] = record.created
        return True


def _is_news(record: logging.LogRecord) -> bool:
    """Faust logs a traceback for any error in an agent or timer. Ours are reported where caught."""
    error = record.exc_info and record.exc_info[1]
    return not (record.name.startswith("faust") and isinstance(error, FlockwatchError))


def start_logging(settings: Settings, service: str) -> None:
    """Our own messages, and the libraries' only when they are errors."""
    handler = _ToStandardError()
    handler.addFilter(_is_news)
    handler.addFilter(_NoFlood())
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s", "%X"))
    if settings.log_format == "json":
        names = {"levelname": "level", "name": "logger"}
        handler.setFormatter(
            JsonFormatter(
                "%(levelname)s %(name)s %(message)s",
                rename_fields=names,
                static_fields={"service": service},
                timestamp="time",
            )
        )
    logging.basicConfig(level=logging.ERROR, handlers=[handler])
    for package in "flockwatch", "flockwatch_services":
        logging.getLogger(package).setLevel(logging.INFO)
