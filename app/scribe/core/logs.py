"""The server's log, which holds no secret and no record's text."""

import json
import logging
import traceback
from datetime import UTC, datetime

from sqlalchemy.exc import DBAPIError

from scribe.core.errors import ScribeError
from scribe.core.redaction import redact

# Other exceptions quote the value that they choked on.
_SAFE_TO_QUOTE = (AssertionError, AttributeError, ImportError, NameError, OSError, TypeError, ScribeError)


def describe(error: BaseException) -> str:
    if isinstance(error, DBAPIError):
        return f"{type(error.orig).__name__}: {str(error.orig).partition(chr(10))[0].partition(': ')[0]}"
    return f"{type(error).__name__}: {error}" if isinstance(error, _SAFE_TO_QUOTE) else type(error).__name__


def message_of(record: logging.LogRecord) -> str:
    error = record.exc_info and record.exc_info[1]
    return redact(f"{record.getMessage()} ({describe(error)})" if error else record.getMessage())[0]


class _Formatter(logging.Formatter):
    def __init__(self, *, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        entry = {"time": time, "level": record.levelname, "logger": record.name, "message": message_of(record)}
        if record.exc_info and record.exc_info[2]:
            entry["traceback"] = "\nTraceback:\n" + "".join(traceback.format_tb(record.exc_info[2])).rstrip()
        return json.dumps(entry) if self._as_json else " ".join(entry.values())


def configure_logging(*, as_json: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(as_json=as_json))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
