"""What a reader makes of a file, whatever its format."""

import hashlib
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pydantic import AwareDatetime

from scribe.core.schemas import FilledText, Input
from scribe.rules.schemas import Heading
from scribe.transfer.adoption import Adoption
from scribe.transfer.layout import Format

Name = str
"""How one draft refers to another, before either has an id."""


class DraftLog(Input):
    content: FilledText
    created_at: AwareDatetime


def signed(log: str, author: str | None) -> str:
    """An imported log belongs to whoever imports it, so another author is named in its text."""
    return f"{log}\n\n— {author}" if author else log


class Shelf(Input):
    """Where a rule stands in its owner's rulebooks."""

    rulebook: Heading
    topic: Heading


class Draft(Input):
    format: Format
    label: str
    """Its file, and its place there, for the report."""
    key: str
    """The same at every import of the same thing."""
    is_key_universal: bool = False
    """Whether the key holds wherever the file lies."""
    name: Name = ""
    namespace: str = ""
    """Names hold within it, as two trackers may use the same ids."""
    kind: str
    fields: dict[str, Any]
    """Arguments of its kind's create operation, ids aside."""
    project: Name | None = None
    references: dict[str, Name | list[Name] | None] = {}
    related: list[Name] = []
    pins: dict[str, Name] = {}
    """The targets of its wikilinks, by how they are written."""
    id_prefix: str = ""
    """With the number of a `[[#123]]` in its text, the name of that link's target."""
    link_names: list[str] = []
    """What a wikilink may call it, in lower case, the most exact first."""
    properties: dict[str, Any] = {}
    """What Scribe has no field for."""
    logs: list[DraftLog] = []
    shelf: Shelf | None = None
    adoption: Adoption | None = None
    order_index: int | None = None
    created_at: AwareDatetime | None = None
    updated_at: AwareDatetime | None = None
    saved_at: datetime | None = None
    """The file's time, which stands in for those two."""
    exported_id: int | None = None
    """The record that it was exported from, which may be in this very store."""
    remarks: list[str] = []

    def containers(self) -> dict[str, Name]:
        """In an export, what it cannot be created without: a design system may use its parent's tokens."""
        names = {"project_id": self.project, "parent_id": self.references.get("parent_id")}
        return {field: name for field, name in names.items() if self.id_prefix and isinstance(name, str)}

    def digest(self) -> str:
        return hashlib.sha256(self.model_dump_json(exclude={"label", "namespace", "saved_at"}).encode()).hexdigest()[
            :32
        ]


@dataclass(frozen=True)
class Skipped:
    label: str
    reason: str
