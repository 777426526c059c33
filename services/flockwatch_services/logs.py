"""Logs on standard error: text for people, JSON lines for collectors."""

import logging
import sys

from pythonjsonlogger.json import JsonFormatter

from flockwatch.settings import Settings


class _ToStandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # Looked up each time, because a progress bar takes the stream over while it shows.
        print(self.format(record), file=sys.stderr, flush=True)


def start_logging(settings: Settings, service: str) -> None:
    """Our own messages, and the libraries' only when they are errors."""
    handler = _ToStandardError()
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
