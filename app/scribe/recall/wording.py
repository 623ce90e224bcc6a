"""How records are put to Claude: facts, each on one line, and no orders."""

from datetime import datetime

from scribe.core.tables import now
from scribe.records.schemas import Summary

_LONGEST_TITLE = 120
_AGE_UNITS = (("y", 365 * 86400), ("mo", 30 * 86400), ("d", 86400), ("h", 3600), ("min", 60))


def record_line(label: str, record: Summary) -> str:
    people = dict.fromkeys(shorten(name, 40) for name in (record.owner, record.edited_by) if name)
    byline = f", by {' and '.join(people)}" if people else ""
    return f"- [{label}] #{record.id} {shorten(record.title, _LONGEST_TITLE)} ({age(record.updated_at)}{byline})"


def age(since: datetime) -> str:
    seconds = (now() - since).total_seconds()
    return next((f"{int(seconds // size)}{unit} ago" for unit, size in _AGE_UNITS if seconds >= size), "just now")


def shorten(text: str, length: int) -> str:
    line = " ".join(text[: length * 4].split())
    return line if len(line) <= length else f"{line[: length - 1].rstrip()}…"
