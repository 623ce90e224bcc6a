"""Dates as people and programs spell them."""

import re
from contextlib import suppress
from datetime import UTC, datetime

from dateutil import parser

_YEAR_FIRST = re.compile(r"\d{4}\D|\d{8}")
_DEFAULTS = (datetime(2000, 1, 1, tzinfo=UTC), datetime(2004, 3, 3, tzinfo=UTC))


def moment(value: object) -> datetime:
    """Raises ValueError, with the cause, unless it can be only one day. A time without a zone is in UTC."""
    text = str(value).strip().strip("[]")
    try:
        readings = {at.astimezone(UTC) if at.tzinfo else at.replace(tzinfo=UTC) for at in _readings(text[:100])}
    except ValueError, OverflowError:
        raise ValueError(f"{text[:40]} is not a date") from None
    if len(readings) > 1 or not 1000 < min(readings).year < 3000:
        raise ValueError(f"{text[:40]} could be more than one day (write it as YYYY-MM-DD)")
    return readings.pop()


def _readings(text: str) -> list[datetime]:
    with suppress(ValueError):
        return [datetime.fromisoformat(text)]
    if re.fullmatch(r"\d{10}(\d{3})?", text):
        return [datetime.fromtimestamp(int(text[:10]), UTC)]
    orders = [False] if _YEAR_FIRST.match(text) else [False, True]
    return [parser.parse(text, default=default, dayfirst=order) for order in orders for default in _DEFAULTS]
