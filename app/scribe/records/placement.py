"""Kinds that only make sense inside one project."""

from typing import Any

from scribe.core.call import Call
from scribe.core.errors import Invalid
from scribe.records.kinds import Entry, Kind
from scribe.records.models import Detail
from scribe.records.schemas import FullRecord


class ProjectPart[DetailT: Detail, SchemaT: FullRecord](Kind[DetailT, SchemaT]):
    """Other records of the project point at one, so it never moves."""

    is_movable = False

    def assign(self, call: Call, entry: Entry[DetailT], values: dict[str, Any]) -> None:
        if "project_id" in values and entry.record.project_id is None:
            raise Invalid(f"project_id: is needed, since a {self.name} belongs to a project. list_projects shows them.")
