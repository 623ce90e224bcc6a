from datetime import datetime
from typing import Any

from sqlmodel import Field

from scribe.core.tables import Table, json_list, now, part_of, pointer_to, serial, text_list
from scribe.records.models import Detail


class SnippetDetail(Detail, table=True):
    __tablename__ = "snippets"

    code: str
    language: str = ""
    signature: str = ""
    when_to_use: str = ""
    locations: list[dict[str, Any]] = json_list()
    """The first is canonical: the columns below say what was last found there."""
    drift: str | None = None
    drift_reason: str = ""
    checked_at: datetime | None = None
    source_repository: str = ""
    source_blob: str = ""
    """Git's id of the file that was compared, which need not be compared again."""
    source_code: str = ""
    """What `code` becomes if the source is accepted."""


class Merge(Table, table=True):
    """One snippet that another has absorbed."""

    __tablename__ = "snippet_merges"

    id: int = serial()
    survivor_id: int = part_of("records", index=True)
    source_id: int | None = pointer_to("records", index=True)
    via_id: int | None = pointer_to("records", index=True)
    """The snippet that had absorbed the source before it was absorbed itself."""
    title: str
    locations: list[dict[str, Any]] = json_list()
    """With `tags`, what the survivor owes to this source."""
    tags: list[str] = text_list()
    merged_at: datetime = Field(default_factory=now)
