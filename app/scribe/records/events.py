"""What the spine announces."""

from dataclasses import dataclass
from typing import Any

from scribe.records.kinds import Entry
from scribe.records.models import Record


@dataclass(frozen=True)
class RecordCreated:
    entry: Entry[Any]


@dataclass(frozen=True)
class RecordChanged:
    entry: Entry[Any]
    before: dict[str, Any]
    """Its content and relations before the change."""


@dataclass(frozen=True)
class RecordTrashed:
    record: Record


@dataclass(frozen=True)
class RecordRestored:
    record: Record


@dataclass(frozen=True)
class AccessEnded:
    """These users have lost a share, or a place in a group."""

    user_ids: list[int]
